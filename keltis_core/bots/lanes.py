"""Vector arithmetic for small networks, done on Python's big integers.

A vector is one integer with a 32-bit lane for each entry, so that `+`, `-` and `*` by a number work on all
entries at once, in C. It is exact, and so the same on every Python. Entries must stay within ±2**31.
"""

import struct
from collections.abc import Sequence

LANE = 32
FRACTION = 10  # the binary places of weights, inputs and activations; their products have twice as many
ONE = 1 << FRACTION
_SIGN = 1 << LANE - 1
_FULL = (1 << LANE) - 1


class Lanes:
    """Vectors of one width."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.bits = LANE * width
        self._layout = struct.Struct(f"<{width}i")
        self.signs = sum(_SIGN << LANE * lane for lane in range(width))
        self._last = self.bits - LANE

    def pack(self, entries: Sequence[int]) -> int:
        return (int.from_bytes(self._layout.pack(*entries), "little") ^ self.signs) - self.signs

    def unpack(self, vector: int) -> tuple[int, ...]:
        return self._layout.unpack((vector + self.signs ^ self.signs).to_bytes(self.bits // 8, "little"))

    def rows(self, weights: Sequence[int]) -> list[int]:
        """A matrix, given row by row, as one vector a row."""
        return [
            self.pack(weights[start : start + self.width]) for start in range(0, len(weights), self.width)
        ]

    def relu(self, vector: int) -> int:
        """Negative entries become 0, the others are divided by ONE. Lanes beyond the width are dropped."""
        raised = vector + self.signs
        positive = raised & self.signs
        return (raised & positive - (positive >> LANE - 1 - FRACTION)) >> FRACTION

    def column(self, entries: Sequence[int]) -> int:
        """Weights in the form that `dot` needs."""
        return self.pack(entries[::-1])

    def dot(self, vector: int, column: int) -> int:
        """One long multiplication: its middle lane is the dot product."""
        middle = (vector * column >> self._last - 1) + 1 >> 1
        return (middle + _SIGN & _FULL) - _SIGN
