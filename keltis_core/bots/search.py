"""What the learned bots of the tile game and the dice game share: looking further while it matters."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from math import inf
from operator import itemgetter
from random import Random
from typing import NamedTuple

from keltis_core.bots import DEEP, Rating
from keltis_core.bots.common import blurred_best, keeping_odds
from keltis_core.bots.effort import Effort, OutOfTime
from keltis_core.bots.value import SURE, Worth, chance_of


class SearchSettings(NamedTuple):
    """How a level searches. Gaps and blurs are winning chances in an even game."""

    evaluations: int = 0  # no deeper look is begun that would probably take the total past this
    close: float = 0.0  # only moves within this gap of the best get a deeper look
    blur: float = 0.0  # each move's worth is misjudged by up to this much


def openness(worth: int) -> float:
    """1 in an even game, falling to 0 in a decided one: the scale of differences between moves."""
    chance = chance_of(worth)
    return 4 * chance * (1 - chance)


def _ranked(worths: dict[str, int]) -> list[Rating]:
    return [Rating(move, chance_of(worths[move])) for move in sorted(worths, key=lambda move: -worths[move])]


class Search(ABC):
    """Expectimax from one decision, in which every seat does what is best for itself."""

    def __init__(self, seat: int, moves: list[str], effort: Effort) -> None:
        self.seat = seat
        self.moves = moves
        self.effort = effort
        self.evaluations = 0

    @abstractmethod
    def worths(self, moves: list[str], depth: int) -> list[Worth]:
        """What each move is worth, looking `depth` whole turns past the present one."""

    @abstractmethod
    def cost(self, moves: list[str], depth: int) -> float:
        """About how many evaluations `worths` would take; infinite if it would find nothing new."""

    def chance(self, seat: int, moves: Sequence[str] = ()) -> float:
        """Any seat's chance if this turn is played well, and begins with one of the moves."""
        return chance_of(max(self.worths(list(moves) or self.moves, 0), key=itemgetter(self.seat))[seat])

    def looks(self, plan: SearchSettings) -> list[dict[str, int]]:
        """The mover's worth of all moves, then of ever fewer, each time one turn deeper."""
        looks = [self._look(self.moves, 0)]
        while True:
            best = max(looks[-1].values())
            least = best - plan.close * SURE * openness(best)
            moves = [move for move, worth in looks[-1].items() if worth >= least]
            if len(moves) == 1 or self.evaluations + self.cost(moves, len(looks)) > plan.evaluations:
                return looks
            try:
                looks.append(self._look(moves, len(looks)))
            except OutOfTime:
                return looks

    def choose(self, plan: SearchSettings, chance: Random) -> str:
        worths = self.looks(plan)[-1]
        return blurred_best(worths, plan.blur * SURE * openness(max(worths.values())), chance)

    def ratings(self, plan: SearchSettings, legal: Sequence[str]) -> list[Rating]:
        """Best first, and the first is what `choose` gives without blur."""
        first, *deeper = self.looks(plan)
        shunned = [move for move in legal if move not in first]
        ranked = _ranked(first)
        ranked += _ranked(self._look(shunned, 0)) if shunned else []
        for look in map(_ranked, deeper):
            looked = {rating.move for rating in look}
            ranked = look + [
                Rating(move, keeping_odds(chance, ranked[0].chance, look[0].chance))
                for move, chance, _ in ranked
                if move not in looked
            ]
        capped = [Rating(move, min(chance, ranked[0].chance)) for move, chance, _ in ranked]
        return sorted(capped, key=lambda rating: -rating.chance)

    def second_opinion(self, plan: SearchSettings, moves: Sequence[str]) -> list[float]:
        self.moves = list(moves)
        looks = self.looks(SearchSettings(DEEP * plan.evaluations, close=inf))
        return [chance_of(worth) for worth in looks[-1].values()] if len(looks) > 1 else []

    def _look(self, moves: list[str], depth: int) -> dict[str, int]:
        return {move: worth[self.seat] for move, worth in zip(moves, self.worths(moves, depth), strict=True)}
