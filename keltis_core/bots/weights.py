"""A network's weights: how their layers are declared, and the one format of their files.

A file is deflated. It holds a line of JSON with each layer's rows and width, and then every weight times ONE
as a 16-bit integer. So that it deflates well, a weight is given as its step from the row before plus OFFSET,
and all low bytes come before all high ones.
"""

import json
import math
import struct
import zlib
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from keltis_core.bots.lanes import FRACTION, Lanes

OFFSET = 128

# Vectors (see `lanes`) by one, two or three features.
Rows = list[int]
Grid = list[Rows]
Cube = list[Grid]

Part = TypeVar("Part")


def _declared(owner: type, kind: type[Part]) -> dict[str, Part]:
    """A base class's come first."""
    members = (member for each in reversed(owner.__mro__) for member in vars(each).items())
    return {name: part for name, part in members if isinstance(part, kind)}


class FeatureTable(NamedTuple):
    shape: tuple[int, ...]  # how many values each feature has

    @property
    def size(self) -> int:
        return math.prod(self.shape)


class Tables:
    """A layer whose rows are looked up by features and added up. A subclass declares each `table`."""

    def __init__(self, rows: Rows) -> None:
        start = 0
        for name, each in self.tables().items():
            nested: list[Any] = [row << FRACTION for row in rows[start : start + each.size]]
            for length in reversed(each.shape[1:]):
                nested = [nested[first : first + length] for first in range(0, len(nested), length)]
            setattr(self, name, nested)
            start += each.size

    @classmethod
    def tables(cls) -> dict[str, FeatureTable]:
        return _declared(cls, FeatureTable)


class Layer(NamedTuple):
    rows: int
    width: int
    tables: type[Tables] | None = None  # without them it is a matrix, whose rows are multiplied by inputs


Looked = TypeVar("Looked", bound=Tables)


def table(*shape: int) -> Any:
    return FeatureTable(shape)


def lookup(tables: type[Looked], lanes: Lanes) -> Looked:
    layer: Any = Layer(sum(each.size for each in tables.tables().values()), lanes.width, tables)
    found: Looked = layer  # as it will be once the weights are read
    return found


def matrix(inputs: int, lanes: Lanes) -> Rows:
    layer: Any = Layer(inputs, lanes.width)
    found: Rows = layer
    return found


class Weights:
    """A subclass declares each layer by `lookup` or `matrix`. Its file lies beside its module."""

    def __init__(self, numbers: dict[str, Sequence[int]]) -> None:
        for name, layer in self.layers().items():
            rows = Lanes(layer.width).rows(numbers[name])
            setattr(self, name, layer.tables(rows) if layer.tables else rows)

    @classmethod
    def layers(cls) -> dict[str, Layer]:
        return _declared(cls, Layer)

    @classmethod
    def path(cls) -> Path:
        return Path(import_module(cls.__module__).__file__ or "").with_name("weights.bin")

    @classmethod
    def shipped(cls) -> Self:
        kind: Any = cls
        found: Self = _shipped(kind)
        return found

    @classmethod
    def header(cls) -> bytes:
        return json.dumps({name: layer[:2] for name, layer in cls.layers().items()}).encode() + b"\n"

    @classmethod
    def read(cls, path: Path) -> dict[str, Sequence[int]]:
        """Each layer's numbers, row by row."""
        data, header = zlib.decompress(path.read_bytes()), cls.header()
        if not data.startswith(header):
            raise ValueError(f"{path} holds the weights of another network")
        count = (len(data) - len(header)) // 2
        pairs = bytearray(2 * count)
        pairs[0::2], pairs[1::2] = data[len(header) : -count], data[-count:]
        numbers: dict[str, Sequence[int]] = {}
        steps = iter(struct.unpack(f"<{count}h", pairs))
        for name, (rows, width, _) in cls.layers().items():
            row = [0] * width
            numbers[name] = layer = list[int]()
            for _ in range(rows):
                row = [before + step - OFFSET for before, step in zip(row, steps, strict=False)]
                layer += row
        return numbers


@cache
def _shipped(kind: Any) -> Any:
    return kind(kind.read(kind.path()))
