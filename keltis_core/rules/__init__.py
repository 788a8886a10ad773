"""The rules: one module a game, and the table that names them."""

from typing import Any

from keltis_core.rules.base import BaseTableau
from keltis_core.rules.dice import DiceTableau
from keltis_core.rules.new_ways import NewWaysTableau
from keltis_core.rules.tableau import Tableau
from keltis_core.rules.tiles import TilesTableau

GAMES: dict[str, type[Tableau[Any]]] = {
    "base": BaseTableau,
    "new-ways": NewWaysTableau,
    "tiles": TilesTableau,
    "dice": DiceTableau,
}
