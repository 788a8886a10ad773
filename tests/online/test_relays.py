"""The outbox, and relays that fail."""

import pytest

from app.play.online import events
from app.play.online.ticket import read_ticket
from tests.fake_relays import World
from tests.online.devices import Device, invite, seat_all


@pytest.fixture
def world():
    return World()


def test_turn_made_offline_goes_out_after_a_restart(world):
    ann, ben = seat_all(world)
    ann.network.go_offline()
    moves = ann.turn()
    world.run()
    assert ann.transport.unsent and ann.transport.trouble == "unreachable"
    ann.start(online=False)
    assert ann.transport.unsent and ann.room.moves == moves
    ann.network.is_online = True
    world.run(5)
    assert ben.room.moves == moves and not ann.transport.unsent and not ann.transport.trouble


def test_any_one_relay_is_enough():
    world = World(relays=3)
    first, second, _third = world.relays.values()
    first.stop()
    second.mode = "silent"
    ann, ben = seat_all(world)
    moves = ann.turn()
    world.run()
    assert ben.room.moves == moves and not ann.transport.unsent and ann.transport.is_connected


@pytest.mark.parametrize("drops_sockets", [True, False])
def test_any_player_puts_the_game_back_on_a_relay_that_lost_it(world, drops_sockets):
    ann, ben, cas = seat_all(world, ("host", "friend", "friend"))
    cas.stop()
    ann.turn()
    world.run()
    moves = ben.turn()
    world.run()
    ben.stop()
    if drops_sockets:
        world.relay.stop()
    world.relay.events, world.relay.mode = {}, "up"
    world.run(70)
    ann.stop()
    cas.start()
    world.run()
    assert cas.room.moves == moves


@pytest.mark.parametrize(
    ("mode", "reason", "trouble"),
    [
        ("up", "rate-limited: slow down", "limited"),
        ("up", "restricted: members only", "refused"),
        ("up", "invalid: created_at is too far off", "clock"),
        ("silent", "", "silent"),
        ("down", "", "unreachable"),
    ],
)
def test_failing_relay_is_named_tried_ever_less_often_and_used_again(world, mode, reason, trouble):
    ann, ben = seat_all(world)
    ben.stop()
    relay = world.relay
    if mode == "down":
        relay.stop()
    relay.mode, relay.refusal, relay.offered, relay.connections = mode, lambda event: reason, [], 0
    moves = ann.turn()
    world.run(600)
    assert ann.transport.trouble == trouble and ann.transport.unsent
    assert 10 < relay.connections + len(relay.offered) < 30
    relay.mode, relay.refusal = "up", lambda event: ""
    ben.start()
    world.run(45)
    assert ben.room.moves == moves and not ann.transport.trouble


@pytest.mark.parametrize("error", [-86400, 86400])
def test_wrong_clock_is_corrected_when_a_relay_minds(world, error):
    ann, ben = seat_all(world)
    world.relay.refusal = lambda e: "invalid: bad created_at" * (abs(e["created_at"] - world.now) > 900)
    ann.network.clock_error = error
    moves = ann.turn()
    world.run(3)
    assert ben.room.moves == moves and not ann.transport.trouble


def test_turn_that_has_waited_for_days_is_signed_afresh(world):
    ann, ben = seat_all(world)
    ann.network.go_offline()
    moves = ann.turn()
    ann.stop(), ben.stop()
    world.run(3 * 86400)
    world.relay.refusal = lambda event: "invalid: event too old" * (event["created_at"] < world.now - 900)
    ann.start(), ben.start()
    ann.network.knows_time = False
    world.run(3)
    assert ben.room.moves == moves


def test_quick_turns_are_all_taken_and_no_stamp_is_ahead_of_the_clock(world):
    devices = seat_all(world)
    for turn in range(12):
        moves = devices[turn % 2].turn()
        world.run(0.05)
        assert devices[1 - turn % 2].room.moves == moves
    assert max(event["created_at"] for event in world.relay.offered) <= world.now


def test_slow_game_is_one_event_a_player_and_one_sent_a_turn(world):
    devices = seat_all(world)
    world.run(2)
    kept, world.relay.offered = len(world.relay.events), []
    for turn in range(10):
        devices[turn % 2].turn()
        world.run(100)
    assert len(world.relay.events) == kept <= 3 and len(world.relay.offered) == 10


def test_table_is_joined_and_played_by_hand_and_returns_to_the_relay(world):
    def hand(giver, taker):
        taker.transport.take(read_ticket(giver.table.by_hand().fragment, False).events)

    world.relay.stop()
    ann, ben = invite(world), Device(world)
    hand(ann, ben)
    ben.do("take_place", "Ben")
    hand(ben, ann)
    ann.turn()
    hand(ann, ben)
    moves = ben.turn()
    world.relay.mode = "up"
    world.run(40)
    assert ann.room.moves == moves and ann.room.header["players"] == ["", "Ben"]


def test_presence_and_reactions_come_and_go_and_are_not_kept(world):
    ann, ben = seat_all(world)
    ann.transport.presence.enter()
    world.run(1)
    ben.start()
    ben.transport.presence.enter()
    world.run(1)
    assert (ann.transport.presence.keys, ben.transport.presence.keys) == ({ben.room.me}, {ann.room.me})
    for word in ("<b>", "well-played", "ouch"):
        ann.transport.presence.react(ann.room.me, word)
    world.run(1)
    assert ben.transport.presence.reactions[ann.room.me].word == "well-played"
    world.run(300)
    assert ben.transport.presence.keys and not ben.transport.presence.reactions
    ann.transport.presence.leave()
    ben.stop()
    world.run(1)
    assert ann.transport.presence.keys == {ben.room.me}
    world.run(120)
    assert not ann.transport.presence.keys
    assert {event["kind"] for event in world.relay.events.values()} == {events.MESSAGE}
