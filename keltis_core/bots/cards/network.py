"""The value network: what one seat can expect from a position, knowing only its own hand.

One unit with the same weights reads each colour, and another each figure of Neue Wege. Smaller ones read
each rival. Their sums pass through two layers to the chance of winning and the final margin.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import lru_cache
from math import tanh
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from keltis_core.bots.cards import board_features as board
from keltis_core.bots.cards import card_features as cards
from keltis_core.bots.cards.board_features import Clock, Figures, SeatOutlook, points
from keltis_core.bots.cards.card_features import REMEMBERED, Numbers
from keltis_core.bots.cards.layers import NARROW, OUTPUTS, WIDE, product
from keltis_core.bots.cards.tables import CardWeights
from keltis_core.bots.cards.terrain import Terrain
from keltis_core.bots.common import ByBoard
from keltis_core.bots.lanes import ONE
from keltis_core.notation import COLOURS, NUMBER_OF
from keltis_core.rules.cards import GOAL_LIMIT, CardTableau
from keltis_core.rules.hands import HAND_SIZE
from keltis_core.rules.rows import Row

POINTS_AN_OUTPUT = 16
POINTS_A_LOGIT = 8
LARGEST_LEAD = 80
EACH_COLOUR = range(len(COLOURS))

Cards = TypeVar("Cards", bound=CardTableau)
Own = TypeVar("Own", bound=CardWeights)


class Forecast(NamedTuple):
    logit: float  # of winning
    margin: float  # over the best rival at the end

    @property
    def chance(self) -> float:
        return 0.5 + tanh(self.logit / 2) / 2


class Context(NamedTuple):
    """All of a forecast that does not depend on the cards: many of a turn's moves share it."""

    figures: Figures
    clock: Clock
    own: SeatOutlook
    colour: int  # its part of each colour's unit
    first: int  # and of the first layer
    lead: float  # the mean over the rivals


@lru_cache(REMEMBERED)
def context_of(part: Clock | SeatOutlook, tables: Any) -> int:
    return part.sum(tables)


_by_colour = lru_cache(256)(cards.by_colour)


@lru_cache(4)
def _memory(_surroundings: object) -> dict[object, Forecast]:
    """The forecasts of one turn: its moves often lead to the same position, and so do its later decisions."""
    return {}


