"""The network's route planner for Neue Wege: value iteration over the board's graph, in 32 lanes at once.

Each lane has learnt its own price for tiles, rows and steps. What a step or a stone of a colour is worth
comes from that colour's unit, so it depends on the hand. A field's prospect is that of its best way.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from keltis_core.bots.cards.board_features import BARE, STONE, Figures, points
from keltis_core.bots.cards.layers import NARROW
from keltis_core.bots.cards.terrain import FAR, Terrain
from keltis_core.bots.lanes import FRACTION, LANE
from keltis_core.bots.new_ways.features import Stones
from keltis_core.bots.new_ways.tables import RouteTables
from keltis_core.rules.new_ways import SET_SIZE

# How much of a prospect the lanes up to each one keep, a step earlier; the rest keep none. Then their masks.
FADING = {12: 1.0, 22: 0.75, 28: 0.5}
_FAR, _MIDDLE, _NEAR = ((1 << LANE * end) - (1 << LANE * start) for start, end in pairwise((0, *FADING)))
_FADING = _FAR | _MIDDLE | _NEAR
_TWO_SIGNS, _WHOLE_BITS = 2 * NARROW.signs, LANE - 1 - FRACTION
NO_STONE = -1

Stop = tuple[int, tuple[int, ...], int, int, int, int]  # field, ways, colour, stone, level, level and tile


@lru_cache(64)
def _stops(
    tables: RouteTables, terrain: Terrain, tiles: bytes, wanted: tuple[tuple[int, int], ...]
) -> list[Stop]:
    """All that does not depend on the hand, by field. `wanted`: the fields and colours of useful stones."""
    stops, stones = [], dict(wanted)
    for field, (place, tile) in enumerate(zip(terrain.places, tiles, strict=True)):
        level = points(tables.value[0], place.value) + (0 if place.to_goal else tables.goal[0])
        kind = STONE + (tile == BARE) if field in stones else BARE if tile >= STONE else tile
        stops.append(
            (field, place.next, place.colour, stones.get(field, NO_STONE), level, level + tables.tile[kind])
        )
    return stops


@lru_cache(512)
def _fields_ahead(terrain: Terrain, figures: Figures) -> list[int]:
    """The fields that the figures stand on or can reach, last first."""
    nearest = map(min, *[terrain.places[here].distance for here in figures])
    return [field for field, steps in enumerate(nearest) if steps < FAR or field in figures][::-1]


def wanted_stones(stones: Sequence[Stones]) -> tuple[tuple[int, int], ...]:
    return tuple(
        (field, colour)
        for colour, (held, left, pile, tile) in enumerate(stones)
        for field in (pile if left else -1, tile)
        if held < SET_SIZE and field >= 0
    )


def stops_ahead(
    tables: RouteTables, terrain: Terrain, tiles: bytes, figures: Figures, wanted: tuple[tuple[int, int], ...]
) -> list[Stop]:
    return list(map(_stops(tables, terrain, tiles, wanted).__getitem__, _fields_ahead(terrain, figures)))


def prospects(
    tables: RouteTables, stops: Sequence[Stop], worths: Sequence[tuple[int, int]]
) -> dict[int, int]:
    """By field that leads on: ONE times its prospect, from each colour's worth of a step and a stone."""
    steps, signs = [step for step, _ in worths] + tables.joker, NARROW.signs
    onward: dict[int, int] = {}
    arrivals: dict[int, int] = {}
    # This loop is a fifth of all thinking, so `Lanes.relu` is written out, and its division is put off.
    for field, ways, colour, stone, level, fixed in stops:
        arrival = fixed + steps[colour] if stone == NO_STONE else fixed + steps[colour] + worths[stone][1]
        if ways:
            best = arrivals[ways[0]] + signs
            for way in ways[1:]:
                raised = arrivals[way] + _TWO_SIGNS - best
                positive = raised & signs
                best += raised & positive - (positive >> _WHOLE_BITS)
            raised = best - level
            positive = raised & signs
            onward[field] = gain = raised & positive - (positive >> _WHOLE_BITS)
            arrival += (gain & _FADING) - ((gain & _MIDDLE) >> 2) - ((gain & _NEAR) >> 1)
        arrivals[field] = arrival
    return onward
