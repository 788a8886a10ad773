"""Twelve members over three seasons, with bad relays, late joiners, leavers and a cheat.

KELTIS_SEEDS=20 runs as many seeds; KELTIS_SEEDS=40-50 runs those.
"""

import os
import time

import pytest

from app.play.club import organising
from app.play.online.clock import DAY
from tests.fake_relays import World
from tests.online import club_cheats
from tests.online.club_devices import ClubDevice, Seat

FIRST, _dash, LAST = os.environ.get("KELTIS_SEEDS", "1").rpartition("-")
GAMES = ("tiles", "base", "dice", "card-game", "new-ways")
DAYS, GAMES_A_DAY = 5, 2  # on which a season is played
KEPT_FOR = 30 * DAY  # by a relay
TRICKS = (
    club_cheats.begins_a_rival_season,
    club_cheats.skips_seasons,
    club_cheats.usurps,
    club_cheats.writes_junk,
    lambda member: club_cheats.overwrites(member.season.channel),
)


class Simulation:
    def __init__(self, world, seed):
        self.world, self.chance, self.seed = world, world.chance, seed
        self.organiser = ClubDevice(world, "Organiser").found()
        self.link, self.members, self.joined = self.organiser.club.register.link, [self.organiser], 1
        for _ in range(8):
            self.join()
        self.cheat = self.members[1]
        club_cheats.keeps_silent(self.cheat)
        self.winners = {}  # by season and fixture, as the players saw them at their table
        world.loss, world.delay = 0.001, 0.03

    def until(self, condition, *members):
        """The pages of these are open, and are loaded again if nothing happens."""
        for member in members:
            if not member.is_on:
                member.start()
        for second in range(1, 400):
            if condition():
                return
            self.world.run(1)
            if second % 100 == 0:
                for member in members:
                    member.start()
        raise AssertionError("It never came to pass")

    def meet(self, *members):
        self.until(
            lambda: all(each.club.is_up_to_date and not each.club.is_pending for each in members), *members
        )

    def join(self):
        self.meet(helper := self.chance.choice(self.members))
        self.joined += 1
        newcomer = ClubDevice(self.world, f"Member {self.joined}").join(helper.club.register.link)
        self.until(lambda: newcomer.club.is_member and not newcomer.club.is_pending, newcomer, helper)
        self.members.append(newcomer)

    def night(self, days=1):
        """All pages are closed. Relays forget what is old, and one of them may lose all."""
        self.world.run(3)
        for member in self.members:
            member.stop()
        self.world.skip(days * DAY)
        for relay in self.world.relays.values():
            recent = self.world.now - KEPT_FOR
            relay.events = {
                slot: event for slot, event in relay.events.items() if event["created_at"] > recent
            }
            relay.mode = "up"
        _steady, *others = self.world.relays.values()
        self.chance.choice(others).stop()
        self.chance.choice(others).mode = self.chance.choice(["up", "silent", "forgetful"])

    def is_at(self, number, *members):
        return all(
            each.club.number == number and each.club.league and each.club.is_up_to_date for each in members
        ) and all(other.me in each.club.league.players for each in members for other in members)

    def play(self, number, one, other, how):
        self.until(lambda: self.is_at(number, one, other), one, other)
        match = one.match(other)
        if (
            not one.club.league.may_begin(match)
            or match.opened_by
            or other.season.match(match.fixture.id).opened_by
        ):
            return
        for member in (one, other)[: 1 if how == "unanswered" else 2]:
            member.club.open_fixture(member.season.match(match.fixture.id))
        if how == "unanswered":
            return
        table_id = one.season.table_id(match)
        seats = first, second = Seat(one, table_id), Seat(other, table_id)
        self.until(
            lambda: (
                all(table_id in each.tables.tables for each in (one, other))
                and all(seat.game for seat in seats)
            ),
            one,
            other,
        )
        for turn in range(1000):
            self.until(
                lambda: first.game.is_over or any(seat.table.state == "mine" for seat in seats), one, other
            )
            if first.game.is_over or (how != "points" and turn >= 2 and second.table.state == "mine"):
                break
            next(seat for seat in seats if seat.table.state == "mine").turn()
        if how == "resigned":
            second.table.note("resigned")
        elif how == "timed_out":
            self.until(
                lambda: first.game.moves == second.game.moves and not first.table.is_pending, one, other
            )
            self.night(1.1)
            self.until(lambda: first.game.is_over or first.table.claim(), one)
        self.until(lambda: first.game.is_over and one.season.match(match.fixture.id).ending, one)
        winners = first.game.course.game.winners() if how == "points" else [first.game.seat]
        self.winners[number, match.fixture.id] = tuple(winners)
        self.meet(one)
        if other is self.cheat and other.is_on:
            club_cheats.reports(other, match, other)
            self.world.run(2)
            club_cheats.overwrites(second.table.channel)

    def season(self, number):
        chance = self.chance
        beginners = chance.sample([each for each in self.members[1:] if each is not self.cheat], 2)
        self.meet(*self.members[1:])
        self.until(
            lambda: all(each.club.next_season == number and each.club.is_up_to_date for each in beginners),
            *beginners,
        )
        for rounds, member in enumerate(beginners, 1):  # both at once
            game = GAMES[(self.seed + number) % len(GAMES)]
            member.club.begin_season(game, DAY, rounds, self.world.now + 28 * DAY)
        self.world.run(30)
        for day in range(DAYS):
            self.day(number, day)
            self.night()
        self.night(32)

    def day(self, number, day):
        chance, cheat = self.chance, self.cheat
        honest = [each for each in self.members[1:] if each is not cheat]
        if day == 1:
            self.join()
        hows = ["resigned", "resigned", "timed_out", "unanswered"]
        for game in range(GAMES_A_DAY):
            self.play(
                number, *chance.sample(honest, 2), "points" if (day, game) == (0, 0) else chance.choice(hows)
            )
        self.play(number, chance.choice(honest), cheat, chance.choice(hows))
        self.until(lambda: self.is_at(number, cheat), cheat)
        club_cheats.reports(
            cheat,
            chance.choice([m for m in cheat.club.league.matches if cheat.me in m.fixture.players]),
            cheat,
        )
        (club_cheats.floods if (number, day) == (3, 4) else TRICKS[day])(cheat)
        if day == 3 and number != 2:
            self.meet(leaver := chance.choice(honest))
            organising.leave(leaver.club)
            self.until(lambda: not leaver.clubs.clubs, leaver)
            self.members.remove(leaver)
            leaver.stop()
        if day == 3 and number == 2:
            self.remove(chance.choice(honest))

    def remove(self, member):
        """The organiser's only visit after the first day."""
        organiser = self.organiser
        self.meet(*self.members)
        self.until(
            lambda: self.is_at(2, organiser) and len(organiser.club.register.present) == len(self.members),
            organiser,
        )
        for act in (lambda club: organising.remove(club, member.me), organising.renew_link):
            self.meet(organiser)
            act(organiser.club)
        self.meet(organiser)
        self.members.remove(member)
        member.stop()

    def standings(self):
        """Everybody comes back, and looks at every season."""
        honest = [member for member in self.members if member is not self.cheat]
        self.world.loss = 0
        for member in honest:
            member.start()
        self.world.run(40)
        for member in honest:
            for number in (1, 2):
                member.club.season(number)
                member.club.wants.ask_for(number)
        self.world.run(120)
        return {member.name: [member.standings(number) for number in (1, 2, 3)] for member in honest}


@pytest.mark.parametrize("seed", range(int(FIRST or 0), int(LAST)))
def test_all_devices_end_with_the_same_standings_which_are_those_of_the_games(seed, monkeypatch):
    world = World(relays=3, seed=seed, doubling=0.02)
    monkeypatch.setattr(time, "time", lambda: world.now)
    monkeypatch.setattr(os, "urandom", world.chance.randbytes)
    simulation = Simulation(world, seed)
    for number in (1, 2, 3):
        simulation.season(number)
    found = simulation.standings()
    assert simulation.joined == 12 and len(found) == 8
    assert found == dict.fromkeys(found, found["Organiser"])
    club = simulation.members[-1].club  # who joined last, and has had all from the others
    for number in (1, 2, 3):
        league = club.season(number).league
        counted = {match.fixture.id: match.ending.winners for match in league.results}
        remaining = {match.fixture.id for match in league.matches}
        played = simulation.winners.items()
        assert counted == {
            name: won for (season, name), won in played if season == number and name in remaining
        }
        assert len(counted) >= 4 and league.champions
