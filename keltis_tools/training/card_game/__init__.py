"""The card game's recipe."""

from random import Random

from keltis_core.bots.card_game import heuristic
from keltis_core.bots.card_game.tables import CardGameWeights
from keltis_tools.training.boards import resized
from keltis_tools.training.recipe import Data, Recipe, Stage


def _lay_out(board: Data, chance: Random) -> None:
    board |= {table: resized(board[table], chance) for table in ("rows", "stones")}


RECIPE = Recipe(
    game="card-game",
    weights=CardGameWeights,
    twin=f"{__name__}.model",
    stages=[
        Stage(8_000, rate=3e-3, trace=0.7, exploration=0.02, averaging=0.1),
        Stage(27_000, rate=2e-3, trace=0.7, exploration=0.01, contrast=3.0, batch=768, averaging=0.04),
    ],
    seats=(2, 2, 2, 2, 2, 2, 2, 2, 3, 4),
    built_in=("card-game",),
    built_in_share=0.9,
    lay_out=_lay_out,
    policy=heuristic.best_move,
    medium=heuristic.MEDIUM,
    uses_muon=True,
)
