"""Invitations, and the relays that they may name."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.play.channel.addresses import RefusedError, is_usable
from app.play.online.ticket import Ticket, read_ticket
from keltis_core import Game, KeltisError, to_link
from keltis_core.link import envelope
from keltis_tools.errors import CommandError
from keltis_tools.site.relays import PUBLIC_RELAYS, checked_relays

TICKET = Ticket("5e" * 16, "a1" * 32, PUBLIC_RELAYS)


def test_invitation_is_short_and_is_found_in_a_message():
    assert len(TICKET.fragment) < 230
    assert read_ticket(f"Join me: https://example.org/%23{TICKET.fragment}.", False) == TICKET


@pytest.mark.parametrize(
    ("fragment", "cause"),
    [
        (
            TICKET._replace(relays=tuple(f"wss://r{n}.test" for n in range(6))).fragment,
            "at most 5 message servers",
        ),
        (TICKET._replace(relays=("ws://127.0.0.1:9",)).fragment, "not a server’s address"),
        (TICKET._replace(relays=("https://r.test",)).fragment, "not a server’s address"),
        (to_link(Game.new("dice", ["A", "B"], 1)), "not an invitation"),
        (envelope.seal(b"\4\1\0\1x"), "newer version"),
        (TICKET.fragment[:-9], "cut"),
        (TICKET._replace(version=1).fragment, "too old"),
    ],
    ids=range(7),
)
def test_bad_invitation_is_refused_with_its_cause(fragment, cause):
    with pytest.raises((RefusedError, KeltisError), match=cause):
        read_ticket(fragment, False)


@settings(derandomize=True, max_examples=150, database=None)
@given(st.binary(max_size=200))
def test_junk_after_a_sound_start_is_read_or_refused(junk):
    try:
        ticket = read_ticket(envelope.seal(envelope.unseal(TICKET.fragment) + junk), False)
    except RefusedError:
        return
    assert ticket.secret == TICKET.secret


@pytest.mark.parametrize(
    ("address", "anywhere", "on_loopback"),
    [
        ("wss://relay.test", True, True),
        ("wss://relay.test:444/a/b", True, True),
        ("ws://127.0.0.1:7777", False, True),
        ("ws://localhost:7777/", False, True),
        ("ws://relay.test", False, False),
        ("ws://localhost.relay.test", False, False),
        ("wss://name:word@relay.test", False, False),
        ("wss://relay.test:70000", False, False),
        ("wss://relay.test\n", False, False),
        ("relay.test", False, False),
    ],
)
def test_page_and_build_take_the_same_addresses(address, anywhere, on_loopback):
    assert (is_usable(address, False), is_usable(address, True)) == (anywhere, on_loopback)
    if on_loopback:
        assert checked_relays([address, address]) == [address]
    else:
        with pytest.raises(CommandError, match="not a relay's address"):
            checked_relays([address])
