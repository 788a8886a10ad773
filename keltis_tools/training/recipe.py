"""All that a game adds to training. It needs neither PyTorch nor Numba."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, NamedTuple

from keltis_core.bots.weights import Weights
from keltis_core.view import View

Data = dict[str, Any]


class Stage(NamedTuple):
    games: int
    rate: float  # at the stage's start; it falls evenly to 0
    trace: float  # TD's lambda
    exploration: float  # the share of random turns
    contrast: float = 0.0  # card games: the weight of the gap between two turns, beside a turn's own value
    horizon: int = 1  # card games: after how many rounds that gap is taken
    passes: int = 1  # how often each position is learnt from
    batch: int = 512  # positions a step
    averaging: float = 0.01  # how fast the playing weights follow the learning ones, a step


class Recipe(NamedTuple):
    game: str
    weights: type[Weights]
    twin: str  # the module whose `COURSE` plays and scores the games
    stages: Sequence[Stage]
    seats: Sequence[int]  # each game draws one
    built_in: Sequence[str]  # boards, each as often as it is listed; the first is the main one
    built_in_share: float  # of the games; the others are on random boards
    lay_out: Callable[[Data, Random], None]  # alters the main board, but for its tables' values
    policy: Callable[[View[Any], Any], str]  # the rules of thumb,
    medium: Any  # and the numbers that `medium` gives them
    uses_muon: bool = False  # else AdamW learns every layer
