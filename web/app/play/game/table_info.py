"""What the page knows of a game and the rules do not: the record's `table` object."""

import os
import re
from dataclasses import dataclass, fields, replace
from typing import Any, Literal, NamedTuple, Self, get_args

from app.play.game import migrations
from app.play.game.modes import MODES, Mode
from app.play.game.series import Series, is_score
from keltis_core import Game
from keltis_core.bots import BOTS_VERSION
from keltis_core.bots.ladder import RUNGS
from keltis_core.checks import MAX_NAME
from keltis_core.record import MAX_PLAYERS, seats_under

_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
_ID_LENGTH = 10

Note = Literal["hinted", "peeked", "resigned", "timed_out", "cheated", "replaced"]
NOTES: tuple[Note, ...] = get_args(Note)
"""The only keys of `table` that change during a game. Each lists seats, and only ever grows."""


class ScoreToBeat(NamedTuple):
    """The score that a challenge asks to beat."""

    name: str
    score: int
    other_bots: bool = False  # it was made against other bots than the table's

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "score": self.score} | ({"other_bots": True} if self.other_bots else {})


def new_id(source: bytes = b"") -> str:
    """A random id, or the one that these bytes give."""
    letters = (source or os.urandom(_ID_LENGTH))[:_ID_LENGTH]
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in letters)


@dataclass(frozen=True)
class TableInfo:
    bots: tuple[str | None, ...]  # by seat: a rung of the ladder, or None for a person
    id: str = ""
    kind: str = ""  # a key of MODES
    practice: bool = False
    taken_over: bool = False  # it is practice because it began in the middle of another game
    day: str = ""  # of a daily deal
    bots_version: int = 0  # of the bots that the game began against
    attempt: int = 0  # from 2, if this browser knew of an earlier game on the deal
    beat: ScoreToBeat | None = None
    series: Series | None = None
    colours: tuple[int, ...] = ()  # by seat: which figures are that player's; see `figures`
    hints: bool | None = None  # the table's rule; None leaves it to the mode
    counting: bool = True  # the table's rule on the list of cards not yet seen
    hinted: tuple[int, ...] = ()  # the seats that asked for a hint
    peeked: tuple[int, ...] = ()  # the seats that somebody changed to, and so saw the hand of
    resigned: tuple[int, ...] = ()  # any seat in this or the next two ends the game
    timed_out: tuple[int, ...] = ()
    cheated: tuple[int, ...] = ()
    replaced: tuple[int, ...] = ()  # the people whose seats a bot plays on; they cannot win
    unopened: bool = False  # friends' deal was never opened, so the cards that nobody played are stand-ins

    @classmethod
    def of(cls, record: dict[str, Any]) -> Self:
        """Read a record's `table`. Anyone may have written it, so what does not fit is ignored."""
        table, seats = migrations.table(record.get("table", {})), len(record["players"])
        bots = [level if level in RUNGS else None for level in _typed(table, "bots", list)]
        beat = _typed(table, "beat", dict)
        mark = ScoreToBeat(_typed(beat, "name", str)[:MAX_NAME], beat.get("score"), "other_bots" in beat)
        return cls(
            bots=tuple(bots) if len(bots) == seats else (None,) * seats,
            id=table["id"] if re.fullmatch(r"[\w-]{1,64}", _typed(table, "id", str), re.ASCII) else "",
            kind=kind if (kind := _typed(table, "kind", str)) in MODES else "",
            practice=table.get("practice") is True,
            taken_over=table.get("taken_over") is True,
            day=_typed(table, "day", str)[:10],
            bots_version=_typed(table, "bots_version", int),
            attempt=attempt if 1 < (attempt := _typed(table, "attempt", int)) < 10_000 else 0,
            beat=mark if is_score(mark.score) else None,
            series=Series.of(table, seats),
            colours=sound_colours(table.get("colours"), seats),
            hints=table["hints"] if type(table.get("hints")) is bool else None,
            counting=table.get("counting") is not False,
            hinted=seats_under(record, "hinted"),
            peeked=seats_under(record, "peeked"),
            resigned=seats_under(record, "resigned"),
            timed_out=seats_under(record, "timed_out"),
            cheated=seats_under(record, "cheated"),
            unopened=table.get("unopened") is True,
            replaced=seats_under(record, "replaced"),
        )

    def to_json(self) -> dict[str, Any]:
        """Only what differs from the defaults, so that links stay short."""
        table = {
            "id": self.id,
            "bots": list(self.bots) if any(self.bots) else None,
            "kind": self.kind,
            "practice": self.practice,
            "taken_over": self.taken_over,
            "day": self.day,
            "bots_version": self.bots_version,
            "attempt": self.attempt,
            "beat": self.beat and self.beat.to_json(),
            "series": self.series and self.series.to_json(),
            "colours": list(self.colours) if self.colours != tuple(range(len(self.bots))) else None,
            "hinted": list(self.hinted),
            "peeked": list(self.peeked),
            "resigned": list(self.resigned),
            "timed_out": list(self.timed_out),
            "cheated": list(self.cheated),
            "unopened": self.unopened,
            "replaced": list(self.replaced),
        }
        rules = ({} if self.hints is None else {"hints": self.hints}) | (
            {} if self.counting else {"counting": False}
        )
        return {key: value for key, value in table.items() if value} | rules

    @property
    def mode(self) -> Mode:
        return MODES[self.kind]

    @property
    def forfeited(self) -> tuple[int, ...]:
        return self.resigned + self.timed_out + self.cheated

    @property
    def allows_hints(self) -> bool:
        return self.mode.has_hints if self.hints is None else self.hints

    @property
    def has_other_bots(self) -> bool:
        """Whether the game began against other bots than today's."""
        return self.bots_version != BOTS_VERSION

    def stamped(self) -> Self:
        """For a game that begins now. Between devices there may be several versions, so it names none."""
        if not any(self.bots) or self.mode.is_apart:
            return self
        beat = self.beat._replace(other_bots=True) if self.beat and self.has_other_bots else self.beat
        return replace(self, bots_version=BOTS_VERSION, beat=beat)

    @property
    def people(self) -> list[int]:
        return [seat for seat, level in enumerate(self.bots) if not level]

    @property
    def is_solo(self) -> bool:
        """Whether one person plays the computer in earnest."""
        return len(self.people) == 1 and not self.practice

    @property
    def figures(self) -> tuple[int, ...]:
        """Each seat's colour."""
        return self.colours or tuple(range(len(self.bots)))


def with_info(record: dict[str, Any], info: TableInfo) -> Game:
    """The record's game at another table. What others keep in `table` stays."""
    ours = {field.name for field in fields(TableInfo)}
    table = migrations.table(record.get("table", {}))
    theirs = {key: value for key, value in table.items() if key not in ours}
    return Game.from_record(record | {"table": theirs | info.to_json() or None})


def with_note(record: dict[str, Any], note: Note, *seats: int) -> dict[str, Any]:
    """The record with more seats under a note, and all else as it was."""
    if not (new := set(seats) - set(seats_under(record, note))):
        return record
    return record | {"table": record.get("table", {}) | {note: sorted({*seats_under(record, note), *new})}}


def sound_colours(colours: object, seats: int) -> tuple[int, ...]:
    """A colour of its own for each seat, or else nothing."""
    if type(colours) is not list or len(colours) != seats:
        return ()
    different = {colour for colour in colours if type(colour) is int and 0 <= colour < MAX_PLAYERS}
    return tuple(colours) if len(different) == seats else ()


def _typed(table: dict[str, Any], key: str, kind: type) -> Any:
    value = table.get(key)
    return value if type(value) is kind else kind()
