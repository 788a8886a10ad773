"""What the network is told about time and a seat as a whole. Each function adds up rows of its tables.

No feature names a field or a colour: only distances, values and what lies ahead.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keltis_core.bots.cards.tables import ClockTables, StandingTables
from keltis_core.bots.cards.terrain import FAR, Terrain
from keltis_core.notation import COLOURS
from keltis_core.rules.cards import GOAL_LIMIT

Figures = tuple[int, ...]  # one seat's, as field numbers; in Neue Wege the large one is first

BARE, CLOVER, DISCARD, STONE = 0, 4, 5, 6  # 1 to 3 are number tiles; a stone's colour is added to STONE


def points(row: int, amount: int) -> int:
    """A row whose feature is an amount of points: it holds the weights for 8 of them."""
    return amount * (row >> 3)


def tile_kinds(terrain: Terrain, tiles: dict[str, str]) -> bytes:
    """By field."""
    kinds = bytearray(len(terrain.places))
    for field, tile in tiles.items():
        if tile.startswith("stone"):
            kind = STONE + COLOURS.index(tile.partition(" ")[2])
        else:
            kind = {"clover": CLOVER, "discard": DISCARD}.get(tile) or int(tile) // terrain.scale
        kinds[terrain.numbers[field]] = kind
    return bytes(kinds)


def steps_to_end(terrain: Terrain, figures: Sequence[int]) -> list[int]:
    """The distances of the figures that are not yet in the goal area, nearest first."""
    return sorted(filter(None, [terrain.places[here].to_goal for here in figures]))


class Clock(NamedTuple):
    """How near the end is."""

    seats: int
    deck: int  # once the hands are full again
    wait: int  # the turns before the viewer's next
    in_goal: int
    haste: int  # the fewest steps that would end the game
    owed: int  # the cards that the viewer is about to draw from the deck

    def sum(self, tables: ClockTables) -> int:
        turns = (self.deck - self.wait + self.seats - 1) // self.seats
        total = tables.turns[min(turns, 32)] + tables.last_cards[self.seats - 2][min(self.deck, 12)]
        total += tables.wait[self.seats - 2][self.wait] + tables.in_goal[self.in_goal]
        total += tables.haste[min(self.haste, 24)] + tables.owed[self.owed]
        return total


class SeatOutlook(NamedTuple):
    """One seat as a whole."""

    seats: int
    stones: int  # what the stones' table counts: stones, or their colours
    table: tuple[int, ...]
    alone: int  # the fewest steps in which this seat alone would end the game
    out: int  # the figures that have left the start

    @classmethod
    def of(cls, terrain: Terrain, figures: Figures, stones: int, seats: int, in_goal: int) -> "SeatOutlook":
        alone = sum(steps_to_end(terrain, figures)[: GOAL_LIMIT - in_goal])
        return cls(seats, stones, terrain.stones, alone, len(figures) - figures.count(0))

    def sum(self, tables: StandingTables) -> int:
        total = tables.bias[self.seats - 2] + tables.stones[min(self.stones, 5)]
        for more, row in enumerate(tables.stone_gains, 1):
            total += points(row, self.table[self.stones + more] - self.table[self.stones])
        total += tables.alone[min(self.alone, 15)] + tables.out[self.out]
        return total


def race(own: int, rival: int) -> int:
    """From 0 if a rival is nearer to a stone, to 3 if none can reach it."""
    return 3 if rival >= FAR else 2 if rival > own + 1 else int(rival >= own)
