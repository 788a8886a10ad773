"""The coach's reports on a finished game: worked out in the worker piece by piece, and stored."""

import time
from collections.abc import Sequence
from functools import lru_cache

from app.platform.host import Host
from app.platform.storage import Store
from app.play.coach.positions import analysis_key, bare_link
from keltis_core import Game, from_link
from keltis_core.bots import BOTS_VERSION
from keltis_core.coach.review import Report, Review, Turn, assess, restored, summarise, turn_numbers, turns

MAX_STORED = 30  # games; an older one is analysed again when it is opened
PIECE = 0.1  # seconds of work, after which the worker is free for a more urgent question
SHOWN_EVERY = 0.6  # seconds


class Analysis:
    def __init__(self, store: Store, game: Game) -> None:
        self.game, self._store, self._link = game, store, bare_link(game)
        self.turn_of = turn_numbers(game.history)  # by move
        self.turns = max(self.turn_of, default=0)
        self._key = analysis_key(game.record())
        self._reports = self._load()
        self.review = summarise(self._reports, game)  # it may lag behind the reports
        self.is_whole = len(self._reports) == self.turns
        self._shown_at = -SHOWN_EVERY

    @property
    def turns_done(self) -> int:
        return self.turns if self.is_whole else max(0, len(self.review.numbers) - 1)

    async def go_on(self, host: Host) -> bool:
        """Do the next piece. Returns whether `review` has grown."""
        done = len(self._reports)
        self._reports += await host.think(assess_on, self._link, done, PIECE, brief=(self._link, done, 0))
        is_last = len(self._reports) == self.turns
        if not is_last and time.monotonic() < self._shown_at + SHOWN_EVERY:
            return False
        self.review = await host.think(review_of, self._link, self._reports)
        self.is_whole, self._shown_at = is_last, time.monotonic()
        self._save()
        return True

    def _load(self) -> list[Report]:
        stored = self._store.get_object(self._key)
        if stored.get("bots") != BOTS_VERSION or type(listed := stored.get("reports")) is not list:
            return []
        reports = [report for item in listed[: self.turns] if (report := restored(item, self.game))]
        starts = [self.turn_of.index(turn) for turn in range(1, len(reports) + 1)]
        return reports if [min(report.moments) for report in reports] == starts else []

    def _save(self) -> None:
        if self._store.get(self._key) is None:
            for key in self._store.spare_keys()[::-1][MAX_STORED - 1 :]:
                self._store.remove(key)
        reports = [report.stored() for report in self._reports]
        self._store.set_object(self._key, {"bots": BOTS_VERSION, "at": int(time.time()), "reports": reports})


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
