"""From a finished run to a file of weights, unless that would replace better ones."""

import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from keltis_core.bots.lanes import ONE
from keltis_core.bots.weights import OFFSET, Weights
from keltis_tools import cache
from keltis_tools.errors import CommandError
from keltis_tools.training.course import duel, networks
from keltis_tools.training.learner import Diverged, Learner
from keltis_tools.training.recipe import Recipe

DEALS = 2000  # on which new weights meet those that they would replace
STANDARD_ERRORS = 2


def quantised(weights: type[Weights], layers: Mapping[str, Any]) -> bytes:
    """The file that `Weights.read` reads."""
    steps = (np.diff(np.rint(layers[name] * ONE), axis=0, prepend=0) for name in weights.layers())
    numbers = np.concatenate([each.ravel() for each in steps]) + OFFSET
    if not np.all(np.abs(numbers) < 1 << 15):
        raise Diverged
    low, high = numbers.astype("<i2").view(np.uint8).reshape(-1, 2).T
    return zlib.compress(weights.header() + low.tobytes() + high.tobytes(), 9)


def layers_in(weights: type[Weights], path: Path) -> dict[str, Any]:
    numbers = weights.read(path)
    return {name: np.reshape(numbers[name], layer[:2]) / ONE for name, layer in weights.layers().items()}


def train(recipe: Recipe, out: Path, share: float) -> str:
    """Write the game's weights below `out`, after that share of the whole work. Returns a report."""
    target = out.joinpath(*recipe.weights.path().parts[-2:])
    target.parent.mkdir(parents=True, exist_ok=True)
    checkpoint = cache.root() / f"training-{recipe.game}-{cache.digest(str(target.resolve()), str(share))}.pt"
    learner, draft = Learner(recipe, share), target.with_suffix(".new")
    try:
        learner.run(checkpoint)
        draft.write_bytes(quantised(recipe.weights, learner.layers()))
    except Diverged:
        checkpoint.unlink(missing_ok=True)
        raise CommandError(f"Training {recipe.game} diverged, and wrote nothing. Lower its rate.") from None
    checkpoint.unlink(missing_ok=True)
    verdict = _verdict(learner, draft, target)
    draft.replace(target)
    return f"written to {target}{verdict}"


def _verdict(learner: Learner, draft: Path, target: Path) -> str:
    weights = learner.recipe.weights
    try:
        before = layers_in(weights, target)
    except (FileNotFoundError, ValueError, zlib.error):  # nothing there that the bots could play by
        return ""
    players = networks(learner.course, layers_in(weights, draft), before)
    share, error = duel(learner.course, players, learner.boards, DEALS)
    result = f"won {share:.1%} ± {STANDARD_ERRORS * error:.1%} of {2 * DEALS} games against"
    if share + STANDARD_ERRORS * error < 0.5:
        raise CommandError(f"The new weights {result} {target}, which is kept. They are in {draft}.")
    return f"; they {result} the weights before"
