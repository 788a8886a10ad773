"""Seeded evenings with bad relays, deadlines, cheats, bots' seats, series and people who leave.

KELTIS_SEEDS=1000 runs as many seeds; KELTIS_SEEDS=40-50 runs those.
"""

import os
import random
from collections import Counter

import pytest

from app.play.online.cards import Cards
from app.play.online.clock import DAY
from keltis_core import Game, from_link
from tests.fake_relays import World
from tests.online import cheats
from tests.online.devices import Device, invite, join

FIRST, _dash, LAST = os.environ.get("KELTIS_SEEDS", "8").rpartition("-")
GAMES = ("base", "tiles", "new-ways", "dice", "card-game")
CHEATS = (
    cheats.changes_a_card,
    cheats.doubles_a_card,
    cheats.gives_wrong_first_keys,
    cheats.gives_wrong_keys,
    cheats.seals_a_wrong_seed,
    cheats.withholds_keys,
    cheats.withholds_its_secret,
)


class Simulation:
    def __init__(self, seed):
        self.world = world = World(relays=2, seed=seed, doubling=0.03)
        self.chance = chance = world.chance
        seats = ["host", *["friend"] * chance.choice([1, 1, 2, 3])]
        seats += ["easy"] * chance.randrange(min(2, 5 - len(seats)))
        chance.shuffle(seats)
        game = GAMES[seed % len(GAMES)]
        self.games = 2 if chance.random() < 0.2 else 1
        people = 1 + seats.count("friend")
        cheat = chance.randrange(people) if chance.random() < 0.3 else None
        ways = [chance.choice(CHEATS) if person == cheat else None for person in range(people)]
        boards = (game, chance.choice(GAMES)) if self.games == 2 else ()
        self.devices = [invite(world, seats, game, boards=boards, prepare=ways[0])]
        self.devices += [join(world, prepare=way) for way in ways[1:]]
        self.cheat = None if cheat is None else self.devices[cheat]
        self.honest = [device for device in self.devices if device is not self.cheat]
        if chance.random() < 0.3:
            self.honest.append(Device(world, chance.choice(self.honest).key))
            self.devices.append(self.honest[-1])
        self.gone, self.unrest = set(), chance.choice([0, 0.02, 0.05, 0.1, 0.1, 0.2, 0.2, 0.3])
        self.idle_days = 0
        world.run(2)
        world.loss, world.delay = 0.002, 0.03

    @property
    def present(self):
        return [device for device in self.devices if device.me not in self.gone and device.game]

    def step(self):
        chance, world = self.chance, self.world
        device, roll = chance.choice(self.present), chance.random()
        if roll < self.unrest:
            self.upset(device)
        elif roll > 0.97 and device is not self.cheat:
            device.start(online=chance.random() < 0.7)
            world.later(
                chance.random() * 20, lambda network=device.network: setattr(network, "is_online", True)
            )
        elif roll > 0.96:
            relay = chance.choice(list(world.relays.values()))
            relay.stop()
            relay.mode = "up"
        movers = [each for each in self.present if each.game.is_my_turn]
        if movers:
            self.idle_days = 0
            (mover := chance.choice(movers)).table.play(mover.next_moves())
            world.run(chance.choice([0.05, 0.3, 0.3, 1.5]))
        else:
            self.wait_for_somebody()

    def upset(self, device):
        way = self.chance.choice(["resign", "vanish", "dawdle", "complain"])
        if way == "resign":
            device.table.note("resigned")
        elif way == "vanish" and len({each.me for each in self.present} - {self.cheat and self.cheat.me}) > 1:
            self.gone.add(device.me)
            for each in self.devices:
                if each.me == device.me:
                    each.stop()
        elif way == "dawdle":  # a claim and a move may cross
            self.world.run(60)
            self.world.skip(DAY)
            self.claim()
        elif way == "complain" and device is self.cheat:
            cheats.complains(device)

    def claim(self):
        for device in self.present:
            if device is not self.cheat and self.chance.random() < 0.7:
                device.table.claim()

    def wait_for_somebody(self):
        for seconds in (1, 5, 30, 60):
            self.world.run(seconds)
            if self.is_done or any(each.game.is_my_turn for each in self.present):
                return
        for device in self.present:
            if device.game.number + 1 < self.games and device.game.stored.is_final:
                device.table.begin_next(device.game.number)
        self.world.skip(DAY)
        self.world.run(20)
        self.claim()
        self.idle_days += 1
        if self.idle_days % 8 == 0:
            self.break_the_deadlock()

    def break_the_deadlock(self):
        """Nobody who is still in may be there to claim, and no time runs in a rematch that one ignores."""
        back, self.gone = [device for device in self.devices if device.me in self.gone], set()
        for device in back:
            device.start()
        for device in self.present if not back else ():
            if not device.game.clock.sightings:
                device.table.note("resigned")

    @property
    def is_done(self):
        games = [(each.table, each.game) for each in self.present if each is not self.cheat]
        return all(
            game.is_over and (game.number + 1 >= self.games or not table.may_go_on) for table, game in games
        )

    def check_hands(self):
        """No device knows a card that a person who is still in holds, unless it was taken from a pile."""
        for device in self.honest:
            game = device.game
            if game and isinstance(game.dealing, Cards) and not game.has_ended and not self.cheat:
                for player in set(game.course.seating.people) - {game.me}:
                    seat = game.seating.seat(player)
                    open_cards = game.course.game.view(seat).tableau.known[seat]
                    known = Counter(device.hand(seat)) - Counter(open_cards)
                    assert not known or self.was_about_to_play(player, game), (player, known)

    def was_about_to_play(self, player, game):
        """A card's proof may come before its move counts, or with a move that a fork then drops."""
        proven = {proof.place for message in game.messages for proof in message.proofs}
        held = [place for place, seat in game.dealing._held.items() if seat == game.seating.seat(player)]
        return all(place in proven for place in held if str(place) in game.dealing.to_json())

    def run(self):
        for step in range(3000):
            if self.is_done:
                self.world.loss = 0
                self.world.run(90)
                if self.is_done:
                    break
            self.step()
            if step % 5 == 0:
                self.check_hands()
        assert self.is_done
        self.world.skip(DAY)
        self.world.run(30)


@pytest.mark.parametrize("seed", range(int(FIRST or 0), int(LAST)))
def test_every_honest_device_ends_with_one_result_and_knows_no_other_hand(seed, monkeypatch):
    monkeypatch.setattr(os, "urandom", random.Random(seed).randbytes)  # it names the devices
    simulation = Simulation(seed)
    simulation.run()
    first, *others = devices = [each for each in simulation.present if each is not simulation.cheat]

    def result(device):
        game = Game.from_record(device.record)
        return device.game.number, device.moves, device.notes, game.scores(), game.winners()

    assert all(result(other) == result(first) for other in others)
    blamed = {first.table.roster.keys[player] for player in first.game.cheats}
    assert blamed <= {simulation.cheat and simulation.cheat.me}
    for device in devices:
        if not device.game.unchecked_winners:
            assert device.save.is_over and from_link(device.save.link).record() == device.record
        if device.game.is_checked and first.game.is_checked:
            assert device.record == first.record
    if not (simulation.cheat or simulation.gone or first.notes):
        assert all(device.game.is_checked for device in devices)
