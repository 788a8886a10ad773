"""Trains a card game's value network by self-play, from random weights."""

import math
import random
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from keltis_core.boards import built_in
from keltis_core.rules import GAMES
from keltis_tools.training.cards.boards import random_board
from keltis_tools.training.cards.twin import Settings, Twin, pack_board

BOARDS = 1500
GAMES_A_CALL = 1024
BIASES = ("bias", "route.tile", "route.value", "rival_figure.company")
SPREADS = {
    "from_second": 0.03,
    "from_step": 0.04,
    "from_stone": 0.04,
    "from_colours": 0.05,
    "from_figures": 0.06,
}


class Stage(NamedTuple):
    games: int
    settings: Settings
    last_rate: float  # the rate falls evenly to this


FIRST = Settings(1e-3, trace=0.7, reuse=1.5, greed=0.1, exploration=0.015, averaging=0.01, built_in_share=0.6)
BASE = Settings(6e-4, trace=0.5, reuse=1.5, greed=0.1, exploration=0.01, averaging=0.004, built_in_share=0.7)
WAYS = Settings(8e-4, trace=0.6, reuse=2.5, greed=0.1, exploration=0.01, averaging=0.006, built_in_share=0.55)
STAGES = {
    "base": (Stage(96_000, FIRST, 1e-4), Stage(200_000, BASE, BASE.rate), Stage(100_000, BASE, 1e-5)),
    "new-ways": (Stage(8_500, FIRST, 1e-4), Stage(50_000, WAYS, WAYS.rate), Stage(25_000, WAYS, 1e-5)),
}


def first_weights(shapes: dict[str, list[int]], chance: random.Random) -> list[float]:
    """Features start at 0, so that one which self-play never meets does nothing."""
    weights: list[float] = []
    for name, (*shape, width) in shapes.items():
        table = name.partition(".")[2]
        if name.endswith(BIASES):
            weights += [chance.gauss(0.05, 0.1) for _ in range(width)] * math.prod(shape)
        else:
            spread = SPREADS.get(table, 0.12) if table.startswith("from_") else 0
            weights += [chance.gauss(0, spread) for _ in range(math.prod(shape) * width)]
    return weights


def train(game: str, folder: Path, share: float = 1.0, twin: Twin | None = None) -> None:
    """Write the game's weights into the folder, after that share of the whole work."""
    twin, chance = twin or Twin(), random.Random(0)
    sources = [built_in(game)] + [
        random_board(game, chance) for _ in range(round(BOARDS * min(1, 100 * share)))
    ]
    parsed: list[Any] = [GAMES[game].parse_board(source) for source in sources]
    boards = b"".join(map(pack_board, parsed))
    twin.start(first_weights(twin.shapes, chance), chance.getrandbits(64))
    stages = [stage._replace(games=math.ceil(stage.games * share)) for stage in STAGES[game]]
    with tqdm(total=sum(stage.games for stage in stages), desc=game, unit="game", disable=None) as progress:
        for games, settings, last_rate in stages:
            for played in range(0, games, GAMES_A_CALL):
                rate = settings.rate + (last_rate - settings.rate) * played / games
                count = min(GAMES_A_CALL, games - played)
                report = twin.learn(boards, len(parsed), count, settings._replace(rate=rate))
                progress.set_postfix(score=report.score / count, turns=report.turns / count, refresh=False)
                progress.update(count)
    twin.save(folder / f"{game}.weights")
