"""Plays card games on the twin, and turns them into samples to learn from.

Two moves differ by far less than the luck of one draw. So beside each turn played, one other is played on
for some rounds with the same hidden cards, and the network learns the difference, in which most luck cancels.
"""

import math

import numpy as np

from keltis_tools.training.cards import records as of
from keltis_tools.training.cards import rules
from keltis_tools.training.cards.player import best_turn, is_finished, set_result
from keltis_tools.training.course import Deal
from keltis_tools.training.recipe import Stage
from keltis_tools.training.twin import (
    SELF_PLAY,
    Record,
    Records,
    assign,
    below,
    copy,
    entry,
    inlined,
    local,
    part,
    record,
)
from keltis_tools.training.twin.vectors import Vector, row, set_row

LONGEST_HORIZON = 16
CURIOSITY = 0.2  # the softmax temperature at which the second turn is drawn
ONLOOKING = 1 / 6  # the coach also asks about the start of anybody's turn: so many of those a turn

SAMPLE = record(
    position=of.POSITION,
    other=of.POSITION,  # after the turn not played
    seat=np.int64,
    target=(np.float32, 1, 4),
    gap=(np.float32, 1, 4),  # how much better than the other the turn played stood at the stage's horizon
    **dict.fromkeys(("has_other", "is_turn", "is_random"), np.bool_),
)
_LATER = record(targets=(np.float32, LONGEST_HORIZON, 4))  # a seat's next turns, in a ring
_BLANK = np.zeros(1, of.POSITION)


@part
def _shuffle(items: Records, count: int) -> None:
    for index in range(1, count):
        other = below(index + 1)
        items[index], items[other] = items[other], items[index]


@part
def _deal(board: Record, deal: Deal, p: Record, deck: Record) -> None:
    assign(p, _BLANK[0])
    for index in range(of.ALL_CARDS):
        deck.cards[index] = index // 2
    _shuffle(deck.cards, of.ALL_CARDS)
    p.board, box, spots = deal.board, local(of.DECK).cards, 0
    for field in range(board.size):
        spots += board.is_spot[field]
    for index in range(spots):
        box[index] = board.box[index]
    _shuffle(box, spots)
    for field in range(board.size):
        if board.is_spot[field]:
            spots -= 1
            p.tiles[field] = box[spots]
    rules.begin(board, p, deal.seats, deck)


@part
def _as_target(p: Record) -> Vector:
    found = local(SAMPLE).target
    set_row(found, 0, row(p.forecast, 0))
    found[0, of.LOGIT] = 1 / (1 + math.exp(-found[0, of.LOGIT]))
    return row(found, 0)


@part
def _fill_hand(p: Record, deck: Record) -> None:
    """Every other seat draws from the bottom, so that a draw from a pile does not swap the seats' luck."""
    top = local(of.DECK)
    while not p.is_over and p.phase == of.DRAWING:
        is_bottom = p.to_move % 2
        top.cards[p.deck_size - 1] = deck.cards[p.from_bottom + (0 if is_bottom else p.deck_size - 1)]
        p.from_bottom += is_bottom
        rules.draw_from_deck(p, top)


@part
def _random_turn(board: Record, p: Record) -> None:
    moves = local(of.MOVES)
    while p.phase != of.DRAWING:
        rules.list_moves(board, p, moves)
        rules.apply(board, p, moves.items[below(moves.count)])
    rules.list_moves(board, p, moves)
    if moves.count and not p.is_over and not below(3):
        rules.apply(board, p, moves.items[below(moves.count)])


@part
def _second_turn(plans: Records, size: int, best: float) -> int:
    found, odds = of.NONE, 0.0
    for index in range(size):
        plan = plans[index]
        if plan.rating < best and plan.phase in (of.DRAWING, of.CARD) and not is_finished(plan):
            own = math.exp(max(-40.0, (plan.rating - best) / CURIOSITY))
            odds += own
            found = index if np.random.random() * odds < own else found
    return found


@inlined
def _played_on(
    w: Record, memo: Record, board: Record, p: Record, seat: int, rounds: int, deck: Record, plans: Records
) -> Vector:
    _fill_hand(p, deck)
    while not p.is_over:
        mover = p.to_move
        assign(p, plans[best_turn(w, memo, board, p, plans)[0]])
        rounds -= mover == seat
        if not rounds:
            return _as_target(p)
        _fill_hand(p, deck)
    set_result(p, seat)
    return _as_target(p)


@part
def _set_targets(end: Record, stage: Stage, samples: Records, count: int) -> int:
    """TD(lambda), from the game's end back. So far a turn's target is the forecast of its best plan."""
    later = local(_LATER).targets
    for seat in range(end.seats):
        set_result(end, seat)
        target, turn, undisturbed = _as_target(end), 0, stage.horizon
        for slot in range(stage.horizon):
            set_row(later, slot, target)
        for index in range(count - 1, -1, -1):
            sample = samples[index]
            if sample.seat != seat:
                undisturbed = -1 if sample.is_turn and sample.is_random else undisturbed
                continue
            best = row(sample.target, 0)
            set_row(sample.target, 0, target)
            if sample.is_turn:
                slot, turn = turn % stage.horizon, turn + 1
                set_row(sample.gap, 0, row(later, slot) - row(sample.gap, 0))
                set_row(later, slot, best)
                # What follows a random turn says nothing of the best one.
                sample.has_other &= undisturbed >= stage.horizon - 1
                undisturbed = 0 if sample.is_random else undisturbed + 1
                target = best + (target - best) * (0.0 if sample.is_random else stage.trace)
    kept = 0
    for index in range(count):
        if not is_finished(samples[index].position):
            assign(samples[kept], samples[index])
            kept += 1
    return kept


@entry
def play(
    networks: Records,
    memos: Records,
    boards: Records,
    deal: Deal,
    stage: Stage,
    plans: Records,
    samples: Records,
) -> tuple[int, float]:
    np.random.seed(deal.seed)
    board, p, deck, count = boards[deal.board], local(of.POSITION), local(of.DECK), 0
    _deal(board, deal, p, deck)
    while not p.is_over:
        seat, sample = p.to_move, samples[count]
        if np.random.random() < ONLOOKING:
            assign(sample.position, p)
            sample.seat, sample.is_turn, sample.has_other, count = below(p.seats), False, False, count + 1
        w, sample = networks[int(deal.own_seat != SELF_PLAY and deal.own_seat != seat)], samples[count]
        best, size = best_turn(w, memos[0], board, p, plans)
        set_row(sample.target, 0, _as_target(plans[best]))
        sample.seat, sample.is_turn, sample.is_random = seat, True, np.random.random() < stage.exploration
        if sample.is_random:
            _random_turn(board, p)
        else:
            assign(p, plans[best])
        assign(sample.position, p)
        # A round costs more with more seats, so fewer of their turns get a second one.
        wants_other = (
            stage.contrast > 0 and below(p.seats) < 2 and not sample.is_random and not is_finished(p)
        )
        other = _second_turn(plans, size, p.rating) if wants_other else of.NONE
        sample.has_other, count = other != of.NONE, count + 1
        if sample.has_other:
            assign(sample.other, plans[other])
            later = _played_on(w, memos[0], board, copy(sample.other), seat, stage.horizon, deck, plans)
            set_row(sample.gap, 0, later)
        _fill_hand(p, deck)
    count = _set_targets(p, stage, samples, count)
    set_result(p, max(0, deal.own_seat))
    return count, round(1 / (1 + math.exp(-p.forecast[0, of.LOGIT])), 3)
