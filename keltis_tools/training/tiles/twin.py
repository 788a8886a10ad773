"""The twin of the tile bots' features and of their turn."""

import numpy as np

from keltis_core.bots.tiles import features as at
from keltis_core.bots.tiles.features import DIRECTED, KNOTS, LONGER, RANKS, SHORTER, TRAITS, UNSTARTED
from keltis_core.bots.value import COMMON_INPUTS, POINTS
from keltis_tools.training.course import Deal
from keltis_tools.training.recipe import Stage
from keltis_tools.training.tiles import rules
from keltis_tools.training.tiles.rules import NUMBERS
from keltis_tools.training.twin import (
    COLOURS,
    Record,
    Records,
    assign,
    below,
    copy,
    entry,
    local,
    part,
    record,
)
from keltis_tools.training.twin.features import FEATURES, put, slot_of, summed
from keltis_tools.training.twin.vectors import BLOCK, bit_count, highest_bit, lowest_bit, row, set_row, zeros
from keltis_tools.training.values import model
from keltis_tools.training.values import twin as values

WANTED = record(by_number=(np.float32, BLOCK))

Run = tuple[int, int, bool]  # a kind, the numbers that a row could go on with, and whether they rise


@part
def _runs(position: Record, seat: int, colour: int) -> tuple[Run, Run]:
    """The longer first. A row with one way on has no numbers in its second."""
    live, last = position.up[colour] | position.down[colour], position.last[seat, colour]
    upward, downward = live & -(2 << last), live & (1 << last) - 1
    if position.length[seat, colour] == 1:
        rises = bit_count(upward) >= bit_count(downward)
        return (LONGER, upward if rises else downward, rises), (
            SHORTER,
            downward if rises else upward,
            not rises,
        )
    rises = position.direction[seat, colour] >= 0
    if not position.length[seat, colour]:
        return (UNSTARTED, live, rises), (SHORTER, 0, rises)
    return (DIRECTED, upward if rises else downward, rises), (SHORTER, 0, rises)


@part
def _add_wishes(position: Record, rival: int, colour: int, wanted: Record) -> None:
    for kind, numbers, rises in _runs(position, rival, colour):
        count = bit_count(numbers)
        for rank in range(count):
            number = lowest_bit(numbers) if rises else highest_bit(numbers)
            numbers ^= 1 << number
            skipped = min(rank, count - 1 - rank) + 1 if kind == UNSTARTED else rank
            wanted.by_number[number] += max(0, 4 - skipped) / 4


@part
def part_features(board: Record, position: Record, seat: int, colour: int, features: Record) -> None:
    features.count, wanted, runs = 0, local(WANTED), _runs(position, seat, colour)
    set_row(wanted.by_number, 0, zeros(wanted.by_number))
    for rival in range(position.seats):
        if rival != seat:
            _add_wishes(position, rival, colour, wanted)
    for kind, numbers, rises in runs:
        for rank in range(bit_count(numbers)):
            number = lowest_bit(numbers) if rises else highest_bit(numbers)
            numbers ^= 1 << number
            tile = (kind * RANKS + min(rank, RANKS - 1)) * TRAITS
            is_up, face = position.up[colour] >> number & 1, board.faces[colour, number]
            put(features, tile + is_up, 1.0)
            put(features, tile + 2 + is_up, float(wanted.by_number[number]))
            if face == rules.STONE:
                put(features, tile + 4 + is_up, 1.0)
            elif face == rules.CLOVER:
                put(features, tile + 8, 1.0)
            else:
                put(features, tile + 6 + is_up, min(face / board.unit / 3, 4.0))
    length, ahead = position.length[seat, colour], bit_count(runs[0][1])
    lying_open = bit_count(runs[0][1] & position.up[colour])
    put(features, at.LENGTH + min(length, 6), 1.0)
    put(features, at.OPEN + min(lying_open, 4), 1.0)
    for place, more in enumerate((1, 2, 3, lying_open, ahead)):
        gain = board.rows[length + min(more, ahead)] - board.rows[length]
        put(features, at.GAINS + place, gain / board.unit / POINTS)


