"""A table as this browser stores it: one entry, checked here. It needs no library, so lists can read it."""

import os
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from app.platform.i18n import _
from app.platform.storage import Store, parse_object
from app.play.game import migrations, saves
from app.play.game.table_info import NOTES, TableInfo
from app.play.online import PREFERENCES, ROOM, lines
from app.play.online.addresses import MAX_TABLE_RELAYS, RefusedError
from app.play.online.events import is_hex
from app.play.online.lines import TableLine
from app.play.online.messages import MAX_GAMES, OPEN
from app.play.online.protocol import AgreedGame
from app.play.online.roster import Roster
from app.play.online.secret import KINDS, SECRET_BYTES, VERSION, Secret
from keltis_core import KeltisError
from keltis_core.link import header_of, record_of

PREFIX = "table:"


def new_device() -> str:
    return os.urandom(4).hex()


@dataclass
class StoredTable:
    secret: str
    host: str
    relays: list[str]
    key: str  # private: it holds this device's seat
    v: int = VERSION  # the table's version of the protocol
    device: str = field(default_factory=new_device)
    events: list[dict[str, Any]] = field(default_factory=list)
    unsent: list[str] = field(default_factory=list)  # the ids of the pending ones
    known: list[str] = field(default_factory=list)  # how the ids start of outdated events on its relays
    # What was agreed last
    game: str = ""  # a link
    number: int = 0
    keys: list[str | None] = field(default_factory=list)
    notes: dict[str, list[int]] = field(default_factory=dict)  # players
    confirmed: int = 0  # how many of its games are known to the table to have ended
    # For lists, and for choosing the tables to listen to
    state: str = "waiting"  # or mine, theirs, over, watching, closed, left, resting
    news: str = ""
    seen: int = 0  # the `progress` that the player has seen
    told: list[str] = field(default_factory=list)  # other news that they have seen
    seat: int | None = None
    watches: bool = False  # the player has chosen to, or is the shared board
    alerts: bool = False  # somebody is to be alerted once nothing is pending
    saved: str = ""  # the id of the last game that was saved
    updated: float = 0.0

    @property
    def id(self) -> str:
        return Secret(self.secret).id

    @classmethod
    def of(cls, data: object) -> Self | None:
        """None if the entry is damaged, or of a later version."""
        if not isinstance(data, dict) or type(data.get("v")) is not int or data["v"] not in KINDS:
            return None
        try:
            it = cls(**{entry.name: data[entry.name] for entry in fields(cls) if entry.name in data})
        except TypeError:
            return None
        is_sound = (
            (is_hex(it.secret, 2 * SECRET_BYTES) and is_hex(it.device, 8))
            and (is_hex(it.host, 64) and is_hex(it.key, 64) and _is_list(it.events, dict))
            and all(_is_list(texts, str) for texts in (it.relays, it.unsent, it.known, it.told))
            and (isinstance(it.notes, dict) and all(_is_list(each, int) for each in it.notes.values()))
            and _is_list([it.game, it.state, it.news, it.saved], str)
            and _is_list([it.number, it.confirmed, it.seen], int)
            and (isinstance(it.keys, list) and all(key in (None, OPEN) or is_hex(key, 64) for key in it.keys))
            and (type(it.updated) in (int, float) and 0 <= it.number < MAX_GAMES)
            and len(it.relays) <= MAX_TABLE_RELAYS
        )
        return it if is_sound else None

    def agreed(self) -> AgreedGame:
        roster = Roster(self.keys)
        with suppress(KeltisError):  # the events may still tell it
            header = record_of(self.game)
            if roster.is_sound and len(self.keys) == len(header["players"]):
                notes = {(n, p) for n in NOTES for p in roster.people if p in self.notes.get(n, ())}
                return AgreedGame(roster, self.number, header, tuple(header.pop("moves")), frozenset(notes))
        return AgreedGame()

    def line(self) -> TableLine:
        news = self.news or ("mine" if self.state == "mine" else "")
        is_pending = bool(self.unsent and self.relays) and self.state in ("theirs", "over")
        line = TableLine(self.id, self.state, news, is_pending, self.updated, "", [], [], [])
        roster = Roster(self.keys)
        with suppress(KeltisError):
            header = header_of(self.game)
            players = header["players"]
            if roster.is_sound and len(self.keys) == len(players):
                keys = [self.keys[roster.player(seat, self.number)] for seat in range(len(players))]
                others = [seat for seat, key in enumerate(keys) if key != OPEN and seat != self.seat]
                colours = list(TableInfo.of(header).figures)
                return line._replace(
                    game=header["game"], players=players, colours=colours, other_seats=others
                )
        return line

    def exported(self) -> dict[str, Any]:
        """Without what must differ between two devices."""
        return {name: value for name, value in vars(self).items() if name not in ("device", "alerts")}


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


def write(store: Store, entry: StoredTable) -> None:
    if store.get(PREFERENCES) is None:
        store.set_object(PREFERENCES, {})
    store.set_object(PREFIX + entry.id, vars(entry))
    store.set_object(lines.PREFIX + entry.id, entry.line()._asdict())


def remove(store: Store, table_id: str) -> None:
    store.remove(PREFIX + table_id, lines.PREFIX + table_id)


def upgrade_all(store: Store) -> None:
    """A table that an earlier release wrote last has no line, or an outdated one."""
    for text in store.local_items(PREFIX).values():
        if '"known":' not in text:
            table = parse_object(text)
            has_game = saves.is_taken(store, str(table.get("saved")))
            if entry := StoredTable.of(migrations.online_table(table, has_game)):
                write(store, entry)


def take_in(store: Store, exported: object) -> None:
    """A table from an export, unless this browser holds a seat there already."""
    if not (entry := StoredTable.of(exported)):
        raise RefusedError(_("A game with friends is damaged, or was saved by a newer version."))
    here = load(store, entry.id)
    if not here or (here.key != entry.key and here.seat is None and entry.seat is not None):
        write(store, replace(entry, device=new_device()))


def load(store: Store, table_id: str) -> StoredTable | None:
    return StoredTable.of(store.get_object(PREFIX + table_id))


async def fetch_games(store: Store, table_id: str) -> None:
    """The table may lead to the result of an earlier game."""
    if entry := load(store, table_id):
        secret = Secret(entry.secret, entry.v)
        await store.fetch(*(saves.PREFIX + secret.game_id(number) for number in range(entry.number + 1)))


def load_all(store: Store) -> list[StoredTable]:
    """The latest first."""
    found = (load(store, key.removeprefix(PREFIX)) for key in store.items(PREFIX))
    return sorted(filter(None, found), key=lambda entry: -entry.updated)


def of_record(store: Store, record: dict[str, Any]) -> StoredTable | None:
    """The table at which a game is or was played, if this browser has it."""
    return load(store, str(record.get("table", {}).get(ROOM)))


def of_save(store: Store, game_id: str) -> StoredTable | None:
    """The table whose present game this is."""
    return next((entry for entry in load_all(store) if entry.saved == game_id), None)
