"""Trains a card game's value network by self-play, from random weights."""

import math
import random
from pathlib import Path
from typing import Any

from tqdm import tqdm

from keltis_core.boards import built_in
from keltis_core.bots.cards.styles import MEDIUM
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


GAMES_PLAYED = {"base": 400_000, "new-ways": 64_000}
SETTINGS = Settings(
    rate=1e-3,  # at first; it falls evenly to 0
    trace=0.5,
    reuse=1.5,
    exploration=0.01,
    averaging=0.004,
    built_in_share=0.7,
    sparring_share=0.9,
    contrast=6,
    curiosity=0.1,
)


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
    games = math.ceil(GAMES_PLAYED[game] * share)
    with tqdm(total=games, desc=game, unit="game", disable=None) as progress:
        for played in range(0, games, GAMES_A_CALL):
            count = min(GAMES_A_CALL, games - played)
            settings = SETTINGS._replace(rate=SETTINGS.rate * (1 - played / games))
            progress.set_postfix(score=twin.learn(boards, len(parsed), count, settings, MEDIUM[game]))
            progress.update(count)
    twin.save(folder / f"{game}.weights")
