"""Whatever the network does, every device ends on the same game, and no sent move is taken back."""

import os

import pytest

from tests.fake_relays import World
from tests.online.devices import Device, invite

SEEDS = range(int(os.environ.get("KELTIS_SIMULATIONS", "8")))
TABLES = [
    ("host", "friend"),
    ("friend", "host", "easy"),
    ("easy", "friend", "friend", "host"),
    ("friend", "easy", "easy", "friend"),  # the host is a shared board
]


def disturb(world, devices):
    chance, roll = world.chance, world.chance.random()
    device, relay = chance.choice(devices), chance.choice(list(world.relays.values()))
    if roll < 0.04:
        device.start(online=chance.random() < 0.7)
    elif roll < 0.07:
        device.network.go_offline()
    elif roll < 0.09:
        relay.stop()
    elif roll < 0.10:
        relay.events = {}
    elif roll < 0.11:
        relay.mode = "silent"
    elif roll < 0.13:
        device.network.clock_error = chance.uniform(-9000, 9000)
    elif roll < 0.17 and relay.offered:
        relay.broadcast(chance.choice(relay.offered))
    elif roll < 0.5:
        relay.mode, device.network.is_online = "up", True


def act(device, games):
    room = device.room
    if room.places.open and room.place is None and room.me != room.host:
        device.do("take_place", "Guest")
    elif device.table.state == "mine":
        is_long = len(room.moves) > 30 and len(room.places.keys) > 2  # two players play to the end
        device.do("note", "resigned") if device.chance.random() < (
            0.5 if is_long else 0.01
        ) else device.turn()
    elif device.table.state == "over" and room.number + 1 < games:
        device.propose(device.chance.choice(["tiles", "dice"] if len(room.places.keys) > 2 else ["tiles"]))


def calm_down(world, devices):
    world.loss = 0
    for relay in world.relays.values():
        relay.mode = "up"
    for device in devices:
        device.network.is_online = True
    world.run(200)


def simulate(seed, with_twins):
    world = World(relays=1 + seed % 3, seed=seed)
    seats = TABLES[seed % len(TABLES)]
    devices = [invite(world, seats, ["tiles", "dice", "base"][seed % 3 if len(seats) > 2 else 0])]
    devices += [Device(world) for _ in range(seats.count("friend") + 1)]  # one too many
    world.loss, world.doubling, world.delay = 0.15, 0.15, 3
    sent, games = {}, {}
    for _ in range(3000):
        disturb(world, devices)
        for device in devices:
            if world.chance.random() < 0.6:
                act(device, games=2)
        world.run(world.chance.choice([0.1, 2, 15]))
        if with_twins and all(device.room.places.is_full for device in devices):
            devices += [Device(world, device.key) for device in devices if device.room.place is not None][:2]
            with_twins = False
        for device in devices:
            room = device.room
            if room.own and not device.transport.unsent:
                sent[device, room.number] = room.own.moves
            games.setdefault(device, {}).update({game.number: game.record["moves"] for game in room.finished})
        if all(device.room.number and device.table.state == "over" for device in devices):
            break
    calm_down(world, devices)
    [(number, *_)] = {
        (d.room.number, repr(d.room.header), tuple(d.room.moves), frozenset(d.room.deal.notes))
        for d in devices
    }
    assert (
        number == 1
        and devices[0].table.state == "over"
        and not any(device.transport.unsent for device in devices)
    )
    return [(moves, games[d][n] if n == 0 else d.room.moves) for (d, n), moves in sent.items()]


@pytest.mark.parametrize("seed", SEEDS)
def test_every_device_ends_on_the_same_game_and_no_sent_move_is_lost(seed):
    for sent, final in simulate(seed, with_twins=False):
        assert final[: len(sent)] == sent


@pytest.mark.parametrize("seed", SEEDS)
def test_seats_that_are_played_on_two_devices_at_once_end_on_the_same_game(seed):
    assert simulate(seed, with_twins=True)
