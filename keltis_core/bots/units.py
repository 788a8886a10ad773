"""A board's points in the built-in board's terms, so that one bot plays boards of any scale."""

from collections.abc import Sequence

from keltis_core.boards.dice import DiceBoard
from keltis_core.boards.tiles import TilesBoard


def _spread(table: Sequence[int]) -> int:
    return max(0, *table) - min(0, *table)


def unit(board: DiceBoard | TilesBoard) -> float:
    """How many of this board's points weigh as much as one point on the built-in board."""
    if isinstance(board, DiceBoard):
        return max(1, 4 * _spread(board.rows) + _spread(board.stones)) / 76
    bonus = sum(int(face) for face in board.faces.values() if face.startswith("+"))
    return max(1, 5 * _spread(board.rows) + _spread(board.stones) + bonus) / 104
