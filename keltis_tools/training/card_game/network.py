"""The twin of the card game's network. The features are the bots' own functions, compiled."""

import math
from inspect import getmembers, isfunction
from itertools import accumulate
from typing import Any

import numpy as np
from numba import types
from numba.extending import overload_method

from keltis_core.bots.card_game import counts, features
from keltis_core.bots.card_game.counts import NO_CARD, count, held_twice, once_each
from keltis_core.bots.card_game.features import Colour, Race
from keltis_core.bots.card_game.tables import FIRST, OWN, RIVAL
from keltis_core.bots.cards.network import POINTS_A_LOGIT, POINTS_AN_OUTPUT
from keltis_core.bots.cards.turns import GREED
from keltis_core.bots.weights import Tables
from keltis_tools.training.card_game.rules import GREY, PILES, has_stopped, row_of, top_of, wide
from keltis_tools.training.twin import COLOURS, MAX_SEATS, Record, local, part, record
from keltis_tools.training.twin.features import slot_of
from keltis_tools.training.twin.vectors import (
    Table,
    Vector,
    bit_count,
    highest_bit,
    product,
    relu,
    row,
    set_row,
    zeros,
)

CHANCE, MARGIN, RATING = range(3)  # in a position's `forecast`
REMEMBERED = 128

# What stays the same for one seat through one turn.
MEMO = record(
    own=(np.float32, REMEMBERED, OWN.width),
    rivals=(np.float32, (MAX_SEATS - 1) * COLOURS, RIVAL.width),
    from_rivals=(np.float32, 8, FIRST.width),
    keys=(np.int64, REMEMBERED),
    clocks=(np.int64, 8),
)
SIGHT = record(unseen=(np.int64, PILES), **dict.fromkeys(("seat", "share", "once", "twice"), np.int64))
_OUTPUTS = record(lanes=(np.float32, 1, 4))


@overload_method(types.Integer, "bit_count")
def _bit_count(number: Any) -> Any:
    def compiled(number: Any) -> Any:
        return bit_count(number)

    return compiled


@overload_method(types.Integer, "bit_length")
def _bit_length(number: Any) -> Any:
    def compiled(number: Any) -> Any:
        return highest_bit(number) + 1

    return compiled


for _module in (counts, features):
    for _, _function in getmembers(_module, isfunction):
        if _function.__module__ == _module.__name__:
            part(_function)


def _starts(tables: type[Tables]) -> tuple[int, ...]:
    return tuple(accumulate((table.size for table in tables.tables().values()), initial=0))[:-1]


COLOUR_STARTS, HAND_STARTS, CLOCK_STARTS = map(
    _starts, (features.ColourTables, features.HandTables, features.ClockTables)
)


@part
def look(p: Record, seat: int, sight: Record) -> None:
    """Fills in what the seat knows of the other cards."""
    unseen, sight.seat, sight.once, sight.twice = 0, seat, 0, 0
    for colour in range(PILES):
        sight.unseen[colour] = p.never_shown[colour] - (p.hands[seat, colour] - p.known[seat, colour])
        unseen += count(sight.unseen[colour])
        known = wide(p.known[(seat + 1) % p.seats, colour])
        sight.twice |= held_twice(known) | sight.once & once_each(known)
        sight.once |= once_each(known)
    sight.share = features.draw_share(unseen, p.seats)


@part
def own_colour(p: Record, sight: Record, colour: int) -> Colour:
    seat = sight.seat
    own, rival = row_of(p, seat, colour), row_of(p, (seat + 1) % p.seats, colour)
    held, greys = wide(p.hands[seat, colour]), wide(p.hands[seat, GREY])
    return Colour(
        own, rival, held, sight.unseen[colour], top_of(p, colour), greys, sight.unseen[GREY], sight.share
    )


