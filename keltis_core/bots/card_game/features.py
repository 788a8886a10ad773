"""What the network is told. Each function gives one row for each table of a class, in the class's order.

No feature names a colour or a direction, and points come from the board's tables, so any board will do.
"""

from collections.abc import Sequence
from typing import NamedTuple

from keltis_core.bots.card_game.counts import (
    END_CARD,
    NO_CARD,
    NUMBERED,
    RowState,
    count,
    end_cards,
    fitting,
    held_twice,
    nearest,
    once_each,
    one,
    onward,
)
from keltis_core.bots.weights import Tables, table
from keltis_core.rules.card_game import CLOSED_LIMIT
from keltis_core.rules.hands import HAND_SIZE, PUT_AWAY

NO_FIT = 9  # in place of a gap, which is the number of unseen cards that a card would shut out
LOWEST_GAIN, GAINS = -5, 18
COMMON = 0x5540  # one card each of 3 to 7, which every colour has twice
SHARES = 64  # the parts of `draw_share`


class ColourTables(Tables):
    """One row of one seat, looked at in its better direction."""

    room = table(4, 11)  # empty, open, directed or closed; how many numbers lie ahead
    length_and_held = table(10, 6)
    reach_and_hope = table(10, 9)  # the length with all held cards; half cards to hope for
    unseen = table(17)
    first_gap = table(10)  # before the first held card that fits,
    second_gap = table(10)
    third_gap = table(10)
    fourth_gap = table(10)
    beyond = table(10)  # unseen cards after those
    other_way = table(3, 5)  # held; unseen
    ends = table(3, 3, 2)  # held, unseen, on top of the pile
    greys = table(2, 3)  # held: for the last number, for held cards
    repeats = table(4)  # unseen cards with the last number
    useless = table(4)
    top_for_me = table(10)
    top_for_rival = table(4, 10)  # by the length of the rival's row
    useless_for_rival = table(10)
    held_for_rival = table(5)
    rival_end = table(3, 4)  # an end card: none, held, on the pile; by the length of the rival's row
    next_gain = table(GAINS)
    held_gain = table(GAINS)
    hoped_gain = table(GAINS)


class HandTables(Tables):
    """The hand as a whole, and the race for the wishing stones."""

    pairs = table(6, 3)  # stones won; pairs held for free stones
    spare_pairs = table(3, 3)  # both cards are spare; one is
    common_singles = table(4, 4)  # spare ones; others
    rare_singles = table(3, 3)
    singles_on_piles = table(3, 3)  # a pile's top card makes a pair: with a spare card; with another
    tops = table(4, 3)  # for free stones: common; rare
    tops_for_rival = table(3, 3)  # that the rival has the other card for; the rival's pairs
    free = table(6, 5)  # common; rare
    stones = table(6, 6)  # own; the next player's
    next_stone = table(GAINS)
    two_stones = table(GAINS)
    fit = table(9)
    useless = table(9)
    greys = table(5, 2)  # held; on the pile
    ends = table(5, 6)  # held; closed rows
    last_gain = table(GAINS)
    lead = table(31)


class ClockTables(Tables):
    turns = table(29)
    last_cards = table(12)  # in the deck
    order = table(3, 4)  # seats; turns until this seat's
    last_draw = table(3, 4)  # seats; who would draw the last card
    closed = table(6)
    owed = table(3)  # cards that this seat has yet to draw


class Colour(NamedTuple):
    """What a seat has to do with one colour. Cards are `counts`."""

    row: RowState
    rival: RowState  # the next player's row
    held: int
    unseen: int
    top: int  # the number on the discard pile
    greys: int  # held
    unseen_greys: int
    share: int  # see `draw_share`


class Tally(NamedTuple):
    """Some colours of a hand, added up. The first five are sets of numbers, as from `once_each`."""

    once: int
    twice: int
    spare_once: int  # spare cards are grey, or fit no row
    spare_twice: int
    tops: int  # on the discard piles
    fit: int  # cards
    useless: int
    ends: int
    best_card: int  # the points that one card can gain now,
    best_two: int  # and two


def draw_share(unseen: int, seats: int) -> int:
    """About what share of so many unseen cards a seat will draw, in SHARES."""
    deck = unseen - HAND_SIZE * (seats - 1) - (PUT_AWAY if seats == 2 else 0)
    return max(0, deck) * SHARES // (seats * max(1, unseen))


