"""The base game's recipe."""

from random import Random

from keltis_core.boards.base import SPOTS
from keltis_core.boards.board import PATH_LENGTH
from keltis_core.bots.base import PROFILE
from keltis_core.notation import COLOURS
from keltis_tools.training import cards
from keltis_tools.training.recipe import Data, Recipe, Stage


def _lay_out(board: Data, chance: Random) -> None:
    stones = [(colour, stone + 1) for colour in COLOURS for stone in range(PATH_LENGTH)]
    spots = chance.sample(stones, SPOTS)
    board["spots"] = {colour: [stone for path, stone in spots if path == colour] for colour in COLOURS}


RECIPE = Recipe(
    game="base",
    weights=PROFILE.weights,
    twin=f"{cards.__name__}.model",
    # Plain self-play finds the broad strategy quickest. Pairs of turns then teach the fine differences:
    # first over one round, which is cheap, and then over six, in which a lasting misjudgement shows.
    stages=[
        Stage(15_000, rate=3e-3, trace=0.7, exploration=0.015, averaging=0.1),
        Stage(120_000, rate=2e-3, trace=0.8, exploration=0.01, contrast=2.0, batch=768, averaging=0.02),
        Stage(150_000, rate=9e-4, trace=0.8, exploration=0.005, contrast=2.0, horizon=6, batch=768),
    ],
    seats=(2, 2, 2, 2, 2, 2, 2, 3, 4, 4),
    built_in=("base",),
    built_in_share=0.85,
    lay_out=_lay_out,
    policy=PROFILE.judge.best_move,
    medium=PROFILE.medium,
    uses_muon=True,
)
