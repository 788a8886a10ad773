"""The twin of `keltis_core.bots.new_ways.routes`.

In each lane, a figure's prospect is a sum of prices along that lane's best route. So the model need not
search: the twin says how much of each price the best routes use, and the model adds them up.
"""

import numpy as np

from keltis_core.bots.cards.board_features import BARE, STONE
from keltis_core.bots.cards.layers import NARROW
from keltis_core.bots.cards.terrain import FAR
from keltis_core.bots.new_ways.routes import FADING
from keltis_core.bots.new_ways.tables import RouteTables
from keltis_core.rules.new_ways import SET_SIZE
from keltis_tools.training.cards.board_features import POINT
from keltis_tools.training.cards.records import FIGURES, HALF_THE_FIELDS, MAX_FIELDS, NONE
from keltis_tools.training.twin import COLOURS, Record, Records, entry, inlined, local, part, record
from keltis_tools.training.twin.features import places
from keltis_tools.training.twin.vectors import (
    add_to_row,
    highest_bit,
    larger,
    relu,
    row,
    set_row,
    where_positive,
    zeros,
)

# The prices: a step in each colour, the rows of `RouteTables` (the first is a joker's step), each stone.
_ROUTE = places(RouteTables)
TILE, VALUE, GOAL = (COLOURS + table[0] for table in (_ROUTE.tile, _ROUTE.value, _ROUTE.goal))
STONES, PRICES = GOAL + 1, GOAL + 1 + COLOURS

PRICE_LIST = record(prices=(np.float32, PRICES, NARROW.width))
USES = record(shares=(np.float32, FIGURES * PRICES, NARROW.width))
ROUTES = record(**dict.fromkeys(("arrival", "best", "onward"), (np.float32, MAX_FIELDS, NARROW.width)))
_KEPT = np.zeros(1, record(share=(np.float32, 1, NARROW.width)))
for _end, _share in reversed(FADING.items()):
    _KEPT["share"][..., :_end] = _share


@inlined
def _prize(board: Record, p: Record, seat: int, field: int) -> tuple[int, int]:
    """The price of what lies on a field, and that of its stone if the seat wants one."""
    tile, pile = p.tiles[field] + 0, board.pile[field] + 0
    stone = tile - STONE if tile >= STONE else pile if pile != NONE and p.stone_piles[pile] else NONE
    if stone != NONE and p.stones[seat, stone] < SET_SIZE:
        return TILE + STONE + (tile == BARE), STONES + stone
    return TILE + (BARE if tile >= STONE else tile), NONE


@part
def plan(board: Record, p: Record, seat: int, price_list: Record, routes: Record) -> None:
    """Sets `onward`, the prospect, of each field that a figure stands on or can reach."""
    prices, kept, high, low = price_list.prices, row(_KEPT[0].share, 0), 0, 0
    for figure in range(FIGURES):
        high, low = (
            high | board.reach[p.figures[seat, figure], 0],
            low | board.reach[p.figures[seat, figure], 1],
        )
    while high or low:
        field = HALF_THE_FIELDS + highest_bit(high) if high else highest_bit(low)
        high, low = (high ^ 1 << field - HALF_THE_FIELDS, low) if high else (0, low ^ 1 << field)
        level = row(prices, VALUE) * (POINT * board.value[field]) + row(prices, GOAL) * (
            not board.to_goal[field]
        )
        best = row(routes.arrival, board.next[field, 0]) if board.ways[field] else level
        for way in range(1, board.ways[field]):
            best = larger(best, row(routes.arrival, board.next[field, way]))
        onward, (tile, stone) = relu(best - level), _prize(board, p, seat, field)
        arrival = row(prices, tile) + row(prices, board.colour[field]) + level + onward * kept
        set_row(routes.arrival, field, arrival if stone == NONE else arrival + row(prices, stone))
        set_row(routes.best, field, best)
        set_row(routes.onward, field, onward)


@entry
def trace(positions: Records, seats: Records, boards: Records, price_lists: Records, uses: Records) -> None:
    """Adds to `uses`, by figure and price, its share in the figure's prospect."""
    routes, flows, kept = local(ROUTES), local(ROUTES), row(_KEPT[0].share, 0)
    nothing = zeros(routes.arrival)
    for index in range(len(positions)):
        p, seat, shares = positions[index], seats[index], uses[index].shares
        board = boards[p.board]
        plan(board, p, seat, price_lists[index], routes)
        for figure in range(FIGURES):
            here, first = p.figures[seat, figure], figure * PRICES
            for field in range(here, board.size):
                set_row(flows.arrival, field, nothing)
            for field in range(here, board.size):
                if field != here and board.distance[here, field] == FAR:
                    continue
                arriving, (tile, stone) = row(flows.arrival, field), _prize(board, p, seat, field)
                leaving = where_positive(row(routes.onward, field), arriving * kept + (field == here))
                add_to_row(shares, first + tile, arriving)
                add_to_row(shares, first + board.colour[field], arriving)
                add_to_row(shares, first + VALUE, (arriving - leaving) * (POINT * board.value[field]))
                add_to_row(shares, first + GOAL, (arriving - leaving) * (not board.to_goal[field]))
                if stone != NONE:
                    add_to_row(shares, first + stone, arriving)
                for way in range(board.ways[field]):
                    there = board.next[field, way]
                    staying = where_positive(row(routes.best, field) - row(routes.arrival, there), leaving)
                    add_to_row(flows.arrival, there, leaving - staying)
                    leaving = staying
