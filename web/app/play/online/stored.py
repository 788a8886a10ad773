"""A table as this browser stores it, checked here. It needs no library, so lists can read it.

Its two channels are stored beside it. A finished table moves to the archive with them.
"""

import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from types import NoneType
from typing import Any, Self

from app.platform.i18n import _
from app.platform.storage import DELETED, Store, as_text, parse_object
from app.play.channel import kept
from app.play.channel.addresses import MAX_TABLE_RELAYS, RefusedError
from app.play.channel.channel import VERSION
from app.play.channel.events import is_hex
from app.play.channel.kept import StoredChannel
from app.play.channel.secret import SECRET_BYTES, Secret
from app.play.game.saves import is_time
from app.play.game.table_info import TableInfo
from app.play.online import PREFERENCES, ROOM, lines
from app.play.online.clock import DAY
from app.play.online.headers import limit_of
from app.play.online.lines import SHELVED, TableLine
from app.play.online.messages import MAX_GAMES, OPEN, Header
from app.play.online.talk import Said, conversation
from keltis_core import KeltisError
from keltis_core.link import header_of

PREFIX = "table:"
FILED_BEFORE = "filed"  # as a game's `saved`: its save is not written again
RECENT_TABLES, RECENT = 5, 14 * DAY  # so many finished tables stay for so long, for a rematch
IDLE = 90 * DAY  # after which any table without a turn for this player goes


@cache
def _allowed_types(kind: type) -> dict[str, tuple[type, ...]]:
    """By a dataclass's field: the type of its default. A float may be whole, and None stands for a number."""
    wider: dict[type, tuple[type, ...]] = {float: (int, float), NoneType: (int, NoneType)}
    return {name: wider.get(type(default), (type(default),)) for name, default in vars(kind()).items()}


def _from_json(kind: type, data: object) -> Any:
    """A dataclass from the entries that are its fields. One of a wrong type raises `TypeError`."""
    if not isinstance(data, dict):
        raise TypeError
    allowed = _allowed_types(kind)
    known = {name: value for name, value in data.items() if name in allowed}
    if any(type(value) not in allowed[name] for name, value in known.items()):
        raise TypeError
    return kind(**known)


@dataclass
class StoredGame:
    number: int = 0
    game: str = ""  # a link with the header and the agreed moves
    rulings: list[list[Any]] = field(default_factory=list)
    absent: list[int] = field(default_factory=list)  # players
    hinted: list[int] = field(default_factory=list)
    known: dict[str, Any] = field(default_factory=dict)  # what this device has opened or checked
    sent: int = 0  # how many steps of the line a relay has served
    draft: list[str] = field(default_factory=list)  # the moves that may yet be undone,
    draft_after: int = 0  # after so many steps
    sightings: dict[str, list[float]] = field(default_factory=dict)
    ended: float = 0.0
    is_final: bool = False
    is_checked: bool = False  # the check has come to its end, with this outcome:
    is_opened: bool = False
    cheats: list[int] = field(default_factory=list)
    saved: str = ""  # names what its save was made from
    fact: str = ""  # the key of its result in the library