def _gain(values: Sequence[int], have: int, more: int) -> int:
    return min(max(values[have + more] - values[have] - LOWEST_GAIN, 0), GAINS - 1)


def _better_way(row: RowState, held: int, unseen: int) -> int:
    if row.way:
        return row.way
    if row.last == NO_CARD:
        low = count(held & onward(4, -1)) + count(held & onward(2, -1))
        return 1 if low >= count(held & onward(6, 1)) + count(held & onward(8, 1)) else -1
    up, down = onward(row.last, 1), onward(row.last, -1)
    return (
        1
        if 3 * count(held & up) + count(unseen & up) >= 3 * count(held & down) + count(unseen & down)
        else -1
    )


def _gap(row: RowState, number: int, unseen: int) -> int:
    """How many unseen cards a row would shut out by taking the number."""
    if number >= END_CARD or not one(number) & fitting(row):
        return NO_FIT
    if row.last == NO_CARD:
        skipped = min(
            count(unseen & NUMBERED & ~onward(number, 1)), count(unseen & NUMBERED & ~onward(number, -1))
        )
        return min(skipped + 1, NO_FIT - 1)
    way = 1 if number > row.last else -1
    return min(count(unseen & onward(row.last, way) & ~onward(number, way)), NO_FIT - 1)


def _next_held(held: int, unseen: int, way: int) -> tuple[int, int, int]:
    """The gap before the nearest held card, and the held and unseen cards that are left after it."""
    if not held:
        return NO_FIT, held, unseen
    number = nearest(held, way)
    left = unseen & onward(number, way)
    return min(count(unseen - left), NO_FIT - 1), held - one(number), left


def _least_gap(row: RowState, cards: int, unseen: int) -> int:
    cards &= fitting(row)
    if not cards:
        return NO_FIT
    return min(_gap(row, nearest(cards, 1), unseen), _gap(row, nearest(cards, -1), unseen))


