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
    # Plain self-play finds the broad strategy quickest. Pairs of turns then teach the fine differences.
    stages=[
        Stage(15_000, rate=3e-3, trace=0.7, exploration=0.015, averaging=0.1),
        Stage(540_000, rate=1.5e-3, trace=0.45, exploration=0.01, contrast=8.0),
    ],
    seats=(2, 2, 2, 2, 2, 2, 2, 3, 4, 4),
    built_in_share=0.85,
    lay_out=_lay_out,
    policy=PROFILE.judge.best_move,
    medium=PROFILE.medium,
)
