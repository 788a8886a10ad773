"""The coach's reports on a finished game: worked out in the worker piece by piece, and stored."""

import time
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import Any

from app.platform.host import Host
from app.platform.storage import Store, as_text
from app.play.coach.positions import analysis_key, bare_link
from keltis_core import Game, from_link
from keltis_core.bots import BOTS_VERSION
from keltis_core.coach.ledger import Cause, Ledger, ledger_of
from keltis_core.coach.review import (
    REVIEW_VERSION,
    Point,
    Report,
    Review,
    Swing,
    Turn,
    assess,
    restored,
    summarise,
    turn_numbers,
    turn_spans,
    turns,
)
from keltis_core.view import View

PIECE = 0.1  # seconds of work, after which the worker is free for a more urgent question
SHOWN_EVERY = 0.6  # seconds


class Analysis:
    def __init__(self, store: Store, game: Game) -> None:
        """What is stored of it must have been fetched: see `analysis_key`."""
        self.game, self._store, self._link = game, store, bare_link(game)
        self.turn_of = turn_numbers(game.history)  # by move
        self.turns = max(self.turn_of, default=0)
        self.spans = turn_spans(game.history)
        self.starts = [span.start for span in self.spans]  # the moves before each turn
        winners, self.is_resigned = game.winners(), bool(game.forfeited)
        self.result = [(seat in winners) / max(1, len(winners)) for seat in range(len(game.players))]
        self._key = analysis_key(game.record())
        self._reports = self._load()
        self.review = summarise(self._reports, game)  # it may lag behind the reports
        self.is_whole = len(self._reports) == self.turns
        self.turns_done = len(self._reports)  # of `review`
        self._shown_at = -SHOWN_EVERY
        self._ledgers: dict[int, Ledger | None] = {}

    def end(self, seat: int) -> Point:
        """The last point of a seat's line: its share of the win."""
        return Point(len(self.turn_of), self.result[seat])

    def turn_at(self, cause: Cause) -> int:
        """A turn's first roll comes with the last move of the turn before."""
        number = cause.number
        if isinstance(cause, Swing) and self.game.history[number - 1].seat == cause.seat:
            number -= 1
        return self.turn_of[min(number, len(self.turn_of) - 1)]

    @cached_property
    def stops(self) -> list[int]:
        """The moves before each decision, before each turn that has none, and before the end."""
        history, found = self.game.history, list[int]()
        for span in self.spans:
            found += [number for number in span if not history[number].forced] or [span.start]
        return [*found, len(history)]

    def stop_for(self, cause: Cause) -> int:
        """Where it is seen best. That is always within its own turn."""
        span = self.spans[self.turn_at(cause) - 1]
        within = [stop for stop in self.stops if stop in span]
        return next((stop for stop in within if stop >= cause.number), within[-1])

    @cached_property
    def views(self) -> dict[int, View[Any]]:
        """By the moves played: the view of the seat that is to move."""
        replay, found = self.game.cut(0), {}
        for number, played in enumerate(self.game.history):
            found[number] = replay.view(played.seat)
            replay.play(played.move)
        return found

    def ledger(self, seat: int) -> Ledger | None:
        """None until the review is whole, and for a seat that never had a choice."""
        if self.is_whole and seat not in self._ledgers:
            self._ledgers[seat] = ledger_of(self.review, self.game, seat)
        return self._ledgers.get(seat)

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
