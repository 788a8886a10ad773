"""What the bots of all games share in play."""

from collections.abc import Callable, Mapping
from random import Random
from typing import Any, Generic, TypeVar

from keltis_core.boards.board import Board

KEPT_BOARDS = 4

Choice = TypeVar("Choice")
Survey = TypeVar("Survey")


def unit_of(board: Board, pieces: int, usual: int, bonus: int = 0) -> float:
    """How many of a board's points weigh as much as one point on a board with `usual` points at stake.

    `pieces` of a player score by the rows' table.
    """
    rows, stones = (max(0, *table) - min(0, *table) for table in (board.rows, board.stones))
    return max(1, pieces * rows + stones + bonus) / usual


def blurred_best(worths: Mapping[Choice, float], blur: float, chance: Random) -> Choice:
    """The best choice, if each one's worth is misjudged by up to `blur`."""
    return max(worths, key=lambda choice: worths[choice] + blur * (2 * chance.random() - 1))


def keeping_odds(chance: float, best: float, better_known: float) -> float:
    """A move that got no deeper look keeps its odds against the best, whose chance is now better known."""
    own, before, after = ((each + 1e-6) / (1 - each + 1e-6) for each in (chance, best, better_known))
    return 1 - 1 / (1 + own * after / before) if chance else 0.0


class ByBoard(Generic[Survey]):
    """Keeps what was worked out for the last few boards, which cannot all be hashed."""

    def __init__(self, survey: Callable[[Any], Survey]) -> None:
        self._survey = survey
        self._kept: list[tuple[Board, Survey]] = []

    def __call__(self, board: Board) -> Survey:
        for other, found in self._kept:
            if other is board or other == board:
                return found
        self._kept = [(board, self._survey(board)), *self._kept[: KEPT_BOARDS - 1]]
        return self._kept[0][1]
