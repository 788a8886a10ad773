"""Devices at a table, without a page."""

import random

from app.play.channel.secret import Secret
from app.play.game import saves
from app.play.game.series import Series
from app.play.game.table_info import TableInfo
from app.play.online import headers, stored
from app.play.online.clock import DAY
from app.play.online.manager import TableManager
from app.play.online.messages import OPEN
from app.play.online.ticket import Ticket
from app.play.start.launch import new_record
from keltis_core import Game
from tests.fake_page import Memory, new_store
from tests.fake_relays import FakeNetwork

HOST_KEY = "a1" * 32
SECRET = Secret("5e" * 16)


class Device:
    def __init__(self, world, key=None):
        self.world, self.memory = world, Memory()
        self.key = key or world.chance.randbytes(32).hex()
        self.chance = random.Random(world.chance.random())  # so no two devices' bots agree
        self.network, self.clock_error = None, 0
        self.start()

    def start(self, online=True):
        """Load the page, for the first time or again."""
        if self.network:
            self.network.shut()
        self.network, self.store = FakeNetwork(self.world), new_store(self.memory)
        self.network.is_online, self.network.clock_error = online, self.clock_error
        self.manager = TableManager(self.network, self.store, lambda table: None)
        ticket = Ticket(SECRET.text, self.network.public_key(HOST_KEY), tuple(self.network.relays), self.key)
        self.table = self.manager.enter(ticket, self.key)
        self.channel, self.me = self.table.channel, self.table.me

    def stop(self):
        self.network.shut()

    @property
    def game(self):
        return self.table.game

    @property
    def moves(self):
        return list(self.game.moves)

    @property
    def record(self):
        return self.game.record()

    @property
    def notes(self):
        """Who has forfeited or been replaced, as the record says."""
        table = self.record["table"]
        return {
            name: table[name] for name in ("resigned", "timed_out", "cheated", "replaced") if name in table
        }

    @property
    def save(self):
        return saves.load(self.store, self.game.header["table"]["id"])

    @property
    def stored(self):
        return stored.load(self.store, SECRET.id)

    def hand(self, seat):
        """The cards of a seat that this device knows."""
        game = self.game.course.game
        hand = list(game.view(seat).hand)
        for card in self.game.dealing.face_down(game, seat):
            hand.remove(card)
        return hand

    def choose(self, legal):
        """At random, but so that the game gets on."""
        eager = [move for move in legal if move.split()[0] in ("play", "move", "flip") or move == "draw deck"]
        return self.chance.choice(eager if eager and self.chance.random() < 0.9 else legal)

    def next_moves(self):
        """The seat's moves up to the end of its turn or to a reveal, as the page would send them."""
        game = Game.from_record(self.record) if len(self.moves) < 3 else self.game.course.game
        seat, moves = game.to_move, []
        while game.to_move == seat and not (
            moves and any(event.reveals for event in game.history[-1].events)
        ):
            moves.append(self.choose(game.legal_moves()))
            game.play(moves[-1])
        for _move in moves:
            game.take_back()
        return moves

    def turn(self):
        """Play one seat's turn. Returns all moves so far."""
        assert self.game.is_my_turn
        seat = self.game.course.game.to_move
        while self.game.is_my_turn and self.game.course.game.to_move == seat:
            self.table.play(self.next_moves())
        return self.moves

    def say(self, **changes):
        """Sign anything, as a changed program could."""
        keys = self.table.roster.keys if self.key == HOST_KEY else ()
        self.channel.write(self.game.message(may_open=False)._replace(keys=keys, **changes).to_json())


def invite(world, seats=("host", "friend"), game="tiles", limit=DAY, boards=(), prepare=None):
    """A seat is host, friend or a bot's level."""
    host = Device(world, HOST_KEY)
    if prepare:
        prepare(host)
    bots = tuple(None if seat in ("host", "friend") else seat for seat in seats)
    info = TableInfo(bots, series=Series(boards) if boards else None)
    header = headers.first(SECRET, new_record(game, [""] * len(seats)), info, limit)
    host.table.room.propose(header, [{"host": host.me, "friend": OPEN}.get(seat) for seat in seats])
    world.run()
    return host


def join(world, name="", prepare=None):
    guest = Device(world)
    if prepare:
        prepare(guest)
    world.run()
    guest.table.room.take_seat(name)
    world.run(1)
    return guest


def seat_all(world, seats=("host", "friend"), game="tiles", **options):
    return [invite(world, seats, game, **options), *(join(world) for seat in seats if seat == "friend")]


def play_out(world, *devices, turns=1000):
    for _ in range(turns):
        if not (movers := [device for device in devices if device.game.is_my_turn]):
            break
        movers[0].turn()
        world.run(0.3)
    world.run(2)


def wait(world, seconds):
    """The devices sleep for so long, and wake up."""
    world.skip(seconds)
    world.run(20)
