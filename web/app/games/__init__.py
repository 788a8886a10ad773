"""The games as the page shows them: one view module each, and the table that names them."""

from typing import Any, NamedTuple

from app.games.base import BaseView
from app.games.dice import DiceView
from app.games.game_view import GameView
from app.games.new_ways import NewWaysView
from app.games.tiles import TilesView
from app.i18n import N_, _


class Title(NamedTuple):
    view: GameView[Any]
    name: str
    blurb: str
    minutes: int


TITLES = {
    "base": Title(BaseView(), N_("Keltis"), N_("Lay cards in order and walk five stone paths."), 20),
    "new-ways": Title(
        NewWaysView(), N_("Neue Wege"), N_("Branching ways, and wishing stones in five colours."), 25
    ),
    "tiles": Title(
        TilesView(), N_("Tile game"), N_("Flip a tile, then keep it or leave it to your rivals."), 10
    ),
    "dice": Title(DiceView(), N_("Dice game"), N_("Roll five dice, reroll once and race up the paths."), 10),
}


def game_name(game: str) -> str:
    return _(TITLES[game].name)
