"""A table's messages, tickets and stored entry, as a browser wrote them. Never change a sample."""

import json
from pathlib import Path

import pytest

from app.platform.storage import Store
from app.play.online.game import OnlineGame
from app.play.online.pool import RelayPool
from app.play.online.secret import Secret
from app.play.online.stored import StoredTable
from app.play.online.ticket import read_ticket
from tests.fake_page import Memory
from tests.fake_relays import FakeNetwork

SAMPLE = json.loads((Path(__file__).parent / "samples/online.json").read_text(encoding="utf-8"))
STORED = SAMPLE["stored"]


class Decrypted(FakeNetwork):
    """It knows what nostr-tools makes of the sample; e2e/test_friends.py opens it with the library itself."""

    def public_key(self, private_key):
        return {STORED["key"]: STORED["host"]}[private_key]

    def unseal(self, event, table_key):
        assert table_key == SAMPLE["key"]
        return SAMPLE["texts"][STORED["events"].index(event)]


def test_tickets_give_the_table_the_seat_and_the_signed_events():
    invitation, seat = (read_ticket(SAMPLE[name], False) for name in ("invitation", "seat"))
    assert invitation[:4] == (STORED["secret"], STORED["host"], (), "")
    assert (seat.seat_key, list(seat.events)) == (STORED["key"], STORED["events"])
    assert Secret(seat.secret).id == SAMPLE["record"]["table"]["room"]


@pytest.mark.parametrize("lost", [{}, {"events": []}, {"game": "", "keys": [], "notes": {}}], ids=str)
def test_stored_table_and_its_messages_each_give_the_game_they_always_gave(lost):
    network = Decrypted()
    network.seal = lambda draft, *keys: draft | {"id": "0" * 64, "sig": "", "pubkey": STORED["host"]}
    table = OnlineGame(RelayPool(network), Store(Memory()), StoredTable.of(STORED | lost), lambda table: None)
    assert (table.agreed.record, table.player) == (SAMPLE["record"], 0)
