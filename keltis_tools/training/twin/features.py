"""A list of features: rows of a layer, each with a factor. The twin and the model read the same lists."""

import math
from collections import namedtuple
from typing import Any

import numpy as np

from keltis_core.bots.weights import Tables
from keltis_tools.training.twin import Record, Records, entry, part, record
from keltis_tools.training.twin.vectors import Table, Vector, add_to_row, row, set_row, zeros

MAX_FEATURES = 64
FEATURES = record(count=np.int32, rows=(np.int16, MAX_FEATURES), factors=(np.float32, MAX_FEATURES))

Place = tuple[
    int, int, int
]  # a table's first row in its layer, and the rows a step of its first two features


def places(tables: type[Tables]) -> Any:
    """Each table's `Place`, by name."""
    found, first = {}, 0
    for name, table in tables.tables().items():
        found[name] = first, math.prod(table.shape[1:]), math.prod(table.shape[2:])
        first += table.size
    return namedtuple("Places", found)(**found)


@part
def put(features: Record, index: int, factor: float) -> None:
    features.rows[features.count], features.factors[features.count] = index, factor
    features.count += factor != 0


@part
def note(features: Record, table: Place, first: int, second: int = 0) -> None:
    put(features, table[0] + table[1] * first + table[2] * second, 1.0)


@part
def summed(features: Record, layer: Table) -> Vector:
    found = zeros(layer)
    for index in range(features.count):
        found += row(layer, features.rows[index]) * features.factors[index]
    return found


@entry
def sum_each(lists: Records, layer: Records, sums: Records) -> None:
    """`layer` and `sums` have one record a row."""
    for index in range(len(lists)):
        set_row(sums[index].lanes, 0, summed(lists[index], layer[0].lanes))


@entry
def spread_each(lists: Records, layer: Records, sums: Records) -> None:
    """The transpose of `sum_each`: adds each of the sums to the rows that its list names."""
    for index in range(len(lists)):
        features, vector = lists[index], row(sums[index].lanes, 0)
        for each in range(features.count):
            add_to_row(layer[0].lanes, features.rows[each], vector * features.factors[each])


@part
def slot_of(keys: Any, key: int) -> tuple[int, bool]:
    """Where a memo keeps a key's vector, and whether that is still to be worked out. No key is 0."""
    slot = key * 0x61C8864680B583EB >> 50 & len(keys) - 1
    is_new = keys[slot] != key
    keys[slot] = key
    return slot, is_new