class CardNetwork(ABC, Generic[Cards, Own]):
    """Serves one seat for one turn: until it draws from the deck, what it has not seen stays the same."""

    survey: ClassVar[ByBoard[Terrain]]

    def __init__(self, weights: Own, tableau: Cards, seat: int, hand: Sequence[str]) -> None:
        self.weights, self.seat = weights, seat
        self.terrain = self.survey(tableau.board)
        self.rivals = [(seat + by) % tableau.seats for by in range(1, tableau.seats)]
        self.unseen = cards.by_colour(tableau.unseen(seat, hand))
        self.rival_figures = sum((self.figures(tableau, rival) for rival in self.rivals), ())
        self.rival_scores = [self.score(tableau, rival) for rival in self.rivals]
        self._tiles_read: dict[str, str] | None = None
        self._tiles = b""
        self._colours: dict[object, int] = {}
        self._rival_sides: dict[object, list[int]] = {}
        self._contexts: dict[object, Context] = {}
        rivals = tuple([(self._holdings(tableau, rival), tableau.known[rival]) for rival in self.rivals])
        self._forecasts = _memory((weights, self.terrain, seat, tuple(self.unseen), rivals))

    @abstractmethod
    def figures(self, tableau: Cards, seat: int) -> Figures: ...

    @abstractmethod
    def pieces(self, tableau: Cards, seat: int) -> object:
        """All that the network reads of the seat's figures and stones."""

    @abstractmethod
    def stone_count(self, tableau: Cards, seat: int) -> int: ...

    @abstractmethod
    def score(self, tableau: Cards, seat: int) -> int:
        """The same as the tableau's, but quicker."""

    @abstractmethod
    def own_side(
        self, tableau: Cards, figures: Figures, units: list[int], clock: Clock, own: SeatOutlook
    ) -> int:
        """Adds the board to the colours' units, and gives their part of the first layer."""

    @abstractmethod
    def rival_side(self, tableau: Cards, rival: int, units: list[int]) -> int: ...

    def forecast(self, tableau: Cards, hand: Sequence[str]) -> Forecast:
        """For a running game. A turn that has begun counts as finished, with the deck filling the hand."""
        if tableau.tiles is not self._tiles_read:
            self._tiles_read, self._tiles = tableau.tiles, board.tile_kinds(self.terrain, tableau.tiles)
        table = self._tiles, self.stone_piles(tableau), tableau.in_goal
        time = tableau.deck_size, tableau.hand_sizes, tableau.to_move, tableau.phase == "card"
        open_part = self.pieces(tableau, self.seat), tableau.bonus[self.seat], table, time
        key = open_part, tableau.rows[self.seat], tuple(sorted(hand)), tableau.piles
        if (found := self._forecasts.get(key)) is None:
            if (context := self._contexts.get(open_part)) is None:
                context = self._contexts[open_part] = self._context(tableau)
            found = self._forecasts[key] = self._forecast(tableau, key[2], context)
        return found

    def _holdings(self, tableau: Cards, seat: int) -> object:
        return self.pieces(tableau, seat), tableau.rows[seat], tableau.bonus[seat]

    def _context(self, tableau: Cards) -> Context:
        weights, figures = self.weights, self.figures(tableau, self.seat)
        clock, own = self.clock(tableau, figures), self._standing(tableau, self.seat, figures)
        colour = context_of(clock, weights.colour_clock) + context_of(own, weights.colour_standing)
        score = self.score(tableau, self.seat)
        leads = [(score - other) // self.terrain.scale for other in self.rival_scores]
        first = context_of(clock, weights.first_clock) + context_of(own, weights.first_standing)
        first += self._all_rivals(tableau, leads, clock)
        return Context(figures, clock, own, colour, first, sum(leads) / len(leads))

    def _forecast(self, tableau: Cards, hand: tuple[str, ...], context: Context) -> Forecast:
        weights, (figures, clock, own, colour, first, lead) = self.weights, context
        units = [colour + unit for unit in self._own_cards(tableau, hand)]
        first += self.own_side(tableau, figures, units, clock, own)
        second = weights.second.bias[0] + product(WIDE, WIDE.relu(first), weights.second_from_first)
        out = weights.out.bias[0] + product(NARROW, NARROW.relu(second), weights.out_from_second)
        win, gain, sharpness = (entry / ONE**2 for entry in OUTPUTS.unpack(out)[:3])
        margin = lead + POINTS_AN_OUTPUT * gain
        return Forecast(win + margin * (1 + sharpness) / POINTS_A_LOGIT, margin)

    def clock(self, tableau: Cards, figures: Figures) -> Clock:
        deck = max(0, tableau.deck_size - HAND_SIZE + tableau.hand_sizes[tableau.to_move])
        wait = (self.seat - tableau.to_move - (tableau.phase != "card")) % tableau.seats
        haste = sum(
            board.steps_to_end(self.terrain, figures + self.rival_figures)[: GOAL_LIMIT - tableau.in_goal]
        )
        return Clock(
            tableau.seats, deck, wait, tableau.in_goal, haste, HAND_SIZE - tableau.hand_sizes[self.seat]
        )

    def _standing(self, tableau: Cards, seat: int, figures: Figures) -> SeatOutlook:
        return SeatOutlook.of(
            self.terrain, figures, self.stone_count(tableau, seat), tableau.seats, tableau.in_goal
        )

    def _own_cards(self, tableau: Cards, hand: tuple[str, ...]) -> list[int]:
        """By colour."""
        known, found = self._colours, []
        for key in zip(EACH_COLOUR, tableau.rows[self.seat], _by_colour(hand), tableau.piles, strict=True):
            if (unit := known.get(key)) is None:
                unit = known[key] = self._colour(tableau, *key)
            found.append(unit)
        return found

    def _colour(self, tableau: Cards, colour: int, row: Row, hand: Numbers, pile: tuple[str, ...]) -> int:
        seat_rows = [tableau.rows[seat][colour] for seat in (self.seat, *self.rivals)]
        unseen, top = self.unseen[colour], NUMBER_OF[pile[-1]] if pile else None
        total = cards.row_and_hand(self.weights.colour, row, hand, unseen)
        total += cards.offer(self.weights.colour, seat_rows, hand, unseen, top)
        if top is not None and cards.fit(seat_rows[1], unseen, top) < cards.CLOSE_FIT:
            total += self.gift(tableau, colour)
        return total

    def stone_piles(self, tableau: Cards) -> tuple[int, ...]:
        """The wishing stones that lie on the board other than as tiles."""
        return ()

    def gift(self, tableau: Cards, colour: int) -> int:
        """More on what the next player would do with a pile's top card that suits them."""
        return 0

    def _all_rivals(self, tableau: Cards, leads: list[int], clock: Clock) -> int:
        weights = self.weights
        key = tableau.in_goal, self._tiles, self.stone_piles(tableau)
        if key not in self._rival_sides:
            self._rival_sides[key] = [self._one_rival(tableau, rival) for rival in self.rivals]
        leads = [_clamp(lead, LARGEST_LEAD) for lead in leads]
        context, pooled = context_of(clock, weights.rival_clock), 0
        for side, place, lead in zip(self._rival_sides[key], weights.rival.place, leads, strict=False):
            gap = points(weights.rival.lead[0], lead) + weights.rival.lead_band[(_clamp(lead, 40) + 40) // 4]
            pooled += NARROW.relu(side + context + place + gap)
        total = (
            points(weights.first.lead[0], min(leads)) + weights.first.lead_band[_clamp(min(leads), 20) + 20]
        )
        return total + product(NARROW, pooled, weights.first_from_rivals)

    def _one_rival(self, tableau: Cards, rival: int) -> int:
        weights, standing = self.weights, self._standing(tableau, rival, self.figures(tableau, rival))
        context = context_of(standing, weights.rival_colour_standing)
        colours = zip(tableau.rows[rival], cards.by_colour(tableau.known[rival]), self.unseen, strict=True)
        units = [context + cards.row_and_hand(weights.rival_colour, *colour) for colour in colours]
        return context_of(standing, weights.rival_standing) + self.rival_side(tableau, rival, units)


def _clamp(value: int, limit: int) -> int:
    return max(-limit, min(limit, value))
