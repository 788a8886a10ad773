"""The network's weights file: a line of JSON with each table's shape, then 16-bit integers, all deflated."""

import json
import math
import struct
import zlib
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from keltis_core.bots.lanes import FRACTION, Lanes

FOLDER = Path(__file__).parent


class Tables:
    """Named groups of tables. A table is nested lists, indexed by a feature's values, of vectors."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...


def read_tables(path: Path) -> Tables:
    header, _, numbers = zlib.decompress(path.read_bytes()).partition(b"\n")
    groups, start = Tables(), 0
    for name, (*shape, width) in json.loads(header).items():
        size = math.prod(shape) * width
        rows: list[Any] = Lanes(width).rows(struct.unpack_from(f"<{size}h", numbers, 2 * start))
        start += size
        group, _, table = name.partition(".")
        if not table.startswith("from_"):  # matrices get their second factor from their input
            rows = [row << FRACTION for row in rows]
        for length in reversed(shape[1:]):
            rows = [rows[first : first + length] for first in range(0, len(rows), length)]
        setattr(vars(groups).setdefault(group, Tables()), table, rows)
    return groups


@cache
def shipped(game: str) -> Tables:
    return read_tables(FOLDER / f"{game}.weights")