def colour_features(colour: Colour, values: Sequence[int]) -> tuple[int, ...]:
    """`values` are a row's points by its length."""
    row, rival, held, unseen, top = colour.row, colour.rival, colour.held, colour.unseen, colour.top
    way, fits = _better_way(row, held, unseen), fitting(row)
    ahead = fits & onward(row.last, way)
    kind = 3 if row.ends else 2 if row.way else 0 if row.last == NO_CARD else 1
    first, rest, beyond = _next_held(held & ahead, unseen & ahead, way)
    second, rest, beyond = _next_held(rest, beyond, way)
    third, rest, beyond = _next_held(rest, beyond, way)
    fourth, rest, beyond = _next_held(rest, beyond, way)
    last = one(row.last) & fits
    grey_now, greys_later = count(colour.greys & last), count(colour.greys & once_each(held & ahead) & ~last)
    in_hand = count(held & ahead) + end_cards(held) + grey_now + greys_later
    hope = (count(unseen & ahead) + end_cards(unseen)) * colour.share * 2 // SHARES
    useless, rival_length = held & NUMBERED & ~fits, min((rival.length + 1) // 2, 3)
    return (
        kind * 11 + min(ahead.bit_count() // 2, 10),
        min(row.length, 9) * 6 + min(count(held & ahead), 5),
        min(row.length + in_hand, 9) * 9 + min(hope, 8),
        count(unseen & ahead),
        first,
        second,
        third,
        fourth,
        min(count(beyond), 9),
        min(count(held & fits & ~ahead), 2) * 5 + min((count(unseen & fits & ~ahead) + 1) // 2, 4),
        end_cards(held) * 6 + end_cards(unseen) * 2 + int(top == END_CARD),
        grey_now * 3 + min(greys_later, 2),
        count(unseen & 3 * last) + count(colour.unseen_greys & last),
        min(count(useless), 3),
        _gap(row, top, unseen),
        rival_length * 10 + _gap(rival, top, unseen),
        _least_gap(rival, useless, unseen),
        min(count(held & fitting(rival)), 4),
        (2 if top == END_CARD else min(end_cards(held), 1)) * 4 + rival_length,
        _gain(values, row.length, 1),
        _gain(values, row.length, in_hand),
        _gain(values, row.length + in_hand, 2),
    )


def grey_tally(greys: int, top: int, point: int) -> Tally:
    """A tally of the grey cards alone, each of which can gain one `point`."""
    held = count(greys)
    return Tally(greys, 0, greys, 0, once_each(one(top)), 0, 0, 0, min(held, 1) * point, min(held, 2) * point)


def colour_tally(colour: Colour, values: Sequence[int]) -> Tally:
    row, held, fits = colour.row, colour.held, fitting(colour.row)
    useless, fit = held & NUMBERED & ~fits, count(held & fits)
    greys = colour.greys & (one(row.last) | once_each(held)) & fits
    cards = fit + end_cards(held) + count(greys)
    gain = values[row.length + min(cards, 1)] - values[row.length]
    gain_of_two = values[row.length + min(cards, 2)] - values[row.length]
    return Tally(
        once=once_each(held),
        twice=held_twice(held),
        spare_once=once_each(useless),
        spare_twice=held_twice(useless),
        tops=once_each(one(colour.top)),
        fit=fit,
        useless=count(useless),
        ends=end_cards(held),
        best_card=gain,
        best_two=gain_of_two,
    )


def joined(tally: Tally, other: Tally) -> Tally:
    return Tally(
        tally.once | other.once,
        tally.twice | other.twice | tally.once & other.once,
        tally.spare_once | other.spare_once,
        tally.spare_twice | other.spare_twice | tally.spare_once & other.spare_once,
        tally.tops | other.tops,
        tally.fit + other.fit,
        tally.useless + other.useless,
        tally.ends + other.ends,
        max(tally.best_card, other.best_card),
        max(tally.best_two, other.best_two, tally.best_card + other.best_card),
    )


class Race(NamedTuple):
    """How a seat stands against the others."""

    free: int  # the free stones' numbers, as from `once_each`
    stones: int
    rival_stones: int  # the next player's,
    rival_once: int  # and the numbers that they are known to hold
    rival_twice: int
    closed_rows: int
    lead: int  # over the best rival


def hand_features(
    tally: Tally, race: Race, greys: int, grey_top: int, values: Sequence[int]
) -> tuple[int, ...]:
    """`values` are the points by the number of wishing stones."""
    free, spare, stones = race.free, tally.spare_once, min(race.stones, 5)
    pairs, singles, tops = tally.twice & free, tally.once & ~tally.twice & free, tally.tops & free
    return (
        stones * 3 + min(count(pairs), 2),
        min(count(pairs & tally.spare_twice), 2) * 3 + min(count(pairs & spare & ~tally.spare_twice), 2),
        min(count(singles & COMMON & spare), 3) * 4 + min(count(singles & COMMON & ~spare), 3),
        min(count(singles & ~COMMON & spare), 2) * 3 + min(count(singles & ~COMMON & ~spare), 2),
        min(count(singles & tops & spare), 2) * 3 + min(count(singles & tops & ~spare), 2),
        min(count(tops & COMMON), 3) * 3 + min(count(tops & ~COMMON), 2),
        min(count(tops & race.rival_once), 2) * 3 + min(count(free & race.rival_twice), 2),
        count(free & COMMON) * 5 + count(free & ~COMMON),
        stones * 6 + min(race.rival_stones, 5),
        _gain(values, race.stones, 1),
        _gain(values, race.stones, 2),
        tally.fit,
        tally.useless,
        min(count(greys), 4) * 2 + int(grey_top != NO_CARD),
        min(tally.ends, 4) * 6 + min(race.closed_rows, CLOSED_LIMIT),
        min(tally.best_two, GAINS - 1),
        min(max(race.lead // 2 + 15, 0), 30),
    )


def clock_features(seats: int, deck: int, wait: int, closed_rows: int, owed: int) -> tuple[int, ...]:
    """`deck` is what will be left of it when the present turn is over: nothing, if play stops."""
    turns = (deck - wait + seats - 1) // seats
    return (
        min(turns, 28),
        min(deck, 11),
        (seats - 2) * 4 + wait,
        (seats - 2) * 4 + ((deck - wait + seats) % seats if deck < 24 else 0),
        min(closed_rows, CLOSED_LIMIT),
        owed,
    )
