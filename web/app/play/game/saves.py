"""Saved games: one entry for each, so that no write can harm another game. Entries are checked only here."""

import json
import time
import zlib
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Self, TypeGuard

from app.platform.storage import Store, as_text, parse_object
from app.play.game.deals import deal_of, is_date
from app.play.game.modes import MODES, Mode
from app.play.game.opponents import OPPONENTS
from app.play.game.people import names_of
from app.play.game.series import Series, is_score
from app.play.game.table_info import TableInfo, new_id, sound_colours
from keltis_core import Game, to_link
from keltis_core.record import seats_under
from keltis_core.rules import GAMES

PREFIX = "game:"
LAST = "last"
DEVICE = "device"
VERSION = 1
WORTH_KEEPING = 40  # moves
MAX_ZONE = 14 * 3600
LAST_SECOND = 253_402_000_000  # dates end with the year 9999
_LEVELS = (None, *OPPONENTS)


class Save(NamedTuple):
    """The link is the game; the rest lets a list show it without replaying it."""

    id: str
    link: str
    seat: int | None  # in a game apart: the one that this browser plays
    updated: float  # once the game is over, the time of its end
    game: str
    players: list[str]
    bots: list[str | None]
    kind: str
    practice: bool
    moves: int
    to_move: int | None
    scores: list[int]
    winners: list[int]
    # Stored only where they say something:
    colours: Sequence[int] = ()
    attempt: int = 0
    hinted: bool = False
    resigned: bool = False
    series: Series | None = None
    replaced: Sequence[int] = ()
    timed_out: bool = False  # with `resigned`, which is set for any forfeit
    deal: str = ""  # see `deals`
    day: str = ""  # of a daily deal
    zone: int | None = None  # where a daily deal was played: seconds ahead of UTC
    device: str = ""  # where it was played last; see `standing` for a result that names none
    by_deletion: bool = False  # it was resigned by being deleted
    dropped: bool = False  # the player took its result out of the statistics
    friends: Sequence[str] = ()  # by seat: the id of a distant friend, or ""

    @classmethod
    def of(cls, game: Game, info: TableInfo, seat: int | None, device: str) -> Self:
        return cls(
            id=info.id,
            link=to_link(game),
            seat=seat,
            updated=round(time.time(), 3),
            game=game.name,
            players=game.players,
            bots=list(info.bots),
            kind=info.kind,
            practice=info.practice,
            moves=len(game.history),
            to_move=game.to_move,
            scores=game.scores(),
            winners=game.winners(),
            colours=info.colours,
            attempt=info.attempt,
            hinted=bool(info.hinted),
            resigned=bool(info.forfeited),
            timed_out=bool(info.timed_out),
            series=info.series,
            replaced=info.replaced,
            deal=deal_of(game.record()),
            day=day_at(info),
            zone=time.localtime(time.time()).tm_gmtoff if day_at(info) else None,
            device=device,
        )

    @classmethod
    def parse(cls, game_id: str, stored: dict[str, Any]) -> Self | None:
        """None for an entry that is damaged, or from a newer version."""
        if stored.get("v") != VERSION or not all(key in stored for key in _ALWAYS):
            return None
        save = cls(game_id, *[stored[key] for key in _ALWAYS])
        if not _is_sound(save):
            return None
        deal, day, device = (stored.get(key) for key in ("deal", "day", "device"))
        return save._replace(
            colours=sound_colours(stored.get("colours"), len(save.players)),
            attempt=stored["attempt"] if type(stored.get("attempt")) is int else 0,
            hinted=stored.get("hinted") is True,
            resigned=stored.get("resigned") is True,
            series=Series.of(stored, len(save.players)),
            replaced=seats_under({"players": save.players, "table": stored}, "replaced"),
            timed_out=stored.get("timed_out") is True,
            deal=deal if type(deal) is str and len(deal) == 8 and deal.isalnum() else "",
            day=day if type(day) is str and is_date(day) else "",
            zone=sound_zone(stored.get("zone")),
            device=device if type(device) is str else "",
            by_deletion=stored.get("by_deletion") is True,
            dropped=stored.get("dropped") is True,
            friends=tuple(stored["friends"]) if _all(stored.get("friends"), str) else (),
        )

    def to_json(self) -> dict[str, Any]:
        values = self._asdict() | {"series": self.series and self.series.to_json()}
        more = {key: values[key] for key in self._field_defaults if values[key]}
        more |= {} if self.zone is None else {"zone": self.zone}
        return {"v": VERSION} | {key: values[key] for key in _ALWAYS} | more

    @property
    def mode(self) -> Mode:
        return MODES.get(self.kind, MODES[""])

    @property
    def own_seat(self) -> int | None:
        """The one seat that this browser plays; None if several people share the screen."""
        if self.mode.is_apart:
            return self.seat
        return self.bots.index(None) if self.bots.count(None) == 1 else None

    @property
    def figures(self) -> Sequence[int]:
        return self.colours or range(len(self.players))

    @property
    def names(self) -> list[str]:
        return names_of(self.players, self.figures, self.own_seat)

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def is_solo(self) -> bool:
        """Whether one person plays, and only against the computer."""
        return self.bots.count(None) == 1

    @property
    def is_won(self) -> bool:
        """By this browser's player. A shared win is a win."""
        return self.own_seat in self.winners

    @property
    def outcome(self) -> str:
        """A short name for a finished game, which is the same on every device, whatever its id there."""
        ending = [self.bots, self.moves, self.scores, self.winners, self.resigned, self.hinted]
        return f"{self.deal}:{zlib.crc32(json.dumps(ending).encode()):08x}"

    def ended_with(self, other: "Save") -> Self:
        """Two accounts of one game: it ended when and where the earlier one says."""
        ended = [save for save in (self, other) if save.is_over]
        first = min(ended, key=lambda save: (save.updated, save.zone is None, save.zone), default=self)
        return self._replace(
            updated=first.updated, zone=first.zone, device=first.device, by_deletion=first.by_deletion
        )

    @property
    def has_sequel(self) -> bool:
        """Whether its series has another game after it."""
        return bool(self.series and self.series.goes_on and not self.resigned)


