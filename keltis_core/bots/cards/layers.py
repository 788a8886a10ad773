"""The widths of the network's layers, and the product of a vector and a matrix."""

from collections.abc import Sequence
from itertools import compress
from operator import mul

from keltis_core.bots.lanes import Lanes

WIDE, NARROW, OUTPUTS = Lanes(64), Lanes(32), Lanes(16)


def product(lanes: Lanes, vector: int, matrix: Sequence[int]) -> int:
    """The vector comes from `relu`, so that most of its entries are 0 and can be skipped."""
    entries = lanes.unpack(vector)
    total: int = sum(map(mul, filter(None, entries), compress(matrix, entries)))
    return total
