"""What the network is told about figures, tiles and time. Each function adds up rows of its tables.

No feature names a field or a colour: only distances, values and what lies ahead.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.bots.cards.card_features import REMEMBERED
from keltis_core.bots.cards.terrain import FAR, SIGHT, Terrain
from keltis_core.bots.cards.weights import Tables
from keltis_core.notation import COLOURS
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.rules.new_ways import SET_SIZE

Figures = tuple[int, ...]  # one seat's, as field numbers; in Neue Wege the large one is first

BARE, CLOVER, DISCARD, STONE = 0, 4, 5, 6  # 1 to 3 are number tiles; a stone's colour is added to STONE
SMALL, LARGE, UNDECIDED = range(3)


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

    def sum(self, tables: Tables) -> int:
        turns = (self.deck - self.wait + self.seats - 1) // self.seats
        total: int = tables.turns[min(turns, 32)] + tables.last_cards[self.seats - 2][min(self.deck, 12)]
        total += tables.wait[self.seats - 2][self.wait] + tables.in_goal[self.in_goal]
        total += tables.haste[min(self.haste, 24)] + tables.owed[self.owed]
        return int(total)


class Standing(NamedTuple):
    """One seat as a whole."""

    seats: int
    stones: int  # what the stones' table counts: stones, or their colours
    table: tuple[int, ...]
    alone: int  # the fewest steps in which this seat alone would end the game
    out: int  # the figures that have left the start

    @classmethod
    def of(cls, terrain: Terrain, figures: Figures, stones: int, seats: int, in_goal: int) -> "Standing":
        alone = sum(steps_to_end(terrain, figures)[: GOAL_LIMIT - in_goal])
        return cls(seats, stones, terrain.stones, alone, len(figures) - figures.count(0))

    def sum(self, tables: Tables) -> int:
        total: int = tables.bias[self.seats - 2] + tables.stones[min(self.stones, 5)]
        for more, row in enumerate(tables.stone_gains, 1):
            total += points(row, self.table[self.stones + more] - self.table[self.stones])
        total += tables.alone[min(self.alone, 15)] + tables.out[self.out]
        return int(total)


def _race(own: int, rival: int) -> int:
    """From 0 if a rival is nearer to a stone, to 3 if none can reach it."""
    return 3 if rival >= FAR else 2 if rival > own + 1 else int(rival >= own)


@lru_cache(REMEMBERED)
def path(tables: Tables, terrain: Terrain, tiles: bytes, stone: int, size: int, rival_stone: int) -> int:
    """A path of the base game, from its tiles, the figure's stone and that of the foremost rival."""
    total: int = tables.step[size][stone]
    for ahead, tile in enumerate(tiles[stone:]):
        gain = terrain.places[stone + ahead + 1].value - terrain.places[stone].value
        total += tables.tile[ahead][tile] + points(tables.gain[ahead], gain * 2 if size == LARGE else gain)
    if (ahead := tiles[stone:PATH_LENGTH].find(STONE)) >= 0:
        rival = stone + ahead + 1 - rival_stone if rival_stone else FAR
        total += tables.race[min(ahead, 4)][_race(ahead + 1, rival)]
    return total


@lru_cache(REMEMBERED)
def demand(tables: Tables, terrain: Terrain, figures: Figures) -> list[int]:
    """By colour: which figures of Neue Wege could use a card now, in two steps and in three."""
    totals = [0] * len(COLOURS)
    for step in range(SIGHT):
        ahead = zip(*[terrain.places[here].ahead[step] for here in figures], strict=True)
        for colour, (large, *small) in enumerate(ahead):
            totals[colour] += tables.demand[step][sum(small)] + (tables.large_demand[step] if large else 0)
    return totals


class Stones(NamedTuple):
    """The wishing stones of one colour in Neue Wege, for one seat."""

    held: int
    left: int  # on the pile
    pile: int  # a field
    tile: int  # a field, or -1 once it is taken


@lru_cache(REMEMBERED)
def stone_hunt(tables: Tables, terrain: Terrain, stones: Stones, figures: Figures, rivals: Figures) -> int:
    """How far off a set of the colour is, and whether rivals will come first."""
    held, places = min(stones.held, SET_SIZE), terrain.places
    total: int = tables.pile[held][stones.left]
    if held < SET_SIZE and stones.left:
        nearest = sorted([places[here].distance[stones.pile] for here in figures])
        for place, steps in enumerate(nearest[: SET_SIZE - held]):
            total += tables.pile_distance[held][place][8 if steps == FAR else min(steps, 8) - 1]
        total += tables.pile_race[min(sum([places[here].distance[stones.pile] <= 2 for here in rivals]), 4)]
    if held < SET_SIZE and stones.tile >= 0:
        own = min([places[here].distance[stones.tile] for here in figures])
        rival = min([places[here].distance[stones.tile] for here in rivals], default=FAR)
        total += tables.stone_race[min(own, 8) - 1][_race(own, rival)] if own < FAR else 0
    return total


@lru_cache(REMEMBERED)
def figure(tables: Tables, terrain: Terrain, here: int, is_large: bool, company: int) -> int:
    place = terrain.places[here]
    total: int = (
        tables.to_end[is_large][min(place.to_end, 9)] + tables.to_goal[is_large][min(place.to_goal, 8)]
    )
    total += points(tables.value[is_large], place.value) + tables.company[company - 1]
    return int(total)
