"""The value network in PyTorch."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch import Tensor

from keltis_core.bots.value import POINTS, SHARPNESS, WIDTH
from keltis_core.bots.weights import Weights
from keltis_tools.training.course import TrainingCourse, network_type
from keltis_tools.training.model import Layers, sums
from keltis_tools.training.recipe import Stage
from keltis_tools.training.twin import COLOURS, MAX_SEATS, Record, Records
from keltis_tools.training.twin.features import FEATURES
from keltis_tools.training.values.twin import MEMO

# (positions, boards, lists for each seat's colours, lists for each seat)
Describe = Callable[[Records, Records, Records, Records], None]


def logits(describe: Describe, layers: Layers, positions: Records, boards: Records) -> Tensor:
    """By position and seat."""
    seats = torch.tensor(positions["seats"].astype(np.int64))
    is_taken = torch.arange(MAX_SEATS) < seats[:, None]
    owner = is_taken.nonzero()[:, 0]  # each seat's position
    parts, own = np.empty((len(owner), COLOURS), FEATURES), np.empty(len(owner), FEATURES)
    describe(positions, boards, parts, own)
    vectors = sums(parts, layers["part"]).relu().sum(1) @ layers["seat_from_parts"] + sums(
        own, layers["seat"]
    )
    for_itself, for_all = vectors.split(WIDTH, 1)
    shared = torch.zeros(len(seats), WIDTH).index_add(0, owner, for_all)
    outputs = (for_itself + shared.index_select(0, owner)).relu() @ layers["out"].T
    to_come, sureness = torch.zeros(*is_taken.shape, 2).index_put((is_taken,), outputs).unbind(2)
    scores = torch.tensor(positions["scores"] / boards["unit"][positions["board"], None])
    sharpness = SHARPNESS * (sureness.sum(1) / seats).clamp(-3, 3).exp()
    return (sharpness[:, None] * (scores + POINTS * to_come)).masked_fill(~is_taken, -1e4)


def loss(describe: Describe, layers: Layers, samples: Records, boards: Records, _stage: Stage) -> Tensor:
    targets = torch.tensor(samples["chances"][:, 0].copy())
    return torch.nn.functional.cross_entropy(logits(describe, layers, samples, boards), targets)


def course(
    weights: type[Weights],
    board: np.dtype[Any],
    position: np.dtype[Any],
    pack_board: Callable[[Any, Record], None],
    play: Callable[..., tuple[int, float]],
    describe: Describe,
) -> TrainingCourse:
    """Its samples are its positions."""
    return TrainingCourse(
        network_type(weights), MEMO, board, position, position, pack_board, play, partial(loss, describe)
    )