@dataclass
class StoredTable:
    secret: str = ""
    host: str = ""
    relays: list[str] = field(default_factory=list)
    key: str = ""  # private: it holds this device's seat
    v: int = VERSION
    has_seed: bool = False  # it was begun by a release whose games had one
    keys: list[str | None] = field(default_factory=list)
    lobby: str = ""  # a link, until the seats are given out
    games: list[StoredGame] = field(default_factory=list)  # the present one, after the one before it
    acted: float = 0.0  # when this device joined, or last moved
    joined: float = 0.0  # when the player did, on whichever device
    is_from_other_device: bool = False  # so the player has joined, even if no relay shows that
    kept: list[str] = field(default_factory=list)  # see `Message`
    uninvited: list[str] = field(default_factory=list)  # the friends who are yet to be sent an invitation
    people: list[str] = field(default_factory=list)  # by player: a friend's id, or ""
    talk: list[list[Any]] = field(default_factory=list)  # each remark with its player
    read: dict[str, float] = field(default_factory=dict)  # by player: the time of the last remark read
    club: str = ""  # the id of the club whose fixture this is,
    season: int = 0  # in this season,
    guest: str = ""  # and the only key that may take the second seat
    # For lists, and for choosing the tables to listen to
    state: str = "waiting"  # or mine, theirs, over, watching, closed, left
    news: str = ""
    seen: int = 0  # the `progress` that the player has seen
    told: list[str] = field(default_factory=list)  # other news that they have seen
    seat: int | None = None
    watches: bool = False  # the player has chosen to, or is the shared board
    alerts: bool = False  # somebody is to be alerted once nothing is pending
    is_pending: bool = False
    is_busy: bool = False  # it has work to do as soon as the page is open
    is_settled: bool = False  # its game is over and checked, and no series goes on
    deadline: float = 0.0  # of the present wait
    wakes: float = 0.0  # when time alone may change something
    saved: str = ""  # the id of the present game's save
    updated: float = 0.0

    @property
    def id(self) -> str:
        return Secret(self.secret).id

    @property
    def secrets(self) -> tuple[Secret, Secret]:
        """Of its channel for messages, and of that for the large parts of deals."""
        return Secret(self.secret), Secret(self.secret).beside("deals")

    @property
    def number(self) -> int:
        return self.games[-1].number if self.games else 0

    @property
    def unread(self) -> list[Said]:
        said = conversation(self.talk)
        return [each for each in said if each.remark.at > self.read.get(str(each.player), 0)]

    def mark_read(self, players: Collection[int]) -> None:
        for player, remark in sorted(self.unread):
            if player in players:
                self.read[str(player)] = remark.at

    @classmethod
    def of(cls, data: object) -> Self | None:
        """None if the entry is damaged, or of another version."""
        try:
            it: Self = _from_json(cls, data)
            it.games = [_from_json(StoredGame, game) for game in it.games]
        except TypeError:
            return None
        is_sound = (
            it.v == VERSION
            and is_hex(it.secret, 2 * SECRET_BYTES)
            and (is_hex(it.host, 64) and is_hex(it.key, 64))
            and all(type(text) is str for text in (*it.relays, *it.told, *it.kept, *it.uninvited, *it.people))
            and all(map(is_time, it.read.values()))
            and all(key in (None, OPEN) or is_hex(key, 64) for key in it.keys)
            and all(0 <= game.number < MAX_GAMES for game in it.games)
            and len(it.relays) <= MAX_TABLE_RELAYS
        )
        return it if is_sound else None

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"games": [vars(game) for game in self.games]}

    def line(self, header: Header | None = None) -> TableLine:
        """`header` spares reading it from the link."""
        news = self.news or ("mine" if self.state == "mine" else "said" if self.unread else "")
        is_pending = self.is_pending and self.state in ("theirs", "over", "left")
        line = TableLine(self.id, self.state, news, is_pending, self.is_settled, self.updated, self.deadline)
        if self.club and not self.games:  # the club's line tells of it
            return line._replace(news="")
        with suppress(KeltisError):
            header = header or header_of(self.games[-1].game if self.games else self.lobby)
            seats = len(header["players"])
            if len(self.keys) == seats:
                players = [(seat + self.number) % seats for seat in range(seats)]
                known = dict(enumerate(self.people or self.kept))
                people = [known.get(player, "") for player in players]
                expected = [
                    seat for seat, player in enumerate(players) if self.keys[player] != OPEN or people[seat]
                ]
                return line._replace(
                    limit=limit_of(header),
                    game=header["game"],
                    players=header["players"],
                    colours=list(TableInfo.of(header).figures),
                    other_seats=[seat for seat in expected if seat != self.seat],
                    people=people,
                )
        return line


def write(store: Store, entry: StoredTable, header: Header | None = None) -> None:
    if store.get(PREFERENCES) is None:
        store.set_object(PREFERENCES, {})
    store.set_object(PREFIX + entry.id, entry.to_json())
    store.set_object(lines.PREFIX + entry.id, entry.line(header)._asdict())