@part
def rival_features(board: Record, p: Record, sight: Record, place: int) -> Any:
    """For the rivals' colours, numbered through from the next player's red."""
    seat, colour = (sight.seat + 1 + place // COLOURS) % p.seats, place % COLOURS
    own, held, greys = row_of(p, seat, colour), wide(p.known[seat, colour]), wide(p.known[seat, GREY])
    known = Colour(own, own, held, sight.unseen[colour], NO_CARD, greys, sight.unseen[GREY], sight.share)
    return features.colour_features(known, board.scaled_rows)


@part
def best_rival(p: Record, seat: int) -> int:
    best = -(1 << 15)
    for other in range(p.seats):
        best = best if other == seat else max(best, p.scores[other])
    return best


@part
def mean_lead(board: Record, p: Record, seat: int) -> float:
    lead = 0.0
    for other in range(p.seats):
        lead += p.scores[seat] - p.scores[other]
    return float(lead / (p.seats - 1) / board.unit)


@part
def hand_features(board: Record, p: Record, sight: Record) -> Any:
    seat = sight.seat
    greys, grey_top = wide(p.hands[seat, GREY]), top_of(p, GREY)
    tally = features.grey_tally(greys, grey_top, board.grey)
    for colour in range(COLOURS):
        tally = features.joined(tally, features.colour_tally(own_colour(p, sight, colour), board.scaled_rows))
    stones, rival_stones = wide(p.stones[seat]), wide(p.stones[(seat + 1) % p.seats])
    lead = int((p.scores[seat] - best_rival(p, seat)) / board.unit)
    race = Race(wide(p.free), stones, rival_stones, sight.once, sight.twice, wide(p.closed_rows), lead)
    return features.hand_features(tally, race, greys, grey_top, board.scaled_stones)


@part
def clock_features(p: Record, seat: int) -> Any:
    """The present turn has begun. To ask about the start of a turn, make the seat before it the mover."""
    stopped, seats = has_stopped(p), wide(p.seats)
    deck = 0 if stopped else max(0, p.deck_size - p.owed)
    owed = 0 if stopped or seat != p.to_move else min(wide(p.owed), p.deck_size)
    return features.clock_features(
        seats, deck, (seat - p.to_move - 1 + seats) % seats, wide(p.closed_rows), owed
    )


@part
def _summed(layer: Table, starts: tuple[int, ...], found: tuple[int, ...]) -> Vector:
    total = zeros(layer)
    for index in range(len(found)):
        total += row(layer, starts[index] + found[index])
    return total


@part
def begin_turn(network: Record, memo: Record, board: Record, p: Record, sight: Record) -> None:
    for slot in range(REMEMBERED):
        memo.keys[slot] = memo.clocks[slot % 8] = 0
    for place in range((p.seats - 1) * COLOURS):
        set_row(
            memo.rivals, place, _summed(network.rival, COLOUR_STARTS, rival_features(board, p, sight, place))
        )


@part
def _key(index: int, colour: Colour) -> int:
    """All that can change in a colour within one turn."""
    key = ((index + 1) << 4 | colour.row.last) << 5 | colour.row.length
    return ((key << 4 | colour.top) << 24 | colour.held) << 22 | colour.greys


@part
def _from_rivals(network: Record, memo: Record, p: Record, clock: tuple[int, ...]) -> Vector:
    key = 1
    for each in clock:
        key = key << 6 | each
    slot, is_new = slot_of(memo.clocks, key)
    if is_new:
        shared, pooled = _summed(network.rival_clock, CLOCK_STARTS, clock), zeros(network.rival)
        for place in range((p.seats - 1) * COLOURS):
            pooled += relu(row(memo.rivals, place) + shared)
        found = product(pooled * (1 / (p.seats - 1)), network.first_from_rivals)
        set_row(memo.from_rivals, slot, found + _summed(network.first_clock, CLOCK_STARTS, clock))
    return row(memo.from_rivals, slot)


@part
def judge(network: Record, memo: Record, board: Record, p: Record, sight: Record) -> None:
    """Sets the position's forecast."""
    clock = clock_features(p, sight.seat)
    shared, own = _summed(network.own_clock, CLOCK_STARTS, clock), zeros(network.own)
    for index in range(COLOURS):
        colour = own_colour(p, sight, index)
        slot, is_new = slot_of(memo.keys, _key(index, colour))
        if is_new:
            found = features.colour_features(colour, board.scaled_rows)
            set_row(memo.own, slot, _summed(network.own, COLOUR_STARTS, found))
        own += relu(row(memo.own, slot) + shared)
    hand = _summed(network.first_hand, HAND_STARTS, hand_features(board, p, sight))
    first = relu(hand + product(own, network.first_from_own) + _from_rivals(network, memo, p, clock))
    second, out = relu(product(first, network.second_from_first)), local(_OUTPUTS).lanes
    set_row(out, 0, product(first, network.out_from_first) + product(second, network.out_from_second))
    margin = mean_lead(board, p, sight.seat) + POINTS_AN_OUTPUT * out[0, 1]
    logit = out[0, 0] + margin * (1 + out[0, 2]) / POINTS_A_LOGIT
    p.forecast[0, CHANCE], p.forecast[0, MARGIN] = 1 / (1 + math.exp(-max(logit, -30.0))), margin
    p.forecast[0, RATING] = logit + GREED * margin
