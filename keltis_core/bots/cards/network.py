"""The value network: what one seat can expect from a position, knowing only its own hand.

One unit with the same weights reads each colour, and another each figure of Neue Wege. Smaller ones read
each rival. Their sums pass through two layers to the chance of winning and the final margin.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from operator import add
from typing import Any, Generic, NamedTuple, TypeVar

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.bots.cards import board_features as board
from keltis_core.bots.cards import card_features as cards
from keltis_core.bots.cards import routes
from keltis_core.bots.cards.board_features import Clock, Figures, Standing, Stones, points
from keltis_core.bots.cards.card_features import REMEMBERED, Numbers
from keltis_core.bots.cards.layers import NARROW, OUTPUTS, WIDE, product
from keltis_core.bots.cards.terrain import terrain_of
from keltis_core.bots.cards.weights import Tables
from keltis_core.bots.lanes import ONE
from keltis_core.notation import COLOURS, NUMBER_OF
from keltis_core.rules.base import BaseTableau
from keltis_core.rules.cards import GOAL_LIMIT, HAND_SIZE, CardTableau
from keltis_core.rules.new_ways import SET_POINTS, SET_SIZE, NewWaysTableau

POINTS_AN_OUTPUT = 16
POINTS_A_LOGIT = 8
LARGEST_LEAD = 80
EACH_COLOUR = range(len(COLOURS))

Cards = TypeVar("Cards", bound=CardTableau)


class Forecast(NamedTuple):
    logit: float  # of winning
    margin: float  # over the best rival at the end


@lru_cache(REMEMBERED)
def _context(part: Clock | Standing, tables: Tables) -> int:
    return part.sum(tables)


class Network(ABC, Generic[Cards]):
    """Serves one seat for one turn: until it draws from the deck, what it has not seen stays the same."""

    def __init__(self, weights: Tables, tableau: Cards, seat: int, hand: Sequence[str]) -> None:
        self.weights, self.seat = weights, seat
        self.terrain = terrain_of(tableau.board)
        self.rivals = [(seat + by) % tableau.seats for by in range(1, tableau.seats)]
        self.unseen = cards.by_colour(tableau.unseen(seat, hand))
        self.rival_figures = sum((self.figures(tableau, rival) for rival in self.rivals), ())
        self.rival_scores = [self.score(tableau, rival) for rival in self.rivals]
        self._tiles_read: dict[str, str] | None = None
        self._tiles = b""
        self._colours: dict[object, int] = {}
        self._rival_sides: dict[object, list[int]] = {}

    @abstractmethod
    def figures(self, tableau: Cards, seat: int) -> Figures: ...

    @abstractmethod
    def stone_count(self, tableau: Cards, seat: int) -> int: ...

    @abstractmethod
    def score(self, tableau: Cards, seat: int) -> int:
        """The same as the tableau's, but quicker."""

    @abstractmethod
    def own_side(
        self, tableau: Cards, figures: Figures, units: list[int], clock: Clock, own: Standing
    ) -> int:
        """Adds the board to the colours' units, and gives their part of the first layer."""

    @abstractmethod
    def rival_side(self, tableau: Cards, rival: int, units: list[int]) -> int: ...

    def forecast(self, tableau: Cards, hand: Sequence[str]) -> Forecast:
        """For a running game. A turn that has begun counts as finished, with the deck filling the hand."""
        weights, figures = self.weights, self.figures(tableau, self.seat)
        if tableau.tiles is not self._tiles_read:
            self._tiles_read, self._tiles = tableau.tiles, board.tile_kinds(self.terrain, tableau.tiles)
        clock, own = self._clock(tableau, figures), self._standing(tableau, self.seat, figures)
        context = _context(clock, weights.colour_clock) + _context(own, weights.colour_standing)
        units = [context + self._own_cards(tableau, *held) for held in enumerate(cards.by_colour(hand))]
        score = self.score(tableau, self.seat)
        leads = [(score - other) // self.terrain.scale for other in self.rival_scores]
        first = _context(clock, weights.trunk_clock) + _context(own, weights.trunk_standing)
        first += self.own_side(tableau, figures, units, clock, own) + self._all_rivals(tableau, leads, clock)
        second = weights.trunk.bias[0] + product(WIDE, WIDE.relu(first), weights.trunk.from_first)
        out = weights.trunk.out[0] + product(NARROW, NARROW.relu(second), weights.trunk.from_second)
        win, gain, sharpness = (entry / ONE**2 for entry in OUTPUTS.unpack(out)[:3])
        margin = sum(leads) / len(leads) + POINTS_AN_OUTPUT * gain
        return Forecast(win + margin * (1 + sharpness) / POINTS_A_LOGIT, margin)

    def _clock(self, tableau: Cards, figures: Figures) -> Clock:
        deck = max(0, tableau.deck_size - HAND_SIZE + tableau.hand_sizes[tableau.to_move])
        wait = (self.seat - tableau.to_move - (tableau.phase != "card")) % tableau.seats
        haste = sum(
            board.steps_to_end(self.terrain, figures + self.rival_figures)[: GOAL_LIMIT - tableau.in_goal]
        )
        return Clock(
            tableau.seats, deck, wait, tableau.in_goal, haste, HAND_SIZE - tableau.hand_sizes[self.seat]
        )

    def _standing(self, tableau: Cards, seat: int, figures: Figures) -> Standing:
        return Standing.of(
            self.terrain, figures, self.stone_count(tableau, seat), tableau.seats, tableau.in_goal
        )

    def _own_cards(self, tableau: Cards, colour: int, hand: Numbers) -> int:
        row, pile = tableau.rows[self.seat][colour], tableau.piles[colour]
        key = colour, row, hand, pile[-1:]
        if key not in self._colours:
            seat_rows = [tableau.rows[seat][colour] for seat in (self.seat, *self.rivals)]
            unseen, top = self.unseen[colour], NUMBER_OF[pile[-1]] if pile else None
            total = cards.row_and_hand(self.weights.colour, row, hand, unseen)
            total += cards.offer(self.weights.offer, seat_rows, hand, unseen, top)
            if top is not None and cards.fit(seat_rows[1], unseen, top) < cards.CLOSE_FIT:
                total += self.gift(tableau, colour)
            self._colours[key] = total
        return self._colours[key]

    def gift(self, tableau: Cards, colour: int) -> int:
        """More on what the next player would do with a pile's top card that suits them."""
        return 0

    def _all_rivals(self, tableau: Cards, leads: list[int], clock: Clock) -> int:
        weights = self.weights
        key = tableau.in_goal, self._tiles, getattr(tableau, "stone_piles", None)
        if key not in self._rival_sides:
            self._rival_sides[key] = [self._one_rival(tableau, rival) for rival in self.rivals]
        leads = [_clamp(lead, LARGEST_LEAD) for lead in leads]
        context, pooled = _context(clock, weights.rival_clock), 0
        for side, place, lead in zip(self._rival_sides[key], weights.rival.place, leads, strict=False):
            gap = points(weights.rival.lead[0], lead) + weights.rival.lead_band[(_clamp(lead, 40) + 40) // 4]
            pooled += NARROW.relu(side + context + place + gap)
        total: int = (
            points(weights.trunk.lead[0], min(leads)) + weights.trunk.lead_band[_clamp(min(leads), 20) + 20]
        )
        return total + product(NARROW, pooled, weights.trunk.from_rivals)

    def _one_rival(self, tableau: Cards, rival: int) -> int:
        weights, standing = self.weights, self._standing(tableau, rival, self.figures(tableau, rival))
        context = _context(standing, weights.rival_colour_standing)
        colours = zip(tableau.rows[rival], cards.by_colour(tableau.known[rival]), self.unseen, strict=True)
        units = [context + cards.row_and_hand(weights.rival_colour, *colour) for colour in colours]
        return _context(standing, weights.rival_standing) + self.rival_side(tableau, rival, units)


def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))


