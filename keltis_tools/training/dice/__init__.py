"""The dice game's recipe."""

from random import Random

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.dice import KINDS
from keltis_core.bots.dice import heuristic
from keltis_core.bots.dice.features import DiceWeights
from keltis_core.notation import COLOURS
from keltis_tools.training.boards import resized
from keltis_tools.training.recipe import Data, Recipe, Stage


def _lay_out(board: Data, chance: Random) -> None:
    shares = [5, *(chance.uniform(0, 2.4) for _ in "csk"), chance.choice([0, 1, 2, 3])]
    board["paths"] = {colour: "".join(chance.choices(KINDS, shares, k=PATH_LENGTH)) for colour in COLOURS}
    board["stones"] = resized(board["stones"], chance)


RECIPE = Recipe(
    game="dice",
    weights=DiceWeights,
    twin=f"{__name__}.twin",
    stages=[Stage(120_000, rate=2e-3, trace=0.8, exploration=0.04, batch=256, averaging=0.1)],
    seats=(2, 2, 3, 4, 4),
    built_in=("dice", "dice-branches"),
    built_in_share=0.5,
    lay_out=_lay_out,
    policy=lambda view, style: heuristic.best_move(view.tableau, style),
    medium=heuristic.MEDIUM,
)