def load(store: Store, table_id: str) -> StoredTable | None:
    return StoredTable.of(store.get_object(PREFIX + table_id))


def load_all(store: Store) -> list[StoredTable]:
    """Those in local storage, the latest first."""
    found = (StoredTable.of(parse_object(text)) for text in store.local_items(PREFIX).values())
    return sorted(filter(None, found), key=lambda entry: -entry.updated)


def remove(store: Store, entry: StoredTable) -> None:
    _remove_here(store, entry)
    store.file(SHELVED + entry.id, DELETED)


def _remove_here(store: Store, entry: StoredTable) -> None:
    store.remove(
        PREFIX + entry.id, lines.PREFIX + entry.id, *(kept.PREFIX + each.id for each in entry.secrets)
    )


def has_unsent(store: Store, entry: StoredTable) -> bool:
    """It spares parsing the channels."""
    texts = (store.get(kept.PREFIX + secret.id) for secret in entry.secrets)
    return any('"unsent":[]' not in text for text in texts if text)


def of_record(store: Store, record: dict[str, Any]) -> StoredTable | None:
    """The table at which a game is or was played, if it is at hand."""
    return load(store, str(record.get("table", {}).get(ROOM)))


def of_save(store: Store, game_id: str) -> StoredTable | None:
    """The table whose present game this is."""
    return next((entry for entry in load_all(store) if entry.saved == game_id), None)


# A table with its channels in one piece: for the archive and for exports


def packed(store: Store, entry: StoredTable) -> dict[str, Any]:
    """Without the name of this device, which no other may use."""
    channels = (StoredChannel.load(store, secret)._replace(device="") for secret in entry.secrets)
    return entry.to_json() | {"channels": [channel._asdict() for channel in channels]}


def unpack(store: Store, data: Mapping[str, Any]) -> StoredTable:
    """Store a packed table, unless this browser holds a seat there already."""
    entry, channels = StoredTable.of(data), data.get("channels")
    if not entry or not isinstance(channels, list):
        raise RefusedError(_("A game with friends is damaged, or was saved by a newer version."))
    here = load(store, entry.id)
    if here and (here.key == entry.key or here.seat is not None or entry.seat is None):
        return here
    for secret, channel in zip(entry.secrets, channels, strict=False):
        StoredChannel.of(channel).write(store, secret)
    if entry.games and not entry.games[-1].fact:  # an export holds no save of a running game
        entry.games[-1].saved, entry.is_busy = "", entry.state != "over"
    write(store, entry)
    return entry


async def fetch(store: Store, table_id: str) -> None:
    """Bring a table back from the archive, if that is where it is."""
    if store.get(PREFIX + table_id) is None and await store.fetch(SHELVED + table_id):
        with suppress(RefusedError):
            unpack(store, store.get_object(SHELVED + table_id))


async def exported(store: Store) -> list[dict[str, Any]]:
    shelved = {
        key.removeprefix(SHELVED): parse_object(text) for key, text in (await store.read_all(SHELVED)).items()
    }
    return list((shelved | {entry.id: packed(store, entry) for entry in load_all(store)}).values())


def shelve_finished(store: Store) -> None:
    """Only the lines are read, unless a table is to go."""
    now, quiet = time.time(), [line for line in lines.read_all(store) if not (line.news or line.is_pending)]
    finished = sorted((line for line in quiet if line.is_settled), key=lambda line: -line.updated)
    recent = {line.id for line in finished[:RECENT_TABLES] if now - line.updated < RECENT}
    for line in quiet:
        is_idle = now - line.updated > IDLE and line.state != "theirs"
        if (is_idle or (line.is_settled and line.id not in recent)) and (entry := load(store, line.id)):
            shelve(store, entry)


def shelve(store: Store, entry: StoredTable) -> None:
    text = as_text(packed(store, entry))
    _remove_here(store, entry)  # first, which makes room
    store.file(SHELVED + entry.id, text)