class BaseNetwork(Network[BaseTableau]):
    def __init__(self, weights: Tables, tableau: BaseTableau, seat: int, hand: Sequence[str]) -> None:
        super().__init__(weights, tableau, seat, hand)
        self._foremost = [
            max(tableau.steps[rival][colour] for rival in self.rivals) for colour in EACH_COLOUR
        ]

    def figures(self, tableau: BaseTableau, seat: int) -> Figures:
        """All paths have the same distances and values, so the first stands for each."""
        return tableau.steps[seat]

    def stone_count(self, tableau: BaseTableau, seat: int) -> int:
        return tableau.stones[seat]

    def score(self, tableau: BaseTableau, seat: int) -> int:
        steps, large, values = tableau.steps[seat], tableau.large[seat], self.terrain.row_values
        figures = sum(map(values.__getitem__, steps)) + (0 if large is None else values[steps[large]])
        return figures + tableau.bonus[seat] + tableau.board.stone_value(tableau.stones[seat])

    def gift(self, tableau: BaseTableau, colour: int) -> int:
        rival = self.rivals[0]
        row: int = self.weights.offer.next_step[_size(tableau, rival, colour)][tableau.steps[rival][colour]]
        return row

    def own_side(
        self, tableau: BaseTableau, figures: Figures, units: list[int], clock: Clock, own: Standing
    ) -> int:
        paths = self._paths(self.weights.colour, tableau, self.seat, self._foremost)
        return product(WIDE, sum(map(WIDE.relu, map(add, units, paths))), self.weights.trunk.from_colours)

    def rival_side(self, tableau: BaseTableau, rival: int, units: list[int]) -> int:
        paths = self._paths(self.weights.rival_colour, tableau, rival, [0] * len(COLOURS))
        return product(NARROW, sum(map(NARROW.relu, map(add, units, paths))), self.weights.rival.from_colours)

    def _paths(self, tables: Tables, tableau: BaseTableau, seat: int, rivals: list[int]) -> list[int]:
        found = []
        for colour, stone in enumerate(tableau.steps[seat]):
            tiles = self._tiles[1 + PATH_LENGTH * colour : 1 + PATH_LENGTH * (colour + 1)]
            found.append(
                board.path(tables, self.terrain, tiles, stone, _size(tableau, seat, colour), rivals[colour])
            )
        return found


