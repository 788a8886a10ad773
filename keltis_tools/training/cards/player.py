"""The twin of `keltis_core.bots.cards.turns`: a turn's plans are positions, up to the draw from the deck."""

import math

from keltis_core.bots.cards.pace import MOVES_A_DECK_CARD, SPARE_MOVES
from keltis_core.bots.cards.turns import GREED, LAST_CARDS, SURE
from keltis_core.rules.hands import HAND_SIZE
from keltis_tools.training.cards import network, rules
from keltis_tools.training.cards import records as of
from keltis_tools.training.cards.rules import card, highest, lowest
from keltis_tools.training.twin import Record, Records, assign, copy, inlined, local, part

BEAM, DRAWS = 2, 3  # see `Breadth`
UNRATED = -1e9
MAX_CHILDREN = 8 * 45 + 8  # of one plan


@part
def is_finished(p: Record) -> bool:
    return bool(p.is_over or (p.phase == of.DRAWING and p.deck_size <= HAND_SIZE - p.hand_size[p.to_move]))


@part
def set_result(p: Record, seat: int) -> None:
    own, best_rival, equals = p.scores[seat], -1000, 0
    for by in range(1, p.seats):
        score = p.scores[rules.seat_after(p, seat, by)]
        best_rival, equals = max(best_rival, score), equals + (score == own)
    p.forecast[0, of.LOGIT] = SURE if own > best_rival else -SURE if own < best_rival else -math.log(equals)
    p.forecast[0, of.MARGIN], p.forecast[0, of.SCORE] = own - best_rival, own
    p.forecast[0, of.LENGTH] = p.moves_played


@inlined
def _rate(w: Record, memo: Record, board: Record, plan: Record, seat: int) -> None:
    if is_finished(plan):
        set_result(plan, seat)
    else:
        network.forecast(w, memo, board, plan, seat)
    plan.rating = plan.forecast[0, of.LOGIT] + GREED * plan.forecast[0, of.MARGIN]


@part
def _jumps(p: Record, colour: int, number: int) -> bool:
    hand, last = p.hand[p.to_move, colour] + 0, p.last[p.to_move, colour] + 0
    if not p.rows[p.to_move, colour]:
        return lowest(hand) < number < highest(hand)
    return bool(hand & (card(number) - card(last) if number >= last else card(last + 1) - card(number + 1)))


@part
def _extend(board: Record, parent: Record, spare: tuple[int, int], plans: Records, size: int) -> int:
    """Adds the plans that are one choice longer. A discard tile is tried only with the `spare` discards."""
    moves, steps = local(of.MOVES), local(of.MOVES)
    rules.list_moves(board, parent, moves)
    for index in range(moves.count):
        move = moves.items[index]
        verb, colour, number = rules.parts_of(move)
        if (
            (verb == of.PLAY and _jumps(parent, colour, number))
            or (verb == of.DISCARD and parent.phase != of.CARD and move not in spare)
            or (
                verb == of.DRAW_PILE
                and parent.deck_size > LAST_CARDS
                and not rules.accepts(parent, parent.to_move, colour, rules.top(parent, colour))
            )
        ):
            continue
        assign(plans[size], parent)
        rules.apply(board, plans[size], move)
        if plans[size].phase != of.ENTER and plans[size].phase != of.MOVE:
            size += 1
            continue
        child = copy(plans[size])
        rules.list_moves(board, child, steps)
        for step in range(steps.count):
            assign(plans[size], child)
            rules.apply(board, plans[size], steps.items[step])
            size += 1
    return size


@part
def _best(plans: Records, start: int, stop: int, is_whole: bool, below: float) -> int:
    """The best of the plans that are, or are not, at the draw and that are rated below that; or NONE."""
    found, best = of.NONE, UNRATED
    for index in range(start, stop):
        if best < plans[index].rating < below and (plans[index].phase in (of.DRAWING, of.CARD)) == is_whole:
            found, best = index, plans[index].rating
    return found


@part
def _spare_cards(plans: Records, size: int) -> tuple[int, int]:
    """The two best of the plans that only discard."""
    first = second = (UNRATED, of.NONE)
    for index in range(size):
        if rules.parts_of(plans[index].move)[0] == of.DISCARD:
            found = plans[index].rating + 0.0, plans[index].move
            first, second = (found, first) if found > first else (first, found if found > second else second)
    return first[1], second[1]


@part
def best_turn(w: Record, memo: Record, board: Record, root: Record, plans: Records) -> tuple[int, int]:
    """Fills `plans`. Returns the index of the best, and their number."""
    network.forget(memo)
    seat, start, spare = root.to_move, 0, (of.NONE, of.NONE)
    drawn = rules.cards_in_play(root.seats) - HAND_SIZE * root.seats - root.deck_size
    draws = 0 if root.moves_played > SPARE_MOVES + MOVES_A_DECK_CARD * drawn else DRAWS
    size, is_drawing = _extend(board, root, spare, plans, 0), False
    while start < size or not is_drawing:
        for index in range(start, size):
            _rate(w, memo, board, plans[index], seat)
        if not start:
            spare = _spare_cards(plans, size)
        # Level by level past clovers and discard tiles; then the piles, after the best of all those plans.
        width = 1 if is_drawing else BEAM
        if start == size:
            start, width, is_drawing = 0, draws, True
        stop, below = size, -UNRATED
        for _ in range(width):
            index = _best(plans, start, stop, is_drawing, below)
            if index == of.NONE or size > len(plans) - MAX_CHILDREN:
                break
            below = plans[index].rating
            if not plans[index].is_over and plans[index].to_move == seat:
                size = _extend(board, plans[index], spare, plans, size)
        start = stop
    return _best(plans, 0, size, True, -UNRATED), size
