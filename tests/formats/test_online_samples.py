"""A table's messages, tickets and stored entry, as a browser wrote them. Never change a sample."""

import json
from pathlib import Path

import pytest

from app.play.channel.pool import RelayPool
from app.play.channel.secret import Secret
from app.play.online import messages
from app.play.online.game import OnlineGame
from app.play.online.stored import StoredTable
from app.play.online.ticket import read_ticket
from tests.fake_page import Memory, new_store
from tests.fake_relays import FakeNetwork


@pytest.fixture(params=["online.json", "online-2.json"])
def sample(request):
    return json.loads((Path(__file__).parent / "samples" / request.param).read_text(encoding="utf-8"))


class Decrypted(FakeNetwork):
    """It knows what nostr-tools makes of the sample; e2e/test_friends.py opens it with the library itself."""

    def __init__(self, sample):
        super().__init__()
        self.sample = sample

    def public_key(self, private_key):
        return {self.sample["stored"]["key"]: self.sample["stored"]["host"]}[private_key]

    def unseal(self, event, table_key):
        assert table_key == self.sample["key"]
        return self.sample["texts"][self.sample["stored"]["events"].index(event)]


def test_tickets_give_the_table_the_seat_and_the_signed_events(sample):
    stored = sample["stored"]
    invitation, seat = (read_ticket(sample[name], False) for name in ("invitation", "seat"))
    assert invitation[:4] == (stored["secret"], stored["host"], (), "")
    assert (seat.seat_key, list(seat.events), seat.version) == (stored["key"], stored["events"], stored["v"])
    assert Secret(seat.secret).id == sample["record"]["table"]["room"]


@pytest.mark.parametrize("lost", [{}, {"events": []}, {"game": "", "keys": [], "notes": {}}], ids=str)
def test_stored_table_and_its_messages_each_give_the_game_they_always_gave(sample, lost):
    network, stored = Decrypted(sample), sample["stored"]
    network.seal = lambda draft, *keys: draft | {"id": "0" * 64, "sig": "", "pubkey": stored["host"]}
    table = OnlineGame(
        RelayPool(network), new_store(Memory()), StoredTable.of(stored | lost), lambda table: None
    )
    assert (table.agreed.record, table.player) == (sample["record"], 0)


def test_message_with_every_key_is_read_whole_and_written_the_same():
    text = (Path(__file__).parent / "samples/message-2.json").read_text(encoding="utf-8")
    key = json.loads(text)["keys"][0]
    message = messages.message_of(key, messages.parse(2, key, text))
    assert all(message[3:]) and message.claim == (1, "Ben", 2, True)
    assert json.loads(message.text(2)) | {"game": ""} == json.loads(text) | {"game": ""}
