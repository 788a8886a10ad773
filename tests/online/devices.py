"""Devices at a table, without a page."""

import random

from app.play.online import events, stored
from app.play.online.game import OnlineGame
from app.play.online.messages import OPEN, Message
from app.play.online.pool import RelayPool
from app.play.online.secret import Secret
from keltis_core import Game
from tests.fake_page import Memory, new_store
from tests.fake_relays import FakeNetwork

HOST_KEY = "a1" * 32


def secret_of(world):
    return Secret("5e" * 16, world.version)


class Device:
    def __init__(self, world, key=None):
        self.world, self.memory, self.secret = world, Memory(), secret_of(world)
        self.key = key or world.chance.randbytes(32).hex()
        self.chance = random.Random(world.chance.random())  # so no two devices' bots agree
        self.network = None
        self.start()

    def start(self, online=True):
        """Load the page, for the first time or again."""
        if self.network:
            self.network.shut()
        self.network, self.store = FakeNetwork(self.world), new_store(self.memory)
        self.network.is_online = online
        host, name = self.network.public_key(HOST_KEY), self.chance.randbytes(4).hex()
        entry = stored.load(self.store, self.secret.id) or stored.StoredTable(
            self.secret.text, host, self.network.relays, self.key, self.secret.version, name, watches=True
        )
        self.table = OnlineGame(RelayPool(self.network), self.store, entry, lambda table: None)
        self.channel, self.me = self.table.channel, self.table.me

    def stop(self):
        self.network.shut()

    @property
    def moves(self):
        return list(self.table.agreed.moves)

    @property
    def record(self):
        return self.table.agreed.record

    @property
    def game(self):
        return Game.from_record(self.record)

    def turn(self, avoid=None):
        """Play one seat's turn at random, in another way than `avoid`. Returns all moves so far."""
        while True:
            game = self.game
            seat = game.to_move
            while game.to_move == seat:
                game.play(self.chance.choice(game.legal_moves()))
            moves = game.record()["moves"]
            if not avoid or moves[: len(avoid)] != avoid[: len(moves)]:
                self.table.play(game)
                return moves

    def next_game(self):
        self.table.begin_next(self.table.agreed.number)

    def sealed(self, text, stamp=None, slot="0123456789abcdef"):
        draft = events.draft(self.secret, stamp or int(self.world.now), text, slot)
        return self.network.seal(draft, self.secret.key, self.key)

    def message(self, moves, **parts):
        """An event with anything that this device's key could sign."""
        game = self.table.agreed
        keys = game.roster.keys if self.key == HOST_KEY else ()
        message = Message(self.me, "0badc0de", game.number, 99, game.header, tuple(moves), keys)
        return self.sealed(message._replace(**parts).text(self.secret.version))


def invite(world, seats=("host", "friend"), game="tiles", **table):
    """A seat is host, friend or a bot's level."""
    host, secret = Device(world, HOST_KEY), secret_of(world)
    bots = [None if seat in ("host", "friend") else seat for seat in seats]
    table |= {"id": secret.id, "kind": "online", "room": secret.id, "bots": bots}
    header = {"format": 1, "game": game, "players": [""] * len(seats), "seed": 0, "table": table}
    host.table.open_table(header, [{"host": host.me, "friend": OPEN}.get(seat) for seat in seats])
    world.run()
    return host


def join(world, name=""):
    guest = Device(world)
    world.run()
    guest.table.take_seat(name)
    world.run()
    return guest


def seat_all(world, seats=("host", "friend"), game="tiles", **table):
    return [invite(world, seats, game, **table), *(join(world) for seat in seats if seat == "friend")]
