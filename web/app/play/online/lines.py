"""The start screen's line for each table. It is stored beside the table, so a start reads no table."""

import time
from typing import NamedTuple

from app.platform.storage import Store, parse_object
from app.play.game.people import names_of

PREFIX = "line:"
MAX_WAIT = 14 * 24 * 3600  # seconds after which a table that nobody fills is no longer listed


class TableLine(NamedTuple):
    id: str
    state: str
    news: str  # what the player has yet to see or do, if anything
    is_pending: bool
    updated: float
    game: str
    players: list[str]
    colours: list[int]
    other_seats: list[int]  # of those who have come

    @property
    def address(self) -> str:
        return f"/table/{self.id}"

    @property
    def others(self) -> list[str]:
        names = names_of(self.players, self.colours)
        return [names[seat] for seat in self.other_seats]

    @property
    def is_listed(self) -> bool:
        is_waiting = self.state == "waiting" and time.time() - self.updated < MAX_WAIT
        return bool(self.game and (self.news or is_waiting or self.is_pending or self.state == "theirs"))


def read_all(store: Store) -> list[TableLine]:
    stored = map(parse_object, store.local_items(PREFIX).values())
    return [TableLine(**line) for line in stored if tuple(line) == TableLine._fields]


def listed(store: Store) -> list[TableLine]:
    """Those with news come first, and then the latest."""
    lines = [line for line in read_all(store) if line.is_listed]
    return sorted(lines, key=lambda line: (not line.news, not line.is_pending, -line.updated))
