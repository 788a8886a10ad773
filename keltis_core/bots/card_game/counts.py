"""Cards of one colour as one whole number, so that a few operations count or filter them.

Each number has two bits for how many cards show it, and the end cards come after 10. Training compiles these
functions and those in `features` with Numba, so both use nothing but whole numbers and tuples.
"""

from typing import NamedTuple

END_CARD = 11  # in place of a number
NO_CARD = 12
NUMBERED = (1 << 2 * END_CARD) - 1
_ONES = 0x555555
_TWOS = 0xAAAAAA


class RowState(NamedTuple):
    last: int  # its last number; NO_CARD if it has none
    way: int  # 1 upward, -1 downward, 0 while that is open
    length: int
    ends: int  # the end cards in it


def one(number: int) -> int:
    """One card; NO_CARD gives none."""
    return 0 if number == NO_CARD else 1 << 2 * number


def count(cards: int) -> int:
    return cards.bit_count() + (cards & _TWOS).bit_count()


def end_cards(cards: int) -> int:
    return cards >> 2 * END_CARD


def once_each(cards: int) -> int:
    """One card of each number that is among the cards."""
    return (cards | cards >> 1) & _ONES & NUMBERED


def held_twice(cards: int) -> int:
    """One card of each number that is among the cards twice."""
    return cards >> 1 & _ONES & NUMBERED


def onward(number: int, way: int) -> int:
    """A filter for the number and all that follow it in that direction. After NO_CARD, every number does."""
    if number == NO_CARD:
        return NUMBERED
    return NUMBERED & -(1 << 2 * number) if way > 0 else (4 << 2 * number) - 1


def nearest(cards: int, way: int) -> int:
    """The number that a row in that direction reaches first. There is at least one numbered card."""
    return ((cards & -cards if way > 0 else cards).bit_length() - 1) >> 1


def fitting(row: RowState) -> int:
    """A filter for the numbers of its own colour that a row takes."""
    if row.ends:
        return 0
    return onward(row.last, row.way) if row.way else NUMBERED
