"""The rules, one module a game, and the engine's registry: the only place that names the games.

All else is found from a game's line here. Its class holds its options and reads its boards, which are the
files `boards/GAME*.json`. Its bots and its coach are the modules of the same name in `bots/` and `coach/`.
"""

from importlib import import_module
from typing import Any

from keltis_core.rules.base import BaseTableau
from keltis_core.rules.card_game import CardGameTableau
from keltis_core.rules.dice import DiceTableau
from keltis_core.rules.new_ways import NewWaysTableau
from keltis_core.rules.tableau import Tableau
from keltis_core.rules.tiles import TilesTableau

GAMES: dict[str, type[Tableau[Any]]] = {
    "base": BaseTableau,
    "new-ways": NewWaysTableau,
    "tiles": TilesTableau,
    "dice": DiceTableau,
    "card-game": CardGameTableau,
}


def part_of(game: str, package: str) -> Any:
    """A game's own module in a package. It is imported only now, so that the page starts without it."""
    return import_module(f"{package}.{GAMES[game].__module__.rpartition('.')[2]}")
