"""A network's layers as PyTorch parameters, and their way into a twin."""

import math
from functools import cache, reduce
from typing import Any

import numpy as np
import torch
from torch import Tensor

from keltis_core.bots.weights import Layer, Weights
from keltis_tools.training.twin import Records, record
from keltis_tools.training.twin.features import FEATURES, MAX_FEATURES, spread_each, sum_each

DIM = 1.2  # standard deviations below 0: a lane with that mean is active about one time in eight
LANES_SAMPLE = 128
COUNTING = 9  # a feature with so many values counts something, so that neighbouring values are alike
OWN_SHARE = 0.3  # how much of a row is its own; the rest it shares with its neighbours
REACH = 0.12  # how far that sharing goes, as a share of the feature's values


@cache
def _row_type(width: int) -> np.dtype[Any]:
    return record(lanes=(np.float32, 1, width))


def _rows(matrix: Tensor) -> Records:
    return matrix.detach().contiguous().numpy().view(_row_type(matrix.shape[1]))[:, 0]


class _Sums(torch.autograd.Function):
    """What `embedding_bag` does, without the sorting that makes its way back slow on a CPU."""

    @staticmethod
    def forward(context: Any, layer: Tensor, lists: Records) -> Tensor:
        context.lists, context.shape = lists, layer.shape
        found = torch.empty(len(lists), layer.shape[1])
        sum_each(lists, _rows(layer), _rows(found))
        return found

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None]:
        found = torch.zeros(context.shape)
        spread_each(context.lists, _rows(found), _rows(slopes))
        return found, None


def sums(lists: Records, layer: Tensor) -> Tensor:
    """For each list of features, its rows of the layer added up."""
    found: Tensor = _Sums.apply(layer, lists.reshape(-1))
    return found.view(*lists.shape, -1)


def _likeness(values: int) -> Any:
    if values < COUNTING:
        return 0.8 * np.eye(values) + 0.6 / values if values > 1 else np.eye(1)
    gaps = np.subtract.outer(np.arange(values), np.arange(values)) / (REACH * values)
    near = np.exp(-(gaps**2) / 2)
    return OWN_SHARE * np.eye(values) + 1.5 * near / near.sum(1).max()


@cache
def _blends(shapes: tuple[tuple[int, ...], ...]) -> Records:
    """Each row as a list of the parameters' rows that it is blended from.

    Two moves often differ only by one step of a count. If each value of it learnt alone, the noise in two
    rows would decide between them.
    """
    lists, first = np.zeros(sum(map(math.prod, shapes)), FEATURES), 0
    for shape in shapes:
        for index, shares in enumerate(reduce(np.kron, map(_likeness, shape))):
            nearest = [each for each in np.argsort(-shares)[:MAX_FEATURES] if shares[each] > 0.01]
            blend, count = lists[first + index], len(nearest)
            blend["count"], blend["factors"][:count] = count, shares[nearest]
            blend["rows"][:count] = np.add(nearest, first)
        first += math.prod(shape)
    return lists


def _blended(layer: Layer, learnt: Tensor) -> Tensor:
    if not layer.tables:
        return learnt
    return sums(_blends(tuple(table.shape for table in layer.tables.tables().values())), learnt)


class Layers(dict[str, Tensor]):
    """The weights by layer, for one forward pass."""

    dimness = torch.zeros(())  # a part of the loss

    def relu(self, lanes: Tensor) -> Tensor:
        """A lane that is hardly ever active is charged for that, or nearly half of them would die."""
        some = lanes.flatten(0, -2)[:LANES_SAMPLE]
        self.dimness = self.dimness + (-some.mean(0) - DIM * some.detach().std(0)).relu().square().sum()
        return lanes.relu()


class Model(torch.nn.Module):
    def __init__(self, weights: type[Weights]) -> None:
        super().__init__()
        self._layers, self.learnt = weights.layers(), torch.nn.ParameterDict()
        for name, layer in self._layers.items():
            spread = 0.01 if name.startswith("out") else 0.02 if layer.tables else 0.06
            own, common = torch.randn(layer.rows, layer.width), torch.randn(layer.width)
            self.learnt[name] = spread * (own + common / 2 if layer.tables else own)

    def layers(self) -> Layers:
        """As the bots and the twin use them."""
        return Layers((name, _blended(layer, self.learnt[name])) for name, layer in self._layers.items())
