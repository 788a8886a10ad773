"""The coach's reports on a finished game: worked out in the worker piece by piece, and stored."""

import time
from collections.abc import Sequence
from functools import lru_cache

from app.platform.host import Host
from app.platform.storage import Store, as_text
from app.play.coach.positions import analysis_key, bare_link
from keltis_core import Game, from_link
from keltis_core.bots import BOTS_VERSION
from keltis_core.coach.review import (
    REVIEW_VERSION,
    Point,
    Report,
    Review,
    Swing,
    Turn,
    Verdict,
    assess,
    restored,
    summarise,
    turn_numbers,
    turns,
)

PIECE = 0.1  # seconds of work, after which the worker is free for a more urgent question
SHOWN_EVERY = 0.6  # seconds


class Analysis:
    def __init__(self, store: Store, game: Game) -> None:
        """What is stored of it must have been fetched: see `analysis_key`."""
        self.game, self._store, self._link = game, store, bare_link(game)
        self.turn_of = turn_numbers(game.history)  # by move
        self.turns = max(self.turn_of, default=0)
        self.starts = [self.turn_of.index(turn + 1) for turn in range(self.turns)]  # the moves before each
        winners, self.is_resigned = game.winners(), bool(game.forfeited)
        self.result = [(seat in winners) / max(1, len(winners)) for seat in range(len(game.players))]
        self._key = analysis_key(game.record())
        self._reports = self._load()
        self.review = summarise(self._reports, game)  # it may lag behind the reports
        self.is_whole = len(self._reports) == self.turns
        self.turns_done = len(self._reports)  # of `review`
        self._shown_at = -SHOWN_EVERY

    def end(self, seat: int) -> Point:
        """The last point of a seat's line: its share of the win."""
        return Point(len(self.turn_of), self.result[seat])

    def turn_at(self, event: Point | Swing | Verdict) -> int:
        """A card is drawn at a turn's end; all else has a move of its turn after it."""
        is_draw = isinstance(event, Swing) and event.kind == "drew"
        return self.turn_of[min(event.number - is_draw, len(self.turn_of) - 1)]

    async def go_on(self, host: Host) -> bool:
        """Do the next piece. Returns whether `review` has grown."""
        done = len(self._reports)
        self._reports += await host.think(assess_on, self._link, done, PIECE, brief=(self._link, done, 0))
        is_last = len(self._reports) == self.turns
        if not is_last and time.monotonic() < self._shown_at + SHOWN_EVERY:
            return False
        self.review = await host.think(review_of, self._link, self._reports)
        self.is_whole, self.turns_done, self._shown_at = is_last, len(self._reports), time.monotonic()
        self._save()
        return True

    def _load(self) -> list[Report]:
        stored = self._store.get_object(self._key)
        is_current = (stored.get("bots"), stored.get("review")) == (BOTS_VERSION, REVIEW_VERSION)
        if not is_current or type(listed := stored.get("reports")) is not list:
            return []
        reports = [report for item in listed[: self.turns] if (report := restored(item, self.game))]
        return reports if [report.number for report in reports] == self.starts[: len(reports)] else []

    def _save(self) -> None:
        reports = [report.stored() for report in self._reports]
        made_by = {"bots": BOTS_VERSION, "review": REVIEW_VERSION}
        self._store.file(self._key, as_text(made_by | {"at": int(time.time()), "reports": reports}))


# In the worker


@lru_cache(maxsize=1)
def _replayed(link: str) -> tuple[Game, list[Turn]]:
    game = from_link(link)
    return game, list(turns(game))


def assess_on(link: str, done: int, seconds: float) -> list[Report]:
    """The reports on the next turns: at least one, and more while there is time."""
    reports, end = [], time.monotonic() + seconds
    for turn in _replayed(link)[1][done:]:
        reports.append(assess(turn))
        if time.monotonic() >= end:
            break
    return reports


def review_of(link: str, reports: Sequence[Report]) -> Review:
    return summarise(reports, _replayed(link)[0])
