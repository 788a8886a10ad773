"""The shipped puzzles. `keltis puzzles` mines them; `advise` judges a move, and `whole_turn` a turn."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

from keltis_core.game import Game
from keltis_core.link import from_link

FOLDER = Path(__file__).with_name("data")
GRADES = (1, 2, 3)
MOVE_THEMES = (
    "rows",
    "dice",
    "stones",
    "clovers",
    "tiles",
    "piles",
    "figures",
    "grey-cards",
    "end-cards",
    "ending",
)
TURN_THEMES = ("points", "win")
THEMES = MOVE_THEMES + TURN_THEMES


class Puzzle(NamedTuple):
    grade: int
    theme: str
    link: str  # of a game between two nameless players, cut where the puzzle stands

    @property
    def is_whole_turn(self) -> bool:
        return self.theme in TURN_THEMES

    def position(self) -> Game:
        """The solver takes the seat that is to move."""
        return from_link(self.link)


def file_of(game: str, folder: Path = FOLDER) -> Path:
    """One puzzle a line: its grade, its theme and its link."""
    return folder / f"{game}.puzzles"


@cache
def shipped(game: str) -> tuple[Puzzle, ...]:
    """By theme, and in each the easiest first."""
    lines = file_of(game).read_text(encoding="ascii").splitlines()
    return tuple(Puzzle(int(grade), theme, link) for grade, theme, link in map(str.split, lines))
