"""Devices at a table, without a page."""

import random

from app.platform.storage import Store
from app.play.online import events, stored
from app.play.online.messages import OPEN, Message, Sender
from app.play.online.secret import Secret
from app.play.online.table import OnlineTable
from keltis_core import Game
from tests.fake_page import Memory
from tests.fake_relays import FakeNetwork

SECRET = Secret("5e" * 16)
HOST_KEY = "a1" * 32


def header_of(seats, game="tiles", number=0):
    """A seat is host, friend or a bot's level."""
    bots = [None if seat in ("host", "friend") else seat for seat in seats]
    table = {"id": SECRET.game_id(number), "kind": "online", "room": SECRET.id, "bots": bots}
    seed = str(SECRET.seed(number))
    return {"format": 1, "game": game, "players": [""] * len(seats), "seed": seed, "table": table}


class Device:
    def __init__(self, world, key=None, memory=None):
        self.world, self.memory = world, Memory() if memory is None else memory
        self.key = key or world.chance.randbytes(32).hex()
        self.chance = random.Random(world.chance.random())  # so no two devices' bots agree
        self.network = None
        self.start()

    def start(self, online=True):
        """Load the page, for the first time or again."""
        if self.network:
            self.network.shut()
        self.network, store = FakeNetwork(self.world), Store(self.memory)
        self.network.is_online = online
        host, name = self.network.public_key(HOST_KEY), self.chance.randbytes(4).hex()
        entry = stored.load(store, SECRET.id) or stored.StoredTable(
            SECRET.text, host, self.network.relays, self.key, name
        )
        self.table = OnlineTable(self.network, store, entry, lambda table: None)
        self.room, self.transport = self.table.room, self.table.transport
        self.table.connect()

    def stop(self):
        self.network.shut()

    def do(self, name, *arguments, **options):
        self.table.change(lambda room: getattr(room, name)(*arguments, **options))

    @property
    def game(self):
        return Game.from_record(self.room.header | {"moves": self.room.moves})

    def turn(self, avoid=None):
        """Play one seat's turn at random, in another way than `avoid`. Returns all moves so far."""
        while True:
            game = self.game
            seat = game.to_move
            while game.to_move == seat:
                game.play(self.chance.choice(game.legal_moves()))
            moves = game.record()["moves"]
            if not avoid or moves[: len(avoid)] != avoid[: len(moves)]:
                self.table.commit(game)
                return moves

    def propose(self, game="tiles"):
        room = self.room
        seats = [level or "friend" for level in room.header["table"]["bots"]]
        self.do("propose", header_of(seats[1:] + seats[:1], game, room.number + 1))

    def sealed(self, text, stamp=None, slot="0123456789abcdef"):
        draft = events.draft(SECRET.topic, stamp or int(self.world.now), text, slot)
        return self.network.seal(draft, SECRET.key, self.key)

    def message(self, moves, count=99, **parts):
        """An event with anything that this device's key could sign."""
        sender = Sender(self.room.me, self.room.device, self.room.number)
        return self.sealed(
            Message(sender, count, **{"header": self.room.header, "moves": moves} | parts).text()
        )


def invite(world, seats=("host", "friend"), game="tiles"):
    host = Device(world, HOST_KEY)
    keys = [{"host": host.room.me, "friend": OPEN}.get(seat) for seat in seats]
    host.do("open_table", header_of(seats, game), keys)
    world.run()
    return host


def join(world, name=""):
    guest = Device(world)
    world.run()
    guest.do("take_place", name)
    world.run()
    return guest


def seat_all(world, seats=("host", "friend"), game="tiles"):
    return [invite(world, seats, game), *(join(world) for seat in seats if seat == "friend")]
