"""Random boards, so that a network learns to read a board instead of remembering one."""

from random import Random

from keltis_core import KeltisError
from keltis_core.boards import built_in
from keltis_core.record import parse_board
from keltis_tools.training.recipe import Data, Recipe

LOWEST, HIGHEST = -10, 20  # the bots scale wider tables down


def random_board(recipe: Recipe, chance: Random) -> Data:
    """A valid board with another layout and, more often than not, other tables."""
    while True:
        board = built_in(recipe.built_in[0])
        recipe.lay_out(board, chance)
        board |= {table: _altered(board[table], chance) for table in ("rows", "stones")}
        try:
            parse_board(recipe.game, board)
        except KeltisError:
            continue
        return board


def resized(table: list[int], chance: Random) -> list[int]:
    """Now and then one entry shorter or longer."""
    return chance.choices([table, table[:-1], [*table, table[-1] + 3]], [6, 1, 1])[0]


def _altered(table: list[int], chance: Random) -> list[int]:
    kind = chance.random()
    if kind < 0.35:
        return table
    if kind < 0.7:
        factor = chance.uniform(0.6, 1.6)
        values = [round(value * factor) + chance.randint(-2, 2) for value in table]
    else:
        values = [chance.randint(LOWEST, 16) for _ in table]
        values = sorted(values) if kind < 0.92 else values
    return [max(LOWEST, min(HIGHEST, value)) for value in values]
