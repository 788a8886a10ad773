"""What the network sees of the dice game: for each piece, the kinds and values of the fields ahead."""

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.dice import DICE, KINDS, DiceBoard
from keltis_core.bots.common import unit_of
from keltis_core.bots.value import (
    COMMON_INPUTS,
    HALF,
    MAX_SEATS,
    POINTS,
    WHOLE,
    Features,
    ValueWeights,
    order_feature,
)
from keltis_core.bots.weights import matrix
from keltis_core.rules.dice import PIECES

SPECIAL = len(KINDS) - 1
FIELD, LOCKED, AHEAD, GAIN, BEYOND, TO_END, PART_INPUTS = 0, 10, 11, 71, 81, 117, 118
HOME, WAITING, MISSING, LAST_PIECE = (COMMON_INPUTS + offset for offset in (0, 4, 9, 33))
MAX_MISSING = 8

# For a path without a piece, when all four are on other paths.
LOCKED_FEATURES = ((LOCKED, 1),)


class DiceWeights(ValueWeights):
    part = matrix(PART_INPUTS, HALF)
    seat = matrix(LAST_PIECE + MAX_SEATS, WHOLE)


def piece_features(board: DiceBoard, unit: float, colour: int, here: int) -> Features:
    zone, scale = (here > 0) + (here >= board.first_goal_row), unit * POINTS
    yield FIELD + here, 1
    yield TO_END, (board.row_value(PATH_LENGTH) - board.row_value(here)) / scale
    for gap, there in enumerate(range(here + 1, PATH_LENGTH + 1)):
        kind = KINDS.index(board.paths[colour][there - 1])
        yield BEYOND + (there - 1) * SPECIAL + kind - 1, kind > 0
        if gap < DICE:
            yield AHEAD + (zone * DICE + gap) * SPECIAL + kind - 1, kind > 0
            yield GAIN + (here > 0) * DICE + gap, (board.row_value(there) - board.row_value(here)) / scale


def team_features(home: int, waiting: int) -> Features:
    """For a seat with so many pieces in the goal area, and so many not yet on the board."""
    return (HOME + home, 1), (WAITING + waiting, 1)


def race_features(seats: int, waits: int, missing: int, home: int) -> Features:
    """`missing` more pieces in the goal area would end the game."""
    yield order_feature(seats, waits)
    yield MISSING + (seats - 2) * MAX_MISSING + missing - 1, 1
    yield LAST_PIECE + waits, missing == 1 or home == PIECES - 1


def unit(board: DiceBoard) -> float:
    return unit_of(board, PIECES, usual=76)
