"""The layers of the card game's network."""

from keltis_core.boards.board import Board
from keltis_core.bots.card_game.features import ClockTables, ColourTables, HandTables
from keltis_core.bots.common import unit_of
from keltis_core.bots.lanes import Lanes
from keltis_core.bots.weights import Weights, lookup, matrix

OWN, RIVAL, FIRST, SECOND, OUTPUTS = Lanes(48), Lanes(16), Lanes(48), Lanes(32), Lanes(4)

USUAL_POINTS = 84  # at stake in five rows and the wishing stones of the built-in board
LONGEST = 64  # no row grows longer, even with all that is held and hoped for


class CardGameWeights(Weights):
    own = lookup(ColourTables, OWN)
    own_clock = lookup(ClockTables, OWN)
    rival = lookup(ColourTables, RIVAL)
    rival_clock = lookup(ClockTables, RIVAL)
    first_hand = lookup(HandTables, FIRST)
    first_clock = lookup(ClockTables, FIRST)
    first_from_own = matrix(OWN.width, FIRST)
    first_from_rivals = matrix(RIVAL.width, FIRST)
    second_from_first = matrix(FIRST.width, SECOND)
    out_from_first = matrix(FIRST.width, OUTPUTS)
    out_from_second = matrix(SECOND.width, OUTPUTS)


class Points:
    """A board's tables, scaled to the size of the built-in board's."""

    def __init__(self, board: Board) -> None:
        self.unit = unit_of(board, 5, USUAL_POINTS)
        self.rows = tuple(round(board.row_value(length) / self.unit) for length in range(LONGEST))
        self.stones = tuple(round(board.stone_value(count) / self.unit) for count in range(LONGEST))
        self.grey = round(1 / self.unit)
