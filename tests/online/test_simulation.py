"""Whatever the network and storage do, a table ends with one game and one result on every device.

KELTIS_SIMULATIONS=1000 runs that many seeds.
"""

import os

import pytest

from app.play.game import saves
from tests.fake_relays import World
from tests.online.devices import Device, invite

SEEDS = sorted({*range(int(os.environ.get("KELTIS_SIMULATIONS", "10"))), 537})  # that one came late to game 0
TABLES = [
    ("host", "friend"),
    ("friend", "host", "easy"),
    ("easy", "friend", "friend", "host"),
    ("friend", "easy", "easy", "friend"),  # the host is a shared board
]
TROUBLES = ("network", "lost writes", "two devices")  # each has the first as well


def disturb(world, devices, backups):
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
    elif roll < 0.12:
        relay.mode = chance.choice(["silent", "forgetful"])
    elif roll < 0.13:
        relay.limit(6)
    elif roll < 0.15:
        device.network.clock_error = chance.uniform(-9000, 9000)
    elif roll < 0.18 and relay.offered:
        relay.broadcast(chance.choice(relay.offered))
    elif roll < 0.5:
        relay.mode, relay.refusal, device.network.is_online = "up", lambda event: "", True
    elif roll < 0.56 and backups is not None and device.table.roster.is_full:
        if device in backups:  # a crash, which takes the latest writes with it
            device.memory.clear()
            device.memory.update(backups.pop(device))
            device.start(online=False)
        else:
            backups[device] = dict(device.memory)


def act(device, length):
    table, roll = device.table, device.chance.random()
    is_long = len(device.moves) > length
    if table.state == "waiting" and table.agreed.header and table.player is None and table.me != table.host:
        table.take_seat("Guest")
    elif table.state in ("mine", "theirs") and roll < (0.15 if is_long else 0.001):
        table.note("resigned")
    elif table.replaceable is not None and (roll < 0.005 or table.voters(table.replaceable)):
        table.replace_absent(table.replaceable)
    elif table.state == "mine" and roll < 0.8:
        device.turn()
    elif table.state == "mine":  # a turn that is left half made
        game = device.game
        game.play(device.chance.choice(game.legal_moves()))
        table.play(game)
    elif table.state == "over" and not table.agreed.number:
        device.next_game()


def calm_down(world, devices):
    world.loss = 0
    for relay in world.relays.values():
        relay.mode, relay.refusal = "up", lambda event: ""
    for device in devices:
        device.network.is_online = True
    world.run(450)


def outcome(device, number):
    save = saves.load(device.store, device.secret.game_id(number))
    return save.link, save.to_move, tuple(save.scores), tuple(save.winners), save.unconfirmed


@pytest.mark.parametrize("seed", SEEDS)
def test_every_device_ends_with_the_same_games_and_results(seed):
    trouble, seats = TROUBLES[seed % 3], TABLES[seed % 4]
    world = World(relays=1 + seed // 3 % 3, seed=seed, version=1 if seed % 5 == 4 else 2)
    game = ["tiles", "dice", "base"][seed // 4 % 3 if len(seats) > 2 else 0]
    series = {"series": {"boards": [game, "tiles"], "scores": []}} if seed % 2 else {}
    devices = [invite(world, seats, game, **series)]
    devices += [Device(world) for _ in range(seats.count("friend") + 1)]  # one too many
    world.loss, world.doubling, world.delay = 0.08, 0.15, 2
    sent, backups, lacks_twins = {}, {} if trouble == "lost writes" else None, trouble == "two devices"
    for _ in range(5000):
        disturb(world, devices, backups)
        for device in devices:
            if world.chance.random() < 0.6:
                act(device, 999 if seed % 50 == 12 and not device.table.agreed.number else 8)
        world.run(world.chance.choice([0.1, 2, 15]))
        if lacks_twins and all(device.table.roster.is_full for device in devices):
            devices += [Device(world, device.key) for device in devices if device.table.player is not None][
                :2
            ]
            lacks_twins = False
        for device in devices:
            if device.moves and not (device.channel.pending or device.table.agreed.notes):
                sent[device, device.table.agreed.number] = device.record
        if all(device.table.progress == 3 for device in devices):
            calm_down(world, devices)
            if all(device.table.progress == 3 for device in devices):
                break
    assert all(device.table.progress == 3 and not device.channel.pending for device in devices)
    for number in (0, 1):
        [(_link, to_move, _scores, _winners, is_unconfirmed)] = {
            outcome(device, number) for device in devices
        }
        assert to_move is None and not is_unconfirmed
    for (device, number), record in sent.items() if trouble == "network" else ():
        final = device.table.games[number]
        if record["table"] == final.header["table"] and not final.noted("replaced", "resigned") - {
            device.table.player
        }:
            assert list(final.moves[: len(record["moves"])]) == record["moves"]
