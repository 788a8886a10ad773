"""Who is still in one game, and whose device moves for which seat."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from app.play.online.roster import Keys
from app.play.online.steps import COMPLAINED, LATE, UNDEALT, Ruling

ABSENT = "absent"  # out since an earlier game of the series


@dataclass(frozen=True)
class Seating:
    keys: Keys
    number: int  # each game moves the seats on by one
    out: Mapping[int, str] = field(default_factory=dict)  # by player: why
    fewest: int = 2  # people, for the game to go on
    complainer: int | None = None
    is_halted: bool = False  # by a ruling after which no other can come

    def seat(self, player: int) -> int:
        return (player - self.number) % len(self.keys)

    def player(self, seat: int) -> int:
        return (seat + self.number) % len(self.keys)

    @cached_property
    def people(self) -> list[int]:
        """Those who are still in."""
        return [player for player, key in enumerate(self.keys) if key is not None and player not in self.out]

    def people_after(self, player: int) -> list[int]:
        """The others who are still in, in the order of play."""
        others = (person for person in self.people if person != player)
        return sorted(others, key=lambda person: (person - player) % len(self.keys))

    def mover(self, seat: int) -> int:
        """A bot's seat is moved by the next person's device, which the game has to wait for anyway."""
        return self._movers[seat]

    @cached_property
    def _movers(self) -> list[int]:
        players = map(self.player, range(len(self.keys)))
        return [
            each if each in self.people else next(iter(self.people_after(each)), each) for each in players
        ]

    @property
    def is_forfeited(self) -> bool:
        return self.is_halted or len(self.people) < self.fewest or len(self.keys) - len(self.out) < 2

    @property
    def has_stopped(self) -> bool:
        return self.is_forfeited or self.complainer is not None

    def allows(self, ruling: Ruling) -> bool:
        if self.is_forfeited:
            return False
        if self.complainer is not None:
            return ruling.what == LATE  # also for a shuffler who is out, and whose secret is needed
        return ruling.player in (self.out if ruling.what == UNDEALT else self.people)

    def after(self, ruling: Ruling) -> Self:
        if ruling.what == COMPLAINED:
            return replace(self, complainer=ruling.player)
        if ruling.what == UNDEALT:
            return replace(self, is_halted=True)
        return replace(
            self, out={ruling.player: ruling.what, **self.out}, is_halted=self.complainer is not None
        )
