"""The time for a turn. No relay attests a time, so each device goes by its own clock and what it has seen."""

from collections.abc import Iterable
from typing import NamedTuple

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600
LIMITS = (5 * MINUTE, DAY, 3 * DAY, 7 * DAY)
DEFAULT_LIMIT = 7 * DAY
MAX_SIGHTINGS = 6


class Sighting(NamedTuple):
    """A wait began between these two times of this device."""

    earliest: float  # it was last up to date, or made a move
    seen: float

    def began(self, reported: Iterable[float]) -> float:
        """Of what others say, the latest counts, and only between the two."""
        return max(self.earliest, min(self.seen, max(reported, default=self.seen)))


class TurnClock:
    def __init__(self, limit: int, sightings: dict[str, list[float]]) -> None:
        self.limit = limit
        self.sightings = {wait: Sighting(*map(float, times)) for wait, times in sightings.items()}

    def see(self, wait: str, earliest: float, now: float) -> None:
        if wait not in self.sightings:
            latest = list(self.sightings.items())[1 - MAX_SIGHTINGS :]
            self.sightings = dict(latest) | {wait: Sighting(min(earliest, now), now)}

    def claimable_at(self, wait: str) -> float | None:
        """When this device may claim: a whole limit after it first saw the wait."""
        sighting = self.sightings.get(wait)
        return sighting.seen + self.limit if sighting and self.limit else None

    def due_at(self, wait: str, reported: Iterable[float]) -> float | None:
        """When this device honours another's claim."""
        sighting = self.sightings.get(wait)
        return sighting.began(reported) + self.limit if sighting and self.limit else None


def is_short(left: float, limit: int) -> bool:
    return left <= min(limit / 2, DAY)
