"""The value network of the tile game and the dice game: every seat's winning chance from open features.

One small layer looks at each colour of each seat. Their outputs and the seat's own features add up to a
vector, half for that seat and half for everybody. From it come the points that the seat can still expect
and how sure the outcome is. Features describe the board and never name a field, so any board will do.
"""

from collections.abc import Iterable, Sequence
from math import exp
from typing import Any

from keltis_core.boards.board import Board
from keltis_core.bots.lanes import ONE, Lanes
from keltis_core.bots.weights import Rows, Weights, matrix
from keltis_core.rules.tableau import Tableau

WIDTH = 48
POINTS = 10
SHARPNESS = 0.2
MAX_SEATS = 4

# The seat features that both games have; a game's own come after them.
ORDER, SCORE, STONES, STONE_GAINS, COMMON_INPUTS = 0, 12, 13, 23, 27

# A position's worth to each seat, as whole numbers so that every Python adds and compares them alike.
Worth = tuple[int, ...]
Features = Iterable[tuple[int, float]]

SURE = 1 << 24  # a sure win is worth this much more than a sure loss
FLOOR = SURE // 500  # the worth of a sure loss
LEAD = SURE // 50_000  # for each point of lead, so that a decided game is still played well
DOUBT = 0.002  # no running game is quite decided, so a bot that can win now does

HALF, WHOLE = Lanes(WIDTH), Lanes(2 * WIDTH)


def chance_of(worth: float) -> float:
    return min(1.0, max(0.0, (worth - FLOOR) / SURE))


def _worth(chances: Sequence[float], points: Sequence[float]) -> Worth:
    ends = max(points) + min(points)
    return tuple(
        [
            int(chance * SURE + max(0.0, FLOOR + LEAD * (2 * own - ends)))
            for chance, own in zip(chances, points, strict=True)
        ]
    )


def result(tableau: Tableau[Any], unit: float) -> Worth:
    """The worth of a finished game."""
    return _worth(tableau.win_shares(), [score / unit for score in tableau.scores()])


def order_feature(seats: int, waits: int) -> tuple[int, float]:
    """For a seat that has `waits` other seats' turns before its own."""
    return ORDER + (seats - 2) * MAX_SEATS + waits, 1


def standing_features(board: Board, unit: float, score: int, stones: int) -> Features:
    yield SCORE, score / unit / (2 * POINTS)
    yield STONES + min(stones, 9), 1
    for place, more in enumerate((1, 2, 3, 5)):
        yield (
            STONE_GAINS + place,
            (board.stone_value(stones + more) - board.stone_value(stones)) / unit / POINTS,
        )


def _sum_rows(rows: Sequence[int], features: Features) -> int:
    return sum([rows[index] * round(value * ONE) for index, value in features if value])


class ValueWeights(Weights):
    """Each game adds `part` and `seat`, with a row for each of its features."""

    part: Rows
    seat: Rows
    seat_from_parts = matrix(WIDTH, WHOLE)
    out = matrix(2, HALF)  # the points still to come, and how sure the outcome is


class ValueNetwork:
    def __init__(self, weights: ValueWeights) -> None:
        self._part_rows, self._mix_rows, self._seat_rows = weights.part, weights.seat_from_parts, weights.seat
        self._to_come, self._sureness = (HALF.column(HALF.unpack(row)) for row in weights.out)

    def part(self, features: Features) -> int:
        """What one colour adds to its seat's vector."""
        hidden = HALF.unpack(HALF.relu(_sum_rows(self._part_rows, features)))
        return sum([row * active for row, active in zip(self._mix_rows, hidden, strict=True) if active])

    def seat(self, features: Features) -> int:
        """What features of the seat itself add to its vector."""
        return _sum_rows(self._seat_rows, features)

    def worth(self, vectors: Sequence[int], scores: Sequence[float]) -> Worth:
        """From each seat's vector and its score in units."""
        seats, shared = len(vectors), (sum(vectors) >> HALF.bits - 1) + 1 >> 1
        hidden = [HALF.relu(vector + shared) for vector in vectors]
        expected = [
            score + HALF.dot(active, self._to_come) * (POINTS / ONE**2)
            for score, active in zip(scores, hidden, strict=True)
        ]
        sureness = HALF.dot(sum(hidden), self._sureness) / (seats * ONE**2)
        sharpness, best = SHARPNESS * exp(max(-3.0, min(sureness, 3.0))), max(expected)
        odds = [int(SURE * exp(sharpness * (points - best))) for points in expected]
        scale = (1 - DOUBT) / sum(odds)
        return _worth([odd * scale + DOUBT / seats for odd in odds], expected)
