"""Plays the card game on its twin, and turns the games into samples to learn from.

As in the base game, a second turn is played on beside the chosen one, with the same hidden cards.
The network learns the gap between the two, in which most luck cancels.
"""

import math

import numpy as np

from keltis_tools.training.card_game import network as net
from keltis_tools.training.card_game import rules
from keltis_tools.training.card_game.network import CHANCE, MARGIN, RATING
from keltis_tools.training.card_game.rules import MOVES, PILES, POSITION, wide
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
from keltis_tools.training.twin.vectors import row, set_row

DRAWS = 3  # after so many of the best first moves the discard piles are tried
CURIOSITY = 0.3  # the softmax temperature at which the second turn is drawn
ONLOOKING = 8  # the coach also asks about the start of anybody's turn: one sample in so many turns
LONGEST_HORIZON = 16

SAMPLE = record(
    position=POSITION,
    other=POSITION,  # after the turn not played
    target=(np.float32, 1, 4),
    gap=(np.float32, 1, 4),  # how much better than the other the turn played stood at the stage's horizon
    seat=np.int64,
    **dict.fromkeys(("has_other", "is_turn", "is_random"), np.bool_),
)
_LATER = record(targets=(np.float32, LONGEST_HORIZON, 4))  # a seat's next turns, in a ring
_BLANK = np.zeros(1, POSITION)


@part
def _best(plans: Records, size: int, below_rating: float) -> int:
    best, rating = 0, -1e9
    for index in range(size):
        if rating < plans[index].forecast[0, RATING] < below_rating:
            best, rating = index, plans[index].forecast[0, RATING]
    return best


@part
def best_turn(w: Record, memo: Record, board: Record, p: Record, plans: Records) -> tuple[int, int]:
    """Fills the plans with turns, each up to its draws from the deck. Gives the best and their number."""
    sight, moves = local(net.SIGHT), local(MOVES)
    net.look(p, wide(p.to_move), sight)
    net.begin_turn(w, memo, board, p, sight)
    rules.list_moves(p, moves)
    size, judged, rating, extended = moves.count, 0, 1e9, 0
    for index in range(size):
        assign(plans[index], p)
        rules.apply(board, plans[index], moves, index)
    while True:
        for index in range(judged, size):
            net.judge(w, memo, board, plans[index], sight)
        judged = size
        if extended > DRAWS or rules.is_dragging(p):
            return _best(plans, size, 1e9), size
        if extended < DRAWS:
            plan = plans[_best(plans, moves.count, rating)]
            rating = plan.forecast[0, RATING]
        else:  # a second pile after a pair
            plan = plans[_best(plans, size, 1e9)]
        extended += 1
        for colour in range(0 if rules.has_stopped(plan) else PILES):
            if rules.can_draw(plan, colour) and (extended <= DRAWS or plan.moves > p.moves + 1):
                assign(plans[size], plan)
                rules.draw_from_pile(plans[size], colour)
                size += 1


@part
def _best_play(board: Record, p: Record) -> int:
    """The mover's score after the best single card, or none."""
    moves, best = local(MOVES), wide(p.scores[p.to_move])
    rules.list_moves(p, moves)
    for index in range(moves.count):
        if moves.items[index, 0] == rules.PLAY:
            after = copy(p)
            rules.apply(board, after, moves, index)
            best = max(best, after.scores[p.to_move])
    return int(best)


@part
def lay_last_cards(board: Record, p: Record) -> None:
    """Only the scores change."""
    moves = local(MOVES)
    for seat in range(p.seats):
        p.to_move, best = seat, wide(p.scores[seat])
        rules.list_moves(p, moves)
        for index in range(moves.count):
            if moves.items[index, 0] == rules.PLAY:
                after = copy(p)
                rules.apply(board, after, moves, index)
                best = max(best, _best_play(board, after))
        p.scores[seat] = best


@part
def _set_result(board: Record, p: Record, seat: int) -> None:
    lead, level = p.scores[seat] - net.best_rival(p, seat), 0
    for other in range(p.seats):
        level += p.scores[other] == p.scores[seat]
    p.forecast[0, CHANCE], p.forecast[0, MARGIN] = (lead >= 0) / level, lead / board.unit


@part
def _second_turn(plans: Records, size: int, best: float) -> int:
    found, odds = -1, 0.0
    for index in range(size):
        rating = plans[index].forecast[0, RATING]
        if rating < best:
            own = math.exp(max(-40.0, (rating - best) / CURIOSITY))
            odds += own
            found = index if np.random.random() * odds < own else found
    return found


@inlined
def _play_on(
    w: Record, memo: Record, board: Record, p: Record, rounds: int, deck: Record, plans: Records
) -> None:
    """Until the mover has chosen so many more turns, or the game is over. The forecast is then theirs."""
    seat = wide(p.to_move)
    while rounds:
        rules.finish_turn(p, deck)
        if rules.has_stopped(p):
            lay_last_cards(board, p)
            _set_result(board, p, seat)
            break
        assign(p, plans[best_turn(w, memo, board, p, plans)[0]])
        rounds -= p.to_move == seat


@part
def _set_targets(board: Record, end: Record, stage: Stage, samples: Records, count: int) -> None:
    """TD(lambda), from the game's end back. So far a turn's target is the forecast of its best plan."""
    later = local(_LATER).targets
    for seat in range(end.seats):
        _set_result(board, end, seat)
        target, turn, undisturbed = row(end.forecast, 0), 0, stage.horizon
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


@part
def _deal(board: Record, deal: Deal, p: Record, deck: Record) -> None:
    for index in range(rules.ALL_CARDS):
        other = below(index + 1)
        deck.order[index] = deck.order[other]
        deck.order[other] = index
    assign(p, _BLANK[0])
    p.board = deal.board
    rules.begin(board, p, deal.seats, deck)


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
    board, p, deck, count = boards[deal.board], local(POSITION), local(rules.DECK), 0
    _deal(board, deal, p, deck)
    while not rules.has_stopped(p):
        seat, sample = p.to_move, samples[count]
        if not below(ONLOOKING):
            assign(sample.position, p)
            sample.position.to_move = (seat + p.seats - 1) % p.seats
            sample.seat, sample.is_turn, sample.has_other, count = below(p.seats), False, False, count + 1
        w, sample = networks[int(deal.own_seat != SELF_PLAY and deal.own_seat != seat)], samples[count]
        best, size = best_turn(w, memos[0], board, p, plans)
        set_row(sample.target, 0, row(plans[best].forecast, 0))
        sample.seat, sample.is_turn, sample.is_random = seat, True, np.random.random() < stage.exploration
        assign(p, plans[below(size) if sample.is_random else best])
        assign(sample.position, p)
        # A round costs more with more seats, so fewer of their turns get a second one.
        wants_other = stage.contrast > 0 and below(p.seats) < 2 and not sample.is_random
        other = _second_turn(plans, size, p.forecast[0, RATING]) if wants_other else -1
        sample.has_other, count = other >= 0, count + 1
        if sample.has_other:
            assign(sample.other, plans[other])
            later = copy(sample.other)
            _play_on(w, memos[0], board, later, stage.horizon, deck, plans)
            set_row(sample.gap, 0, row(later.forecast, 0))
        rules.finish_turn(p, deck)
    lay_last_cards(board, p)
    _set_targets(board, p, stage, samples, count)
    _set_result(board, p, max(0, deal.own_seat))
    return count, p.forecast[0, CHANCE]
