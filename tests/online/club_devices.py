"""Members of a club, without a page."""

import random

from app.play.channel.secret import Secret
from app.play.club import memberships
from app.play.club.manager import ClubManager
from app.play.library import filing
from app.play.online import stored
from app.play.online.clock import DAY
from app.play.online.manager import TableManager
from app.play.person import profile
from app.play.person.identity import Identity
from tests.fake_page import Memory, new_store, run
from tests.fake_relays import FakeNetwork
from tests.online.devices import Device


class ClubDevice:
    def __init__(self, world, name):
        self.world, self.name, self.memory, self.network = world, name, Memory(), None
        self.chance = random.Random(world.chance.random())
        self.is_on, self.prepare = False, lambda club: None
        Identity(Secret(self.chance.randbytes(16).hex())).keep(new_store(self.memory))
        self.start()
        profile.change(self.store, name=name)

    def start(self, is_looking=True):
        """Load the page, for the first time or again. `is_looking`: it shows the club."""
        self.stop()
        self.network, self.store, self.is_on = FakeNetwork(self.world), new_store(self.memory), True
        self.store.wants_filing = lambda: self._spawn(filing.file_all(self.store))
        stored.shelve_finished(self.store)
        self.tables = TableManager(self.network, self.store, self._table_changed)
        self.clubs = ClubManager(self.tables, self._spawn, lambda club: None)
        self.tables.listen()
        self.clubs.listen()
        if self.clubs.clubs:
            self.prepare(self.club)
            self.club.show(is_looking)

    def stop(self):
        if self.network:
            self.network.shut()
        self.is_on = False

    def _spawn(self, work):
        """Work that a closed page never begins is dropped."""
        self.world.later(0, lambda network=self.network: run(work) if network.is_alive else work.close())

    def _table_changed(self, table):
        self.network.later(0, lambda: self.clubs.table_changed(table))

    def found(self):
        self.clubs.found().show(True)
        self.world.run(1)
        return self

    def join(self, link):
        self.clubs.join(link).show(True)
        self.world.run(2)
        return self

    @property
    def club(self):
        [club] = self.clubs.clubs.values()
        return club

    @property
    def me(self):
        return self.network.public_key(memberships.load_all(self.store)[0].key)

    @property
    def season(self):
        return self.club.seasons[self.club.number]

    def begin_season(self, game="tiles", rounds=1, days=28):
        self.club.begin_season(game, DAY, rounds, self.world.now + days * DAY)
        self.world.run(2)

    def match(self, other):
        """Their first that has not ended, else their last."""
        both = [m for m in self.club.league.matches if set(m.fixture.players) == {self.me, other.me}]
        return next((match for match in both if not match.ending), both[-1])

    def standings(self, number=None):
        league = self.club.season(number).league if number else self.club.league
        return league and [(row.rank, row.member.name, *row[1:]) for row in league.standings]

    def points(self, number=None):
        league = self.club.season(number).league if number else self.club.league
        return {row.member.name: row.points for row in league.standings}


class Seat(Device):
    """A member at one fixture's table, also after their page has been loaded again."""

    def __init__(self, member, table_id):
        self.member, self.table_id, self.chance, self.me = member, table_id, member.chance, member.me

    @property
    def table(self):
        if self.table_id not in self.member.tables.tables:
            run(stored.fetch(self.member.store, self.table_id))
            self.member.tables.wake(self.table_id)
        return self.member.tables.tables[self.table_id]

    def sign(self, **changes):
        """Anything, as a changed program could."""
        keys = self.table.roster.keys if self.me == self.table.host else ()
        self.table.channel.write(self.game.message(may_open=False)._replace(keys=keys, **changes).to_json())


def club_of(world, *names, **season):
    """The first is the organiser. A season is running."""
    founder = ClubDevice(world, names[0]).found()
    members = [founder, *(ClubDevice(world, name).join(founder.club.register.link) for name in names[1:])]
    founder.begin_season(**season)
    return members


def sit_down(one, other, seconds=3):
    """Their seats, in this order."""
    table_id = one.season.table_id(match := one.match(other))
    for member in (one, other):
        member.club.open_fixture(member.season.match(match.fixture.id))
    one.world.run(seconds)
    return Seat(one, table_id), Seat(other, table_id)


def beat(winner, loser):
    sit_down(winner, loser)[1].table.note("resigned")
    winner.world.run(3)


def on_turn(world, waiting, other):
    """Play until it is the other's turn, after each has had one."""
    for _turn in range(4):
        mover = waiting if waiting.game.is_my_turn else other
        if mover is other and other.game.has_moved and waiting.game.has_moved:
            return
        mover.turn()
        world.run(1)


def come_back(world, days, *members):
    """The others' pages stay as they are."""
    world.skip(days * DAY)
    for member in members:
        member.start()
    world.run(20)


def forget_everything(world):
    for relay in world.relays.values():
        relay.events.clear()
