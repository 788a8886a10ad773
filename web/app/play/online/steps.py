"""A game's *line* is a list of steps: its moves, and between them the rulings about people."""

from collections.abc import Sequence
from typing import NamedTuple, Self

from keltis_core.record import MAX_PLAYERS

Line = tuple[str, ...]

RESIGNED, LATE, COMPLAINED = "resigned", "late", "complained"
UNDEALT = "undealt"  # the player is out, and the deal cannot be made without them
_MARK = "!"  # no move starts with it


class Ruling(NamedTuple):
    what: str
    player: int

    @property
    def step(self) -> str:
        return f"{_MARK}{self.what} {self.player}"

    @classmethod
    def of(cls, step: str) -> Self | None:
        """None for a move."""
        if step not in RULINGS:
            return None
        what, player = step.removeprefix(_MARK).split()
        return cls(what, int(player))


RULINGS = {
    Ruling(what, player).step
    for what in (RESIGNED, LATE, COMPLAINED, UNDEALT)
    for player in range(MAX_PLAYERS)
}


def moves_of(line: Sequence[str]) -> Line:
    return tuple(step for step in line if step not in RULINGS)


def rulings_of(line: Sequence[str]) -> list[tuple[int, str]]:
    """Each with its index in the line."""
    return [(index, step) for index, step in enumerate(line) if step in RULINGS]


def line_of(moves: Sequence[str], rulings: Sequence[Sequence[object]]) -> Line:
    """The reverse of `moves_of` and `rulings_of`. Raises `ValueError` for anything else."""
    line = list(moves)
    for index, step in rulings:
        if type(index) is not int or not isinstance(step, str) or step not in RULINGS:
            raise ValueError("ruling")
        line.insert(index, step)
    return tuple(line)


def starts_with(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def up_to_last_move(line: Line) -> Line:
    while line and line[-1] in RULINGS:
        line = line[:-1]
    return line
