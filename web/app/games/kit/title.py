"""What a game's package says of itself before any of its other modules is loaded."""

from collections.abc import Mapping
from typing import NamedTuple

from app.platform.html import Html


class Title(NamedTuple):
    package: str
    name: str
    blurb: str
    minutes: int
    picture: Html  # for the start screen, laid out from the game's own pieces
    boards: Mapping[str, str]  # those offered for new games, with their labels
