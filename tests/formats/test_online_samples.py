"""Tables, their messages and tickets, as browsers wrote them. Never change a sample."""

import json
from pathlib import Path

import pytest

from app.play.channel.secret import Secret
from app.play.game import saves
from app.play.game.table_info import TableInfo
from app.play.online import messages, old_tables, stored
from app.play.online.manager import TableManager
from app.play.online.ticket import read_ticket
from keltis_core import Game, from_link
from tests.fake_page import FakePage, Memory, new_store
from tests.fake_relays import FakeNetwork

SAMPLES = Path(__file__).parent / "samples"


def read(name):
    return json.loads((SAMPLES / name).read_text(encoding="utf-8"))


class Decrypted(FakeNetwork):
    """It knows what nostr-tools makes of the sample; e2e/test_friends.py opens one with the library."""

    def __init__(self, sample):
        super().__init__()
        self.sample = sample

    def public_key(self, private_key):
        return {self.sample["stored"]["key"]: self.sample["stored"]["host"]}[private_key]

    def unseal(self, event, channel_key):
        assert channel_key == self.sample["key"]
        return self.sample["texts"][self.sample["stored"]["events"].index(event)]


def test_tickets_of_version_2_give_the_table_and_the_seat():
    sample = read("online-2.json")
    table = sample["stored"]
    invitation, seat = (read_ticket(sample[name], False) for name in ("invitation", "seat"))
    assert (invitation.secret, invitation.host, invitation.seat_key) == (table["secret"], table["host"], "")
    assert (seat.seat_key, seat.version) == (table["key"], 2)
    assert Secret(seat.secret).id == sample["record"]["table"]["room"]


@pytest.mark.parametrize("lost", [{}, {"events": []}, {"game": "", "keys": [], "notes": {}}], ids=str)
def test_stored_table_of_version_2_and_its_messages_each_give_the_game_they_always_gave(lost):
    sample, store = read("online-2.json"), new_store()
    old_tables.take_in(store, sample["stored"] | lost, has_game=True)
    (entry,) = stored.load_all(store)
    table = TableManager(Decrypted(sample), store, lambda table: None).open(entry)
    assert (table.game.record(), table.player, table.game.clock.limit) == (sample["record"], 0, 0)
    assert bool(table.channel.pending) == ("events" not in lost)


def test_running_table_of_version_1_becomes_a_save_with_all_its_moves():
    sample, memory = read("online.json"), Memory(online="{}")
    game, info = Game.from_record(sample["record"]), TableInfo.of(sample["record"])
    memory[f"table:{info.id}"] = json.dumps(
        sample["stored"] | {"state": "mine", "notes": {}, "saved": info.id}
    )
    saves.keep(new_store(memory), saves.Save.of(game.cut(0), info, 0, ""))
    page = FakePage(f"/game/{info.id}", memory)
    record = from_link(page.host.fragment).record()
    assert record["moves"][: len(game.history)] == sample["record"]["moves"]  # then its bot has moved
    assert record["table"]["kind"] == "remote"
    assert not memory.items("table:")


def test_hundreds_of_finished_tables_move_to_the_archive_at_the_first_start():
    table, memory = read("online-2.json")["stored"], Memory(online="{}")
    for number in range(105):
        secret = Secret(f"{number:032x}")
        finished = {"secret": secret.text, "state": "over", "unsent": [], "seen": 1, "news": "", "updated": 1}
        memory[f"table:{secret.id}"] = json.dumps(table | finished)
    FakePage("", memory)
    assert len(memory.everything("shelved:")) == 105
    assert not any(key.startswith(("table:", "line:", "channel:", "shelved:")) for key in memory)


def test_message_of_version_2_is_read_by_the_same_reader():
    data = read("message-2.json")
    message = messages.message_of(data["keys"][0], data)
    assert message.request == (1, "Ben", 2, "") and message.line and message.notes and message.alert


@pytest.mark.parametrize(("name", "parse"), [("message", messages.message_of), ("part", messages.part_of)])
def test_entry_of_version_3_with_every_key_is_read_whole_and_written_the_same(name, parse):
    data = read("entries-3.json")[name]
    written = json.loads(json.dumps(parse("a1" * 32, data).to_json()))
    assert written | {"game": ""} == data | {"game": ""}
