"""The weights that a stage of training starts from."""

import math
import random
from collections.abc import Sequence

from keltis_core.bots.cards.layers import WIDE

Shapes = dict[str, list[int]]

BIASES = ("bias", "route.tile", "route.value", "rival_figure.company")
SPREADS = {
    "from_second": 0.03,
    "from_step": 0.04,
    "from_stone": 0.04,
    "from_colours": 0.05,
    "from_figures": 0.06,
}
INTO_COLOUR_UNIT = ("colour", "offer")
OUT_OF_COLOUR_UNIT = ("trunk.from_colours", "route.from_step", "route.from_stone")


def random_weights(shapes: Shapes, chance: random.Random) -> list[float]:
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


def revived(shapes: Shapes, learnt: Sequence[float], chance: random.Random) -> list[float]:
    """A third of the colour unit's lanes die in the first stage. Each takes half of a busy one's work."""
    weights, start = list(learnt), 0
    inputs: list[int] = []  # where each row starts
    outputs: list[tuple[int, int]] = []  # where each matrix starts, and its width
    for name, shape in shapes.items():
        if name.startswith(INTO_COLOUR_UNIT):
            inputs += range(start, start + math.prod(shape), WIDE.width)
        elif name in OUT_OF_COLOUR_UNIT:
            outputs.append((start, shape[-1]))
        start += math.prod(shape)
    lanes = sorted(range(WIDE.width), key=lambda lane: sum(weights[row + lane] ** 2 for row in inputs))
    for dead, busy in zip(lanes[: WIDE.width // 3], reversed(lanes), strict=False):
        for row in inputs:
            weight, nudge = weights[row + busy], chance.gauss(0, 0.15)
            weights[row + dead], weights[row + busy] = weight * (1 + nudge), weight * (1 - nudge)
        for matrix, width in outputs:
            for column in range(matrix, matrix + width):
                weights[column + dead * width] = weights[column + busy * width] = (
                    weights[column + busy * width] / 2
                )
    return weights
