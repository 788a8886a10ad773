"""The base game's board: five paths, and the stones that get a tile."""

from dataclasses import dataclass
from typing import Any, Self

from keltis_core import checks
from keltis_core.boards.board import PATH_LENGTH, Board, parse_tables
from keltis_core.errors import KeltisError
from keltis_core.notation import COLOURS

SPOTS = 25


@dataclass(frozen=True)
class BaseBoard(Board):
    spots: tuple[str, ...]  # colour and stone, such as r2, path by path

    @classmethod
    def parse(cls, data: dict[str, Any]) -> Self:
        tables = parse_tables(data, ["spots"], PATH_LENGTH, PATH_LENGTH)
        by_colour = checks.entries(data["spots"], "board.spots", optional=list(COLOURS))
        spots = []
        for colour in COLOURS:
            where = f"board.spots.{colour}"
            listed = checks.items(by_colour.get(colour, []), where)
            stones = [checks.integer(stone, where, 1, PATH_LENGTH) for stone in listed]
            checks.distinct(stones, where)
            spots += [f"{colour}{stone}" for stone in sorted(stones)]
        if len(spots) != SPOTS:
            raise KeltisError("spot_count", expected=SPOTS, found=len(spots))
        return cls(*tables, tuple(spots))
