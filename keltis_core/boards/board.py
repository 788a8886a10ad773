"""What every board has: a value for each row and a table for wishing stones."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from keltis_core import checks

MAX_VALUE = 999
MAX_TABLE = 64
GOAL_ROWS = 3
PATH_LENGTH = 9


@dataclass(frozen=True)
class Board:
    name: str
    rows: tuple[int, ...]
    stones: tuple[int, ...]

    @property
    def first_goal_row(self) -> int:
        return len(self.rows) - GOAL_ROWS + 1

    def row_value(self, row: int) -> int:
        """The value of a row, counted from 1; the start is 0. The last entry covers higher counts."""
        return self.rows[min(row, len(self.rows)) - 1] if row else 0

    def stone_value(self, count: int) -> int:
        return self.stones[min(count, len(self.stones) - 1)]


NO_BOARD = Board("", (), ())


def parse_tables(
    data: dict[str, Any], own_keys: Collection[str], fewest_rows: int, most_rows: int
) -> tuple[str, tuple[int, ...], tuple[int, ...]]:
    """Check a board's keys, and return the arguments of `Board`."""
    checks.entries(data, "board", ("game", "rows", "stones", *own_keys), ("name",))
    return (
        checks.name(data.get("name", ""), "board.name"),
        _values(data["rows"], "board.rows", fewest_rows, most_rows),
        _values(data["stones"], "board.stones", 1, MAX_TABLE),
    )


def _values(table: object, where: str, fewest: int, most: int) -> tuple[int, ...]:
    return tuple(
        checks.integer(value, f"{where}[{index}]", -MAX_VALUE, MAX_VALUE)
        for index, value in enumerate(checks.items(table, where, fewest, most))
    )
