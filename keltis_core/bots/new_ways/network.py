"""The part of the network that reads the ways, stones and figures of Neue Wege."""

from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import NamedTuple

from keltis_core.bots.cards.board_features import STONE, Clock, Figures, SeatOutlook
from keltis_core.bots.cards.card_features import REMEMBERED
from keltis_core.bots.cards.layers import NARROW, WIDE, product
from keltis_core.bots.cards.network import EACH_COLOUR, CardNetwork, context_of
from keltis_core.bots.cards.terrain import Terrain
from keltis_core.bots.common import ByBoard
from keltis_core.bots.lanes import FRACTION
from keltis_core.bots.new_ways import features, routes
from keltis_core.bots.new_ways.features import Stones
from keltis_core.bots.new_ways.tables import FigureTables, NewWaysWeights, WayTables
from keltis_core.bots.weights import Rows
from keltis_core.notation import COLOURS
from keltis_core.rules.new_ways import SET_POINTS, SET_SIZE, NewWaysTableau


@lru_cache(4)
def _worth_rows(weights: NewWaysWeights) -> list[int]:
    """Two matrices side by side, as one product is quicker than two."""
    both = zip(weights.step_from_colour, weights.stone_from_colour, strict=True)
    return [step + (stone << NARROW.bits) for step, stone in both]


@lru_cache(REMEMBERED)
def _worths(weights: NewWaysWeights, unit: int) -> tuple[int, int]:
    """Of a step, and of a stone."""
    both = product(WIDE, unit, _worth_rows(weights))
    stone = (both >> NARROW.bits - 1) + 1 >> 1
    return both - (stone << NARROW.bits), stone


class Layout(NamedTuple):
    """What the seat's figures and stones tell, whatever its cards."""

    ways: list[int]  # by colour
    stops: list[routes.Stop]
    figures: list[tuple[int, int, Rows, int]]  # each different one's field, unit and matrix, and how many


class NewWaysNetwork(CardNetwork[NewWaysTableau, NewWaysWeights]):
    survey = ByBoard(lambda board: Terrain(board, board.fields, len(COLOURS)))

    def __init__(
        self, weights: NewWaysWeights, tableau: NewWaysTableau, seat: int, hand: Sequence[str]
    ) -> None:
        super().__init__(weights, tableau, seat, hand)
        self._layouts: dict[object, Layout] = {}

    def stone_piles(self, tableau: NewWaysTableau) -> tuple[int, ...]:
        return tableau.stone_piles

    def figures(self, tableau: NewWaysTableau, seat: int) -> Figures:
        return tuple(map(self.terrain.numbers.__getitem__, tableau.figures[seat]))

    def pieces(self, tableau: NewWaysTableau, seat: int) -> object:
        return tableau.figures[seat], tableau.stone_colours[seat]

    def stone_count(self, tableau: NewWaysTableau, seat: int) -> int:
        return len(COLOURS) - tableau.stone_colours[seat].count(0)

    def score(self, tableau: NewWaysTableau, seat: int) -> int:
        values = [self.terrain.row_values[tableau.board.fields[here].row] for here in tableau.figures[seat]]
        sets = sum([held >= SET_SIZE for held in tableau.stone_colours[seat]])
        stones = tableau.board.stone_value(self.stone_count(tableau, seat)) + SET_POINTS * sets
        return values[0] + sum(values) + tableau.bonus[seat] + stones

    def own_side(
        self, tableau: NewWaysTableau, figures: Figures, units: list[int], clock: Clock, own: SeatOutlook
    ) -> int:
        weights, key = (
            self.weights,
            (figures, tableau.stone_colours[self.seat], tableau.stone_piles, self._tiles),
        )
        if (layout := self._layouts.get(key)) is None:
            layout = self._layouts[key] = self._layout(tableau, figures)
        units = list(map(WIDE.relu, map(add, units, layout.ways)))
        ahead = routes.prospects(weights.route, layout.stops, [_worths(weights, unit) for unit in units])
        context = context_of(clock, weights.figure_clock) + context_of(own, weights.figure_standing)
        pooled = 0
        for here, unit, from_route, count in layout.figures:
            route = product(NARROW, ahead[here] >> FRACTION, from_route) if here in ahead else 0
            pooled += count * NARROW.relu(context + unit + route)
        colours = product(WIDE, sum(units), weights.first_from_colours)
        return colours + product(NARROW, pooled, weights.first_from_figures)

    def _layout(self, tableau: NewWaysTableau, figures: Figures) -> Layout:
        weights, stones = self.weights, self._stones(tableau, self.seat)
        large, *small = zip(figures, self._figures(weights.figure, figures), strict=True)
        different = [(*each, weights.small_from_route, small.count(each)) for each in dict.fromkeys(small)]
        return Layout(
            self._ways(weights.colour, figures, stones, self.rival_figures),
            routes.stops_ahead(
                weights.route, self.terrain, self._tiles, figures, routes.wanted_stones(stones)
            ),
            [(*large, weights.large_from_route, 1), *different],
        )

    def rival_side(self, tableau: NewWaysTableau, rival: int, units: list[int]) -> int:
        weights, figures = self.weights, self.figures(tableau, rival)
        ways = self._ways(weights.rival_colour, figures, self._stones(tableau, rival), ())
        colours = sum(map(NARROW.relu, map(add, units, ways)))
        pooled = sum(map(NARROW.relu, self._figures(weights.rival_figure, figures)))
        return product(NARROW, colours, weights.rival_from_colours) + product(
            NARROW, pooled, weights.rival_from_figures
        )

    def _stones(self, tableau: NewWaysTableau, seat: int) -> list[Stones]:
        held, left, piles = tableau.stone_colours[seat], tableau.stone_piles, self.terrain.pile_fields
        return [Stones(held[c], left[c], piles[COLOURS[c]], self._tiles.find(STONE + c)) for c in EACH_COLOUR]

    def _ways(self, tables: WayTables, figures: Figures, stones: list[Stones], rivals: Figures) -> list[int]:
        hunts = [features.stone_hunt(tables, self.terrain, colour, figures, rivals) for colour in stones]
        return list(map(add, hunts, features.demand(tables, self.terrain, figures)))

    def _figures(self, tables: FigureTables, figures: Figures) -> list[int]:
        return [
            features.figure(tables, self.terrain, here, i == 0, figures.count(here))
            for i, here in enumerate(figures)
        ]
