"""The tile game's recipe."""

from random import Random

from keltis_core.bots.tiles import heuristic
from keltis_core.bots.tiles.features import TilesWeights
from keltis_core.notation import CARDS
from keltis_tools.training.boards import resized
from keltis_tools.training.recipe import Data, Recipe, Stage


def _lay_out(board: Data, chance: Random) -> None:
    most = chance.choice([3, 3, 5, 9])
    faces = ["stone"] * chance.randint(4, 16) + ["clover"] * chance.randint(2, 16)
    faces += [f"+{chance.randint(1, most)}" for _ in range(chance.randint(3, 16))]
    board["faces"] = dict(zip(chance.sample(CARDS, len(faces)), faces, strict=True))
    board |= {table: resized(board[table], chance) for table in ("rows", "stones")}


RECIPE = Recipe(
    game="tiles",
    weights=TilesWeights,
    twin=f"{__name__}.twin",
    stages=[Stage(70_000, rate=2e-3, trace=0.8, exploration=0.04, batch=256, averaging=0.1)],
    seats=(2, 2, 3, 4, 4),
    built_in=("tiles",),
    built_in_share=0.5,
    lay_out=_lay_out,
    policy=lambda view, style: heuristic.best_move(view.tableau, style),
    medium=heuristic.MEDIUM,
)