def _size(tableau: BaseTableau, seat: int, colour: int) -> int:
    if tableau.large[seat] is None and not tableau.steps[seat][colour]:
        return board.UNDECIDED
    return board.LARGE if tableau.large[seat] == colour else board.SMALL


@lru_cache(REMEMBERED)
def _worths(tables: Tables, unit: int) -> tuple[int, int]:
    return product(WIDE, unit, tables.from_step), product(WIDE, unit, tables.from_stone)


class NewWaysNetwork(Network[NewWaysTableau]):
    def figures(self, tableau: NewWaysTableau, seat: int) -> Figures:
        return tuple(map(self.terrain.numbers.__getitem__, tableau.figures[seat]))

    def stone_count(self, tableau: NewWaysTableau, seat: int) -> int:
        return len(COLOURS) - tableau.stone_colours[seat].count(0)

    def score(self, tableau: NewWaysTableau, seat: int) -> int:
        values = [self.terrain.row_values[tableau.board.fields[here].row] for here in tableau.figures[seat]]
        sets = sum([held >= SET_SIZE for held in tableau.stone_colours[seat]])
        stones = tableau.board.stone_value(self.stone_count(tableau, seat)) + SET_POINTS * sets
        return values[0] + sum(values) + tableau.bonus[seat] + stones

    def own_side(
        self, tableau: NewWaysTableau, figures: Figures, units: list[int], clock: Clock, own: Standing
    ) -> int:
        weights, stones = self.weights, self._stones(tableau, self.seat)
        ways = self._ways(weights.colour, figures, stones, self.rival_figures)
        units = list(map(WIDE.relu, map(add, units, ways)))
        worths = [_worths(weights.route, unit) for unit in units]
        ahead = routes.prospects(
            weights.route, self.terrain, self._tiles, figures, routes.wanted_stones(stones), worths
        )
        context, pooled = _context(clock, weights.figure_clock) + _context(own, weights.figure_standing), 0
        for index, (unit, prospect) in enumerate(
            zip(self._figures(weights.figure, figures), ahead, strict=True)
        ):
            pooled += NARROW.relu(
                context + unit + product(NARROW, prospect, weights.route.from_route[index == 0])
            )
        return product(WIDE, sum(units), weights.trunk.from_colours) + product(
            NARROW, pooled, weights.trunk.from_figures
        )

    def rival_side(self, tableau: NewWaysTableau, rival: int, units: list[int]) -> int:
        weights, figures = self.weights, self.figures(tableau, rival)
        ways = self._ways(weights.rival_colour, figures, self._stones(tableau, rival), ())
        colours = sum(map(NARROW.relu, map(add, units, ways)))
        pooled = sum(map(NARROW.relu, self._figures(weights.rival_figure, figures)))
        return product(NARROW, colours, weights.rival.from_colours) + product(
            NARROW, pooled, weights.rival.from_figures
        )

    def _stones(self, tableau: NewWaysTableau, seat: int) -> list[Stones]:
        held, left, piles = tableau.stone_colours[seat], tableau.stone_piles, self.terrain.pile_fields
        return [
            Stones(held[c], left[c], piles[COLOURS[c]], self._tiles.find(board.STONE + c))
            for c in EACH_COLOUR
        ]

    def _ways(self, tables: Tables, figures: Figures, stones: list[Stones], rivals: Figures) -> list[int]:
        hunts = [board.stone_hunt(tables, self.terrain, colour, figures, rivals) for colour in stones]
        return list(map(add, hunts, board.demand(tables, self.terrain, figures)))

    def _figures(self, tables: Tables, figures: Figures) -> list[int]:
        return [
            board.figure(tables, self.terrain, here, i == 0, figures.count(here))
            for i, here in enumerate(figures)
        ]


NETWORKS: dict[str, type[Network[Any]]] = {"base": BaseNetwork, "new-ways": NewWaysNetwork}
