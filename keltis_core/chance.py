"""Seeded chance that is the same on every Python. Stored games depend on every constant here."""

from typing import Any, Protocol

SEED_BITS = 128
_MASK = (1 << SEED_BITS) - 1
_GOLDEN = 0x9E3779B97F4A7C15F39CC0605CEDC835
_MULTIPLIER = 0x2360ED051FC65DA44385DF649FCCF645


class Chance(Protocol):
    """What imagining hidden cards needs. `Generator` and `random.Random` both fit."""

    def shuffle(self, items: list[Any], /) -> None: ...
    def randrange(self, stop: int, /) -> int: ...


def _mix(value: int) -> int:
    for _ in range(3):
        value = (value ^ value >> 64) * _MULTIPLIER & _MASK
    return value ^ value >> 64


class Generator:
    """A counter, scrambled. Each `stream` of a seed is independent of the others."""

    def __init__(self, seed: int, stream: str = "") -> None:
        self._counter = _mix(seed + _GOLDEN & _MASK)
        for byte in stream.encode():
            self._counter = _mix(self._counter + byte + 1 & _MASK)

    def randrange(self, stop: int, /) -> int:
        self._counter = self._counter + _GOLDEN & _MASK
        return _mix(self._counter) * stop >> SEED_BITS

    def shuffle(self, items: list[Any], /) -> None:
        for last in range(len(items) - 1, 0, -1):
            other = self.randrange(last + 1)
            items[last], items[other] = items[other], items[last]
