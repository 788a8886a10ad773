"""What a game's package says of itself before any of its other modules is loaded."""

from collections.abc import Collection, Mapping
from typing import Literal, NamedTuple, get_args

from app.platform.html import Html

Extra = Literal["rules", "tutorial", "editor", "coach", "strategy"]
ALL_EXTRAS: tuple[Extra, ...] = get_args(Extra)


class GameEntry(NamedTuple):
    package: str
    name: str
    blurb: str
    minutes: int
    picture: Html  # for the start screen, laid out from the game's own pieces
    extras: Collection[Extra] = ()
    boards: Mapping[str, str] = {}  # those offered for new games, with their labels