@part
def seat_features(board: Record, position: Record, seat: int, features: Record) -> None:
    features.count = knot = 0
    values.standing_features(board, position, seat, features)
    while KNOTS[knot + 1] < position.face_down:
        knot += 1
    share = (position.face_down - KNOTS[knot]) / (KNOTS[knot + 1] - KNOTS[knot])
    first = COMMON_INPUTS + (position.seats - 2) * len(KNOTS) + knot
    put(features, first, 1 - share)
    put(features, first + 1, share)


@entry
def describe(positions: Records, boards: Records, parts: Records, seats: Records) -> None:
    values.describe(seat_features, part_features, positions, boards, parts, seats)


@part
def _key(position: Record, colour: int) -> int:
    """All that `part_features` reads, but for the seat and its row's length."""
    key = (colour + 1 << NUMBERS | position.up[colour]) << NUMBERS | position.down[colour]
    for seat in range(position.seats):
        is_begun = position.length[seat, colour] > 0
        key = key << 6 | position.last[seat, colour] << 2 | is_begun * (position.direction[seat, colour] + 2)
    return int(key)


@part
def judge(network: Record, memo: Record, board: Record, position: Record) -> None:
    if position.is_over:
        values.share_win(position)
        return
    features, sides = local(FEATURES), local(values.SIDES)
    keys = _key(position, 0), _key(position, 1), _key(position, 2), _key(position, 3), _key(position, 4)
    for seat in range(position.seats):
        seat_features(board, position, seat, features)
        vector = summed(features, network.seat)
        for colour, key in enumerate(keys):
            slot, is_new = slot_of(memo.keys, key << 6 | seat << 4 | position.length[seat, colour])
            if is_new:
                part_features(board, position, seat, colour, features)
                set_row(memo.vectors, slot, values.part_vector(network, features))
            vector += row(memo.vectors, slot)
        set_row(sides.whole, seat, vector)
    values.read_sides(network, board, sides, position)


@part
def play_turn(
    network: Record,
    memo: Record,
    board: Record,
    position: Record,
    explores: bool,
    _room: Records,
    after: Record,
) -> None:
    mover, drawn, flips, takes = position.to_move, below(position.face_down), zeros(position.chances), 0
    best, any_take = copy(position), copy(position)
    best.chances[0, mover] = -1
    for colour in range(COLOURS):
        for number in range(NUMBERS):
            is_down, end = position.down[colour] >> number & 1, copy(position)
            if is_down:
                rules.flip(end, colour, number)
            left, can_take = copy(end), end.up[colour] >> number & 1 and rules.fits(end, colour, number)
            if can_take:
                rules.take(board, end, colour, number)
                judge(network, memo, board, end)
            if is_down:
                rules.leave(left)
                judge(network, memo, board, left)
                keeps = can_take and end.chances[0, mover] > left.chances[0, mover]
                flips += row(end.chances if keeps else left.chances, 0)
                if drawn == 0:
                    assign(after, end if (can_take and below(2) if explores else keeps) else left)
                drawn -= 1
            elif can_take:
                values.keep_better(best, end, mover)
                takes += 1
                if explores and not below(takes):
                    assign(any_take, end)
    set_row(position.expected, 0, flips * (1 / position.face_down))
    should_take = best.chances[0, mover] > position.expected[0, mover]
    if should_take:
        set_row(position.expected, 0, row(best.chances, 0))
    if takes and below(2) if explores else should_take:
        assign(after, any_take if explores else best)


@entry
def play(
    networks: Records,
    memos: Records,
    boards: Records,
    deal: Deal,
    stage: Stage,
    room: Records,
    samples: Records,
) -> tuple[int, float]:
    rules.begin(boards[deal.board], deal, samples[0])
    return values.play_game(judge, play_turn, networks, memos, boards[deal.board], deal, stage, room, samples)


COURSE = model.course(at.TilesWeights, rules.BOARD, rules.POSITION, rules.pack_board, play, describe)
