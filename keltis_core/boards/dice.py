"""The dice game's board: five paths of plain, special and forbidden fields."""

from dataclasses import dataclass
from typing import Any, Self

from keltis_core import checks
from keltis_core.boards.board import PATH_LENGTH, Board, parse_tables
from keltis_core.errors import KeltisError
from keltis_core.notation import COLOURS

PLAIN, CLOVER, STONE, LEPRECHAUN, FORBIDDEN = KINDS = (".", "c", "s", "k", "x")
DICE = 5


@dataclass(frozen=True)
class DiceBoard(Board):
    paths: tuple[str, ...]  # by colour, one of KINDS for each field

    @classmethod
    def parse(cls, data: dict[str, Any]) -> Self:
        tables = parse_tables(data, ["paths"], PATH_LENGTH, PATH_LENGTH)
        paths = checks.entries(data["paths"], "board.paths", list(COLOURS))
        return cls(*tables, tuple(_parse_path(colour, paths[colour]) for colour in COLOURS))


def _parse_path(colour: str, data: object) -> str:
    where = f"board.paths.{colour}"
    path = checks.text(data, where)
    for kind in checks.items(list(path), where, PATH_LENGTH, PATH_LENGTH):
        checks.one_of(kind, where, KINDS)
    if path.endswith(FORBIDDEN):
        raise KeltisError("last_field_forbidden", colour=colour)
    if (gap := path.find(FORBIDDEN * DICE)) >= 0:
        raise KeltisError("path_blocked", colour=colour, first=gap + 1, last=gap + DICE)
    return path
