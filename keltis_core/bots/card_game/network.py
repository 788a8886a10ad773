"""The value network: what one seat can expect from a position, knowing only its own hand.

One unit with the same weights reads each of the seat's colours, and a smaller one each colour of each rival.
Their sums and the hand as a whole pass through two layers to the chance of winning and the final margin.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from itertools import chain
from operator import getitem

from keltis_core.bots.card_game import features
from keltis_core.bots.card_game.counts import END_CARD, NO_CARD, RowState, count, held_twice, once_each, one
from keltis_core.bots.card_game.features import Colour, Race, Tally
from keltis_core.bots.card_game.tables import FIRST, OUTPUTS, OWN, RIVAL, SECOND, CardGameWeights, Points
from keltis_core.bots.cards.layers import product
from keltis_core.bots.cards.network import POINTS_A_LOGIT, POINTS_AN_OUTPUT, Forecast
from keltis_core.bots.common import ByBoard
from keltis_core.bots.lanes import ONE
from keltis_core.bots.weights import Rows, Tables
from keltis_core.notation import COLOURS
from keltis_core.rules import rows
from keltis_core.rules.card_game import NUMBER_ON, PACK, ROW_INDEX, CardGameTableau, CardRow, numbers_in
from keltis_core.rules.hands import HAND_SIZE

GREY = len(COLOURS)  # its place among a seat's rows, and among the piles
_NUMBER = {card: NUMBER_ON.get(card, END_CARD) for card in PACK.copies}
_COUNTED = {card: (ROW_INDEX[card[0]], one(number)) for card, number in _NUMBER.items()}

points_of = ByBoard(Points)


def by_colour(cards: Iterable[str]) -> list[int]:
    """The cards as `counts`."""
    found = [0] * len(PACK.colours)
    for card in cards:
        colour, counted = _COUNTED[card]
        found[colour] += counted
    return found


@lru_cache(maxsize=256)
def row_state(row: CardRow) -> RowState:
    numbers = numbers_in(row)
    return RowState(
        numbers[-1] if numbers else NO_CARD, rows.direction(numbers), len(row), len(row) - len(numbers)
    )


@cache
def _flat_tables(layer: Tables) -> list[Rows]:
    """Each table as one list, which is how `features` numbers its rows."""
    found = []
    for name, table in layer.tables().items():
        nested = getattr(layer, name)
        for _ in table.shape[1:]:
            nested = list(chain.from_iterable(nested))
        found.append(nested)
    return found


def _summed(layer: Tables, found: Sequence[int]) -> int:
    total: int = sum(map(getitem, _flat_tables(layer), found))
    return total


class Network:
    """Serves one seat for one turn: until it draws from the deck, it learns nothing new."""

    def __init__(self, tableau: CardGameTableau, seat: int, hand: Sequence[str]) -> None:
        self.weights, self.points, self.seat = CardGameWeights.shipped(), points_of(tableau.board), seat
        rivals = [(seat + by) % tableau.seats for by in range(1, tableau.seats)]
        self._next, scores = rivals[0], tableau.scores()
        self._rival_scores = [scores[rival] for rival in rivals]
        self._next_rows = [row_state(row) for row in tableau.rows[self._next][:GREY]]
        self._unseen = by_colour(tableau.unseen(seat, hand))
        self._share = features.draw_share(sum(map(count, self._unseen)), tableau.seats)
        self._rivals = [unit for rival in rivals for unit in self._rival_units(tableau, rival)]
        self._next_once = self._next_twice = 0
        for known in by_colour(tableau.known[self._next]):
            self._next_twice |= held_twice(known) | self._next_once & once_each(known)
            self._next_once |= once_each(known)
        self._colours: dict[object, tuple[int, Tally]] = {}
        self._clocks: dict[tuple[int, ...], tuple[int, int]] = {}

    def forecast(self, tableau: CardGameTableau, hand: Sequence[str]) -> Forecast:
        """Up to the last cards. A turn that has begun counts as finished, with the deck filling the hand."""
        weights, held = self.weights, by_colour(hand)
        tops = [_NUMBER[pile[-1]] if pile else NO_CARD for pile in tableau.piles]
        for_colours, first = self._clock_parts(self._clock(tableau))
        tally, own = features.grey_tally(held[GREY], tops[GREY], self.points.grey), 0
        for index, row in enumerate(tableau.rows[self.seat][:GREY]):
            unit, own_tally = self._own_colour(index, row, held[index], tops[index], held[GREY])
            tally = features.joined(tally, own_tally)
            own += OWN.relu(unit + for_colours)
        score = tableau.score(self.seat)
        whole = features.hand_features(
            tally, self._race(tableau, score), held[GREY], tops[GREY], self.points.stones
        )
        first += _summed(weights.first_hand, whole) + product(OWN, own, weights.first_from_own)
        lead = score - sum(self._rival_scores) / len(self._rival_scores)
        return self._read_out(FIRST.relu(first), lead / self.points.unit)

    def _read_out(self, first: int, lead: float) -> Forecast:
        weights = self.weights
        second = SECOND.relu(product(FIRST, first, weights.second_from_first))
        out = product(FIRST, first, weights.out_from_first) + product(SECOND, second, weights.out_from_second)
        win, gain, sharpness, _ = OUTPUTS.unpack(out)
        margin = lead + POINTS_AN_OUTPUT * gain / ONE**2
        return Forecast(win / ONE**2 + margin * (1 + sharpness / ONE**2) / POINTS_A_LOGIT, margin)

    def _own_colour(self, index: int, row: CardRow, held: int, top: int, greys: int) -> tuple[int, Tally]:
        """Its unit and its tally. They are kept, as a move leaves most colours alone."""
        key = index, row, held, top, greys
        if (found := self._colours.get(key)) is None:
            unseen, rival_row, values = self._unseen, self._next_rows[index], self.points.rows
            colour = Colour(
                row_state(row), rival_row, held, unseen[index], top, greys, unseen[GREY], self._share
            )
            unit = _summed(self.weights.own, features.colour_features(colour, values))
            found = self._colours[key] = unit, features.colour_tally(colour, values)
        return found

    def _rival_units(self, tableau: CardGameTableau, rival: int) -> Iterable[int]:
        known, unseen = by_colour(tableau.known[rival]), self._unseen
        for index, row in enumerate(map(row_state, tableau.rows[rival][:GREY])):
            colour = Colour(
                row, row, known[index], unseen[index], NO_CARD, known[GREY], unseen[GREY], self._share
            )
            yield _summed(self.weights.rival, features.colour_features(colour, self.points.rows))

    def _race(self, tableau: CardGameTableau, score: int) -> Race:
        return Race(
            free=sum(map(one, tableau.free_stones)),
            stones=tableau.stones[self.seat],
            rival_stones=tableau.stones[self._next],
            rival_once=self._next_once,
            rival_twice=self._next_twice,
            closed_rows=tableau.closed_rows,
            lead=int((score - max(self._rival_scores)) / self.points.unit),
        )

    def _clock(self, tableau: CardGameTableau) -> tuple[int, ...]:
        is_drawing = tableau.phase == "draw"
        owed = min(HAND_SIZE - tableau.hand_sizes[tableau.to_move], tableau.deck_size) if is_drawing else 0
        deck = 0 if tableau.stop else tableau.deck_size - owed
        wait = (self.seat - tableau.to_move - is_drawing) % tableau.seats
        own_owed = owed if tableau.to_move == self.seat else 0
        return features.clock_features(tableau.seats, deck, wait, tableau.closed_rows, own_owed)

    def _clock_parts(self, clock: tuple[int, ...]) -> tuple[int, int]:
        """What the clock adds to each colour's unit; what it and the rivals add to the first layer."""
        if clock not in self._clocks:
            weights, for_rivals = self.weights, _summed(self.weights.rival_clock, clock)
            pooled = RIVAL.unpack(sum(RIVAL.relu(unit + for_rivals) for unit in self._rivals))
            mean = RIVAL.pack([entry // len(self._rival_scores) for entry in pooled])
            first = _summed(weights.first_clock, clock) + product(RIVAL, mean, weights.first_from_rivals)
            self._clocks[clock] = _summed(weights.own_clock, clock), first
        return self._clocks[clock]
