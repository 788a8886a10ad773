"""What all results add up to. Filing keeps it, so that no screen reads the history."""

import json
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Self

from app.platform.storage import Store, as_text, parse_object
from app.play.game.standing import Judged
from app.play.library.rating import PlayerRating, offered_after
from app.play.library.statistics import Statistics
from app.play.library.streaks import Days
from keltis_core.bots.ladder import RATINGS

KEY = "summary"
VERSION = 2  # raise it when a summary is added up in another way; one of another version is made anew
_METHOD = f"{VERSION} {zlib.crc32(json.dumps(RATINGS).encode()):08x}"


@dataclass
class Summary:
    revision: int = 0  # it rises whenever the archive is written
    latest: float = 0.0  # when the last of its results ended
    played: list[str] = field(default_factory=list)  # the games that have a result, the latest last
    days: Days = field(default_factory=Days)
    # By game:
    statistics: dict[str, Statistics] = field(default_factory=dict)
    ratings: dict[str, PlayerRating] = field(default_factory=dict)
    last_rated: dict[str, str] = field(default_factory=dict)  # that result's `outcome`
    ratings_before: dict[str, PlayerRating] = field(default_factory=dict)  # that result
    offered: dict[str, str] = field(default_factory=dict)  # the opponent whom the last result offered

    @classmethod
    def of(cls, store: Store) -> Self:
        return cls.parse(store.get(KEY) or "") or cls()

    @classmethod
    def parse(cls, text: str) -> Self | None:
        stored = parse_object(text)
        if stored.pop("method", None) != _METHOD:
            return None
        stored["days"] = Days(**stored["days"])
        stored["statistics"] = {game: Statistics.parse(each) for game, each in stored["statistics"].items()}
        for name in ("ratings", "ratings_before"):
            stored[name] = _ratings(stored[name])
        return cls(**stored)

    def text(self) -> str:
        statistics = {game: vars(each) for game, each in self.statistics.items()}
        return as_text(vars(self) | {"days": vars(self.days), "statistics": statistics, "method": _METHOD})

    def rating(self, game: str) -> PlayerRating | None:
        """None in a game whose opponents were never measured."""
        return self.ratings.get(game) or (PlayerRating.first(game) if game in RATINGS else None)

    def suggested(self, game: str) -> str:
        """The opponent to play next, or ""."""
        rating = self.rating(game)
        return self.offered.get(game) or (rating.even_opponent if rating else "")

    def add(self, results: Iterable[Judged]) -> None:
        """Results that ended after all that it holds, the earliest first."""
        for judged in results:
            result = judged.result
            self.latest = result.updated
            self.played = [*(game for game in self.played if game != result.game), result.game]
            if judged.standing.counts:
                self.statistics.setdefault(result.game, Statistics()).add(judged)
            if result.day:
                self.days.add(judged)
            if judged.standing.reason == "rated":
                self._rate(judged)

    def _rate(self, judged: Judged) -> None:
        result, game = judged.result, judged.result.game
        before = self.ratings.get(game) or PlayerRating.first(game)
        self.ratings[game] = before.after(result, judged.standing.had_help)
        self.ratings_before[game], self.last_rated[game] = before, result.outcome
        if not result.kind and not result.series:
            self.offered[game] = offered_after(result, self.ratings[game])


def _ratings(stored: dict[str, list[Any]]) -> dict[str, PlayerRating]:
    return {
        game: PlayerRating(game, value, deviation, games, tuple(beaten))
        for game, (_game, value, deviation, games, beaten) in stored.items()
    }
