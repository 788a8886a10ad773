"""The start screen's line for each table. It is stored beside the table, so a start reads no table."""

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from app.platform.storage import Store, parse_object
from app.play.game.people import names_of
from app.play.online.clock import is_short

PREFIX = "line:"
SHELVED = "shelved:"  # in the archive: a finished table, which has no line


class TableLine(NamedTuple):
    id: str
    state: str
    news: str  # what the player has yet to see or do, if anything
    is_pending: bool
    is_settled: bool
    updated: float
    deadline: float  # of the turn that the game waits for; 0 for none
    limit: int = 0
    game: str = ""
    players: Sequence[str] = ()
    colours: Sequence[int] = ()
    other_seats: Sequence[int] = ()  # of those who have come, or for whom a seat is kept
    people: Sequence[str] = ()  # by seat: a friend's id, or ""

    @property
    def time_left(self) -> float | None:
        """The seconds for the present turn, once they are few."""
        left = self.deadline - time.time()
        return left if self.deadline and is_short(left, self.limit) else None

    @property
    def is_urgent(self) -> bool:
        return bool(self.news or self.is_pending) or self.time_left is not None

    @property
    def address(self) -> str:
        return f"/table/{self.id}"

    @property
    def others(self) -> list[str]:
        names = names_of(self.players, self.colours)
        return [names[seat] for seat in self.other_seats]

    @property
    def is_listed(self) -> bool:
        is_pending = self.is_pending and self.state != "left"
        return bool(self.game and (self.news or is_pending or self.state in ("waiting", "theirs")))


def read_all(store: Store) -> list[TableLine]:
    stored = map(parse_object, store.local_items(PREFIX).values())
    return [TableLine(**line) for line in stored if tuple(line) == TableLine._fields]


def in_order(lines: Iterable[TableLine]) -> list[TableLine]:
    """Those with news come first, and then the latest."""
    return sorted(lines, key=lambda line: (not line.news, not line.is_urgent, -line.updated))
