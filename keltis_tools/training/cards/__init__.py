"""Trains a card game's value network from random weights."""

import math
import random
from pathlib import Path
from typing import Any, NamedTuple

from tqdm import tqdm

from keltis_core.boards import built_in
from keltis_core.bots.cards.styles import MEDIUM
from keltis_core.rules import GAMES
from keltis_tools.training.cards.boards import random_board
from keltis_tools.training.cards.first_weights import random_weights, revived
from keltis_tools.training.cards.twin import Settings, Twin, pack_board

BOARDS = 1500
GAMES_A_CALL = 1024


class Stage(NamedTuple):
    games: int
    settings: Settings  # its rate falls evenly to 0


# Plain self-play finds the broad strategy quickest. Pairs of turns then teach the fine differences.
PLAIN = Settings(
    rate=1e-3,
    trace=0.7,
    reuse=1.5,
    exploration=0.015,
    averaging=0.01,
    built_in_share=0.6,
    sparring_share=0,
    contrast=0,
    curiosity=0,
)
PAIRED = PLAIN._replace(exploration=0.01, averaging=0.004, sparring_share=0.9, curiosity=0.2)
STAGES = {
    "base": (
        Stage(160_000, PLAIN),
        Stage(200_000, PAIRED._replace(rate=8e-4, trace=0.4, built_in_share=0.7, contrast=6)),
    ),
    "new-ways": (
        Stage(30_000, PLAIN._replace(reuse=2.5)),
        Stage(25_000, PAIRED._replace(rate=5e-4, trace=0.6, reuse=2, contrast=4)),
    ),
}


def train(game: str, folder: Path, share: float = 1.0, twin: Twin | None = None) -> None:
    """Write the game's weights into the folder, after that share of the whole work."""
    twin, chance = twin or Twin(), random.Random(0)
    sources = [built_in(game), *(random_board(game, chance) for _ in range(round(BOARDS * min(1, share))))]
    parsed: list[Any] = [GAMES[game].parse_board(source) for source in sources]
    boards = b"".join(map(pack_board, parsed))
    for number, stage in enumerate(STAGES[game], 1):
        first = (
            random_weights(twin.shapes, chance) if number == 1 else revived(twin.shapes, twin.weights, chance)
        )
        twin.start(first, chance.getrandbits(64))
        games = math.ceil(stage.games * share)
        with tqdm(total=games, desc=f"{game}, stage {number}", unit="game", disable=None) as progress:
            for played in range(0, games, GAMES_A_CALL):
                count = min(GAMES_A_CALL, games - played)
                settings = stage.settings._replace(rate=stage.settings.rate * (1 - played / games))
                progress.set_postfix(score=twin.learn(boards, len(parsed), count, settings, MEDIUM[game]))
                progress.update(count)
    twin.save(folder / f"{game}.weights")
