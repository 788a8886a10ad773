"""What the network is told about the cards of one colour. Each function adds up rows of its tables.

Numbers count only by how many unseen cards lie between them, and a falling row is turned to rise.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from keltis_core.bots.cards.tables import ColourTables
from keltis_core.notation import CARDS, COLOUR_OF, COLOURS, NUMBER_OF, NUMBERS
from keltis_core.rules import rows
from keltis_core.rules.rows import Row

Numbers = tuple[int, ...]  # of cards of one colour, in order

EMPTY, OPEN, DIRECTED = range(3)
CLOSE_FIT, NO_FIT = 9, 21
REMEMBERED = 2048

_COLOUR_AND_NUMBER = {card: (COLOUR_OF[card], NUMBER_OF[card]) for card in CARDS}


def by_colour(cards: Iterable[str]) -> list[Numbers]:
    found: list[Numbers] = [()] * len(COLOURS)
    for colour, number in sorted(map(_COLOUR_AND_NUMBER.__getitem__, cards)):
        found[colour] += (number,)
    return found


def row_kind(row: Row) -> int:
    return EMPTY if not row else DIRECTED if rows.direction(row) else OPEN


class RowFuture(NamedTuple):
    """A row's future in one direction."""

    live: int  # the unseen cards that fit
    live_after: Numbers  # for each held card that fits, in turn: those that fit once it is laid

    @classmethod
    def of(cls, row: Row, hand: Numbers, unseen: Numbers, upward: bool) -> "RowFuture":
        last = 0 if not row else row[-1] if upward else NUMBERS[-1] - row[-1]
        if not upward:
            hand, unseen = _turned(hand), _turned(unseen)
        after = (len(unseen) - bisect_left(unseen, number) for number in hand if number >= last)
        return cls(len(unseen) - bisect_left(unseen, last), tuple(after))

    def merit(self) -> int:
        return 4 * self.live + 6 * len(self.live_after) + sum(self.live_after)

    def gap(self, place: int) -> int:
        """The unseen cards that a held one skips."""
        return min(10, (self.live_after[place - 1] if place else self.live) - self.live_after[place])


def _turned(numbers: Numbers) -> Numbers:
    return tuple(NUMBERS[-1] - number for number in reversed(numbers))


@lru_cache(REMEMBERED)
def row_and_hand(tables: ColourTables, row: Row, hand: Numbers, unseen: Numbers) -> int:
    kind, total = row_kind(row), 0
    best = RowFuture.of(row, hand, unseen, rows.direction(row) >= 0)
    if kind != DIRECTED:
        other = RowFuture.of(row, hand, unseen, False)
        if other.merit() > best.merit():
            best, other = other, best
        if kind == OPEN:
            total += tables.reverse[min(len(other.live_after), 2)][min(other.live, 20) // 2]
        if other.live_after:
            total += tables.reverse_gap[other.gap(0)]
    fitting = len(best.live_after)
    total += (
        tables.live[kind][min(best.live, 20)] + tables.counts[min(fitting, 6)][min(len(hand) - fitting, 3)]
    )
    for place, live in enumerate(best.live_after[:4]):
        total += tables.held_live[place][min(live, 20)]
        total += tables.held_gap[min(2 + place, 4) if place else kind][best.gap(place)]
    return total


def fit(row: Row, unseen: Numbers, number: int) -> int:
    """How well a card suits a row, from 0 to NO_FIT: by the unseen cards it skips, then the row's kind."""
    if not rows.accepts(row, number):
        return NO_FIT
    below, up_to = bisect_left(unseen, number), bisect_right(unseen, number)
    if not row:
        skipped = min(below, len(unseen) - up_to)
    elif number > row[-1]:
        skipped = below - bisect_left(unseen, row[-1])
    else:
        skipped = bisect_right(unseen, row[-1]) - up_to
    return 3 * min(skipped, 6) + DIRECTED - row_kind(row)


def offer(tables: ColourTables, seat_rows: list[Row], hand: Numbers, unseen: Numbers, top: int | None) -> int:
    """What the pile's top card, and held cards that do not fit, are to each seat, the viewer first."""
    own, following, *later = seat_rows
    wanted = sum(not rows.accepts(own, n) and fit(following, unseen, n) < CLOSE_FIT for n in hand)
    total = tables.wanted[min(wanted, 3)]
    if top is not None:
        total += tables.own_fit[fit(own, unseen, top)] + tables.next_fit[fit(following, unseen, top)]
        total += tables.later_fit[min((fit(row, unseen, top) for row in later), default=NO_FIT)]
    return total
