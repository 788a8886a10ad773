"""What the learned bots of the tile game and the dice game share: looking further while it matters."""

from abc import ABC, abstractmethod
from random import Random
from typing import NamedTuple

from keltis_core.bots import MoveValue
from keltis_core.bots.effort import Effort
from keltis_core.bots.value import SURE, Worth, chance_of


class Plan(NamedTuple):
    """How a level searches. Gaps and blurs are winning chances in an even game."""

    evaluations: int = 0  # no deeper look is begun that would probably take the total past this
    close: float = 0.0  # only moves within this gap of the best get a deeper look
    blur: float = 0.0  # each move's worth is misjudged by up to this much


class OutOfTime(Exception):
    """The budget or the work allowed ended in the middle of a look ahead."""


def openness(worth: int) -> float:
    """1 in an even game, falling to 0 in a decided one: the scale of differences between moves."""
    chance = chance_of(worth)
    return 4 * chance * (1 - chance)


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

    def check_time(self) -> None:
        if self.effort.expired():
            raise OutOfTime

    def outlook(self) -> Worth:
        """The position's worth to each seat, if this turn is played well."""
        return max(self.worths(self.moves, 0), key=lambda worth: worth[self.seat])

    def looks(self, plan: Plan) -> list[dict[str, int]]:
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

    def choose(self, plan: Plan, chance: Random) -> str:
        worths = self.looks(plan)[-1]
        blur = plan.blur * SURE * openness(max(worths.values()))
        return max(worths, key=lambda move: worths[move] + blur * (2 * chance.random() - 1))

    def move_values(self, plan: Plan, noise: float) -> list[MoveValue]:
        """`noise` is the standard error of a gap between two moves in an even game."""
        worths: dict[str, int] = {}
        for look in self.looks(plan):
            # A move that got no deeper look keeps its gap to the best of those that did.
            shift = max(look.values()) - max(worths.values(), default=0)
            worths = {move: worth + shift for move, worth in worths.items()} | look
        best = max(worths.values())
        return [
            (move, chance_of(worth), noise * max(0.05, openness((worth + best) // 2)))
            for move, worth in worths.items()
        ]

    def _look(self, moves: list[str], depth: int) -> dict[str, int]:
        return {move: worth[self.seat] for move, worth in zip(moves, self.worths(moves, depth), strict=True)}
