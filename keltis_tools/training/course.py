"""What the learner needs of a game, and games played on its twin."""

from collections.abc import Callable, Mapping, Sequence
from importlib import import_module
from random import Random
from statistics import fmean, stdev
from typing import Any, NamedTuple

import numpy as np
from torch import Tensor

from keltis_core.bots.weights import Weights
from keltis_core.record import parse_board
from keltis_tools.training.model import Layers
from keltis_tools.training.recipe import Recipe, Stage
from keltis_tools.training.twin import SELF_PLAY, Record, Records, aligned, record

MAX_SAMPLES = 1024  # of one game


class TrainingCourse(NamedTuple):
    network: np.dtype[Any]  # a record with a field for each layer
    memo: np.dtype[Any]  # what one network remembers within a game
    board: np.dtype[Any]
    position: np.dtype[Any]
    sample: np.dtype[Any]
    pack_board: Callable[[Any, Record], None]
    # (networks, memos, boards, deal, stage, room for positions, room for samples) -> (count, share of win)
    play: Callable[..., tuple[int, float]]
    loss: Callable[[Layers, Records, Records, Stage], Tensor]  # from a batch of samples and all boards


class Deal(NamedTuple):
    board: int
    seats: int
    seed: int
    own_seat: int = SELF_PLAY  # the first network's; the second takes the others


def course_of(recipe: Recipe) -> TrainingCourse:
    found: TrainingCourse = import_module(recipe.twin).COURSE
    return found


def network_type(*kinds: type[Weights]) -> np.dtype[Any]:
    """Room for the layers of any of these."""
    layers = sorted((each for kind in kinds for each in kind.layers().items()), key=lambda each: each[1].rows)
    return record(**{name: (np.float32, layer.rows, layer.width) for name, layer in layers})


def networks(course: TrainingCourse, *each: Mapping[str, Any]) -> Records:
    """From layers as arrays."""
    found = aligned(course.network, len(each))
    for network, layers in zip(found, each, strict=True):
        for name, layer in layers.items():
            network[name][: len(layer)] = layer
    return found


def packed_boards(recipe: Recipe, sources: Sequence[object]) -> Records:
    course = course_of(recipe)
    boards = np.zeros(len(sources), course.board)
    for source, packed in zip(sources, boards, strict=True):
        course.pack_board(parse_board(recipe.game, source), packed)
    return boards


def played(
    course: TrainingCourse, players: Records, boards: Records, stage: Stage, deals: Sequence[Deal]
) -> tuple[Records, list[float]]:
    """What self-play teaches, and the own seat's share of each win."""
    memos, room = aligned(course.memo, 2), aligned(course.position, MAX_SAMPLES)
    samples, count, shares = np.empty(len(deals) * MAX_SAMPLES, course.sample), 0, []
    for deal in deals:
        more, share = course.play(players, memos, boards, deal, stage, room, samples[count:])
        count += more
        shares.append(share)
    return samples[:count], shares


def duel(course: TrainingCourse, players: Records, boards: Records, deals: int) -> tuple[float, float]:
    """The first network's share of two-player wins on the first board, and its standard error."""
    chance, stage, shares = Random("duel"), Stage(0, 0.0, 0.0, 0.0), []
    for _ in range(deals):
        seed = chance.getrandbits(31)
        shares.append(fmean(played(course, players, boards, stage, [Deal(0, 2, seed, s) for s in (0, 1)])[1]))
    return fmean(shares), stdev(shares) / deals**0.5
