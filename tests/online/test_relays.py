"""Pending turns, and relays that misbehave."""

import pytest

from app.play.channel.events import ENTRY_KIND
from tests.fake_relays import FakeRelay, World
from tests.online.devices import seat_all


@pytest.fixture
def world():
    return World()


def test_turn_made_offline_goes_out_after_a_restart(world):
    ann, ben = seat_all(world)
    ann.network.go_offline()
    moves = ann.turn()
    world.run()
    assert ann.channel.pending and ann.channel.trouble == "unreachable"
    ann.start(online=False)
    assert ann.channel.pending and ann.moves == moves
    ann.network.is_online = True
    world.run(5)
    assert ben.moves == moves and not ann.channel.pending and not ann.channel.trouble


def test_any_one_relay_is_enough():
    world = World(relays=3)
    first, second, _third = world.relays.values()
    first.stop()
    second.mode = "silent"
    ann, ben = seat_all(world)
    moves = ann.turn()
    world.run()
    assert ben.moves == moves and not ann.channel.pending and ann.channel.is_connected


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
    world.run(40 if drops_sockets else 3700)
    ann.stop()
    cas.start()
    world.run()
    assert cas.moves == moves


@pytest.mark.parametrize(
    ("mode", "reason", "trouble"),
    [
        ("up", "rate-limited: slow down", "limited"),
        ("up", "restricted: members only", "refused"),
        ("up", "invalid: created_at is too far off", "clock"),
        ("forgetful", "", "forgetful"),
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
    assert ann.channel.trouble == trouble and ann.channel.pending
    assert 10 < relay.connections + len(relay.offered) < 30
    relay.mode, relay.refusal = "up", lambda event: ""
    ben.start()
    world.run(70)
    assert ben.moves == moves and not ann.channel.trouble


@pytest.mark.parametrize("error", [-86400, 86400])
def test_wrong_clock_is_corrected_when_a_relay_minds(world, error):
    ann, ben = seat_all(world)
    world.relay.refusal = lambda e: "invalid: bad created_at" * (abs(e["created_at"] - world.now) > 900)
    ann.network.clock_error = error
    moves = ann.turn()
    world.run(3)
    assert ben.moves == moves and not ann.channel.trouble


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
    assert ben.moves == moves


def test_quick_turns_are_all_taken_and_no_stamp_is_ahead_of_the_clock(world):
    devices = seat_all(world)
    for turn in range(12):
        moves = devices[turn % 2].turn()
        world.run(0.1)
        assert devices[1 - turn % 2].moves == moves
    assert max(event["created_at"] for event in world.relay.offered) <= world.now


def test_slow_game_takes_no_more_room_on_a_relay_and_two_events_a_turn(world):
    devices = seat_all(world, game="base")
    world.run(2)
    count, world.relay.offered = len(world.relay.events), []
    for turn in range(10):
        devices[turn % 2].turn()
        world.run(100)
    assert len(world.relay.events) == count and len(world.relay.offered) <= 20


def test_presence_comes_and_goes_and_is_not_stored(world):
    ann, ben = seat_all(world)
    ann.channel.presence.attend(True)
    world.run(1)
    ben.start()
    ben.channel.presence.attend(True)
    world.run(1)
    assert (ann.channel.presence.keys, ben.channel.presence.keys) == ({ben.me}, {ann.me})
    world.run(300)
    assert ben.channel.presence.keys
    ann.channel.presence.attend(False)
    ben.stop()
    world.run(1)
    assert ann.channel.presence.keys == {ben.me}
    world.run(120)
    assert not ann.channel.presence.keys
    assert {event["kind"] for event in world.relay.events.values()} == {ENTRY_KIND}


@pytest.mark.parametrize("wait", range(0, 16, 3))
def test_dead_socket_delays_a_turn_by_less_than_30_seconds(world, wait):
    ann, ben = seat_all(world)
    world.run(wait)
    ben.network.sockets[-1].is_dead = True
    moves = ann.turn()
    world.run(27)
    assert ben.moves == moves


@pytest.mark.parametrize(("relays", "most"), [(2, 6), (1, 25)])
def test_relay_that_limits_the_rate_is_left_in_peace(relays, most):
    devices = seat_all(world := World(relays))
    world.relay.limit(6)
    for device in devices:
        device.channel.presence.attend(True)
    end = world.now + 7 * 60
    while world.now < end:
        for device in devices:
            if device.table.state == "mine":
                device.turn()
        world.run(5)
    world.run(70)
    assert devices[0].moves == devices[1].moves and len(devices[0].moves) > 25
    assert 0 < world.relay.refusals <= most


def test_relay_that_one_player_adds_is_used_by_all(world):
    ann, ben = seat_all(world)
    world.relays["wss://new.test"] = FakeRelay(world)
    ann.table.announce(["wss://new.test", "https://no-relay.test"])
    world.run(3)
    world.relay.stop()
    moves = ann.turn()
    world.run()
    assert ben.moves == moves and ben.table.invitation().relays == tuple(world.relays)


@pytest.mark.parametrize("secrecy", ["private", "forbidden"])
def test_relay_that_withholds_our_kind_never_counts_as_having_the_turn(world, secrecy):
    ann, _ben = seat_all(world)
    getattr(world.relay, secrecy).add(ENTRY_KIND)
    ann.turn()
    world.run(3)
    assert ann.channel.pending and ann.channel.trouble
