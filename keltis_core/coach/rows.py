"""Facts about rows, which the card games and the tile game share."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from keltis_core.coach.facts import Fact, Outcome
from keltis_core.notation import COLOUR_OF, NUMBER_OF, NUMBERS
from keltis_core.rules.rows import Row, Rows, accepts, direction

NEAR = 2  # a card is next in line for a row if its number is at most so far from the row's last
MIDDLE = range(3, 8)


def row_for(rows: Rows, card: str) -> Row:
    return rows[COLOUR_OF[card]]


def fits(rows: Rows, card: str) -> bool:
    return accepts(row_for(rows, card), NUMBER_OF[card])


def room(row: Row, numbers: Sequence[int]) -> int:
    """How many of the numbers can still join a row, which must choose its direction."""
    upward = sum(not row or number >= row[-1] for number in numbers)
    downward = sum(not row or number <= row[-1] for number in numbers)
    return (max(upward, downward), upward, downward)[direction(row)]


def _others(card: str, cards: Iterable[str]) -> list[int]:
    numbers = [NUMBER_OF[other] for other in cards if other[0] == card[0]]
    if NUMBER_OF[card] in numbers:
        numbers.remove(NUMBER_OF[card])
    return numbers


def followers(rows: Rows, card: str, cards: Iterable[str]) -> int:
    """How many of the cards, other than this one, could follow it."""
    return room((*row_for(rows, card), NUMBER_OF[card]), _others(card, cards))


def next_after(rows: Rows, card: str, cards: Iterable[str]) -> str:
    """The nearest other number that could follow this one, in the direction in which most could; or ""."""
    numbers, number = _others(card, cards), NUMBER_OF[card]
    sides = [
        [n for n in numbers if accepts((*row_for(rows, card), number), n) and sign * (n - number) > 0]
        for sign in (1, -1)
    ]
    ahead = max(sides, key=len)
    return f"{card[0]}{min(ahead, key=lambda n: abs(n - number))}" if ahead else ""


def shut_out(rows: Rows, card: str, live: Sequence[str]) -> int:
    """How many fewer of the `live` cards can join the row once this one is laid."""
    return room(row_for(rows, card), _others(card, live)) - followers(rows, card, live)


def locked_out(rows: Rows, card: str, cards: Iterable[str]) -> list[str]:
    """Those of the cards that fit now, and would not after this one."""
    longer = (*row_for(rows, card), NUMBER_OF[card])
    same_colour = [other for other in cards if other[0] == card[0]]
    return [other for other in same_colour if fits(rows, other) and not accepts(longer, NUMBER_OF[other])]


def is_next(rows: Rows, card: str) -> bool:
    row = row_for(rows, card)
    return bool(row) and fits(rows, card) and abs(NUMBER_OF[card] - row[-1]) <= NEAR


def wanted_by(outcome: Outcome[Any], card: str) -> int | None:
    """The first rival for whose row the card is next in line."""
    return next((rival for rival in outcome.rivals if is_next(outcome.before.rows[rival], card)), None)


def fits_no_rival(outcome: Outcome[Any], card: str) -> bool:
    return not any(fits(outcome.before.rows[rival], card) for rival in outcome.rivals)


def laying(rows: Rows, card: str, lost: int, each: float) -> Iterator[Fact]:
    """About a card that shuts out `lost` others, each of which is worth `each`."""
    if row_for(rows, card):
        if not lost:
            yield Fact("no_gap", 1.6, what=card)
        elif is_next(rows, card):
            yield Fact("small_gap", 0.8, (lost,), card)
    elif NUMBER_OF[card] in MIDDLE and lost:
        yield Fact("mid_start", -1.05 * each * lost, (lost,), card)
    elif min(NUMBER_OF[card], NUMBERS[-1] - NUMBER_OF[card]) <= 1:
        yield Fact("end_start", 0.8, what=card)


def following(rows: Rows, card: str, hand: Sequence[str], special: int = 0) -> Iterator[Fact]:
    """What laying a card means for the others of its colour in the hand. `special` ones can follow too."""
    if locked := locked_out(rows, card, hand):
        yield Fact("own_shut", -3.5, what=locked[0])
    if hand.count(card) > 1:
        yield Fact("twin_card", 0.7, what=card)
    held, is_started = followers(rows, card, hand) + special, bool(row_for(rows, card))
    yield Fact("followers", (0.7 if is_started else 1.2) * held, (held,))
    if is_started:
        return
    if nearest := next_after(rows, card, hand):
        gap = abs(NUMBER_OF[nearest] - NUMBER_OF[card])
        yield Fact("next_gap", -0.45 * gap, (gap,), nearest)
    yield Fact("backed_start", 0.9 * held, (held,), card) if held else Fact("lone_start", -1.2, what=card)
