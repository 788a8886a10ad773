"""Several games at one table whose scores add up. The dice game's match is one such series."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Self

from keltis_core.boards import built_in_names
from keltis_core.rules import GAMES

MAX_GAMES = 12
# A game without a board stands in a series under its own name.
GAME_OF_BOARD = {board: game for game in GAMES for board in built_in_names(game) or [game]}


class Series(NamedTuple):
    boards: tuple[str, ...]  # built-in ones, each of which names its game too
    scores: tuple[tuple[int, ...], ...] = ()  # of the games before this one, by this game's seats
    options: dict[str, Any] = {}  # noqa: RUF012  # for each game that has them

    @classmethod
    def of(cls, table: dict[str, Any], seats: int) -> Self | None:
        """The series in a record's `table`, if it holds a valid one."""
        match table:
            case {"series": {"boards": list(boards), "scores": list(scores)} as series}:
                options = series.get("options", {})
            case _:
                return None
        is_valid = (
            len(scores) < len(boards) <= MAX_GAMES
            and all(board in list(GAME_OF_BOARD) for board in boards)
            and all(type(game) is list and len(game) == seats and all(map(is_score, game)) for game in scores)
            and type(options) is dict
        )
        return cls(tuple(boards), tuple(map(tuple, scores)), options) if is_valid else None

    def to_json(self) -> dict[str, Any]:
        series: dict[str, Any] = {"boards": list(self.boards), "scores": list(map(list, self.scores))}
        return series | {"options": self.options} if self.options else series

    @property
    def number(self) -> int:
        """Which of its games this is, from 1."""
        return len(self.scores) + 1

    @property
    def goes_on(self) -> bool:
        return self.number < len(self.boards)

    @property
    def is_match(self) -> bool:
        """Whether it keeps to one of the games."""
        return len({GAME_OF_BOARD[board] for board in self.boards}) == 1

    def totals(self, scores: Sequence[int]) -> list[int]:
        """By seat, given this game's scores."""
        return [sum(column) for column in zip(*self.scores, scores, strict=True)]


def is_score(value: object) -> bool:
    return type(value) is int and abs(value) < 1_000_000