_ALWAYS = [key for key in Save._fields[1:] if key not in Save._field_defaults]


def this_device(store: Store) -> str:
    """A random name for this browser profile."""
    if not (name := store.get(DEVICE)):
        store.set(DEVICE, name := new_id())
    return name


def device_so_far(store: Store) -> str:
    """The same, for a browser that is only looking, and need not store a name for that."""
    return store.get(DEVICE) or "unnamed"


def day_at(info: TableInfo) -> str:
    return info.day if info.kind == "daily" and is_date(info.day) else ""


def keep(store: Store, save: Save) -> None:
    """A game that is over keeps the time of its end, however often it is saved again."""
    old = load(store, save.id) if save.is_over else None
    if old and (old.deal, old.moves, old.scores) == (save.deal, save.moves, save.scores):
        save = save.ended_with(old)
    write = store.file if save.is_over else store.set
    write(PREFIX + save.id, as_text(save.to_json()))
    if save.moves >= WORTH_KEEPING:
        store.ask_to_persist()


def load(store: Store, game_id: str) -> Save | None:
    return Save.parse(game_id, store.get_object(PREFIX + game_id))


def parse_all(entries: Mapping[str, str]) -> list[Save]:
    """Those of the games' entries that are not damaged."""
    found = (Save.parse(key.removeprefix(PREFIX), parse_object(text)) for key, text in entries.items())
    return [save for save in found if save]


def on_deal(store: Store, deal: str) -> list[Save]:
    """The running games on a deal, and the finished ones that are at hand."""
    likely = {key: text for key, text in store.items(PREFIX).items() if deal in text}
    return [save for save in parse_all(likely) if save.deal == deal]


def is_taken(store: Store, game_id: str) -> bool:
    """Whether anything is stored under an id, be it damaged."""
    return store.get(PREFIX + game_id) is not None


def is_time(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and not isinstance(value, bool) and 0 <= value < LAST_SECOND


def moment_after(earlier: float) -> float:
    """Now, or just after an earlier change if the clock has been set back."""
    return round(max(time.time(), earlier + 0.001), 3)


def sound_zone(value: object) -> int | None:
    return value if type(value) is int and abs(value) <= MAX_ZONE else None


def _is_sound(save: Save) -> bool:
    if not (_all(save.players, str) and _all(save.scores, int) and _all(save.winners, int)):
        return False
    seats = range(len(save.players))
    return (
        _all([save.link, save.game, save.kind], str)
        and save.game in GAMES
        and type(save.bots) is list
        and 2 <= len(seats) == len(save.bots) == len(save.scores) <= 4
        and all(level in _LEVELS for level in save.bots)
        and all(seat is None or (type(seat) is int and seat in seats) for seat in (save.seat, save.to_move))
        and bool(save.winners)
        and all(seat in seats for seat in save.winners)
        and all(map(is_score, save.scores))
        and type(save.moves) is int
        and is_time(save.updated)
    )


def _all(values: object, kind: type) -> bool:
    return type(values) is list and set(map(type, values)) <= {kind}
