"""The twin of the dice bots' features and of their turn."""

import numpy as np

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.boards.dice import DICE
from keltis_core.bots.dice import features as at
from keltis_core.bots.dice.odds import HANDS, OUTCOMES, PLACE, ROLLS
from keltis_core.bots.dice.turn import CLOVER_DEPTH
from keltis_core.bots.value import POINTS
from keltis_core.notation import FACES, INDEX, sort_faces
from keltis_core.rules.dice import DICE_FOR_STONE, PIECES
from keltis_tools.training.course import Deal
from keltis_tools.training.dice import rules
from keltis_tools.training.recipe import Stage
from keltis_tools.training.twin import (
    COLOURS,
    MAX_SEATS,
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
from keltis_tools.training.twin.vectors import row, set_row, zeros
from keltis_tools.training.values import model
from keltis_tools.training.values import twin as values

SIDES, ALL_HANDS, ALL_ROLLS, ALL_OUTCOMES = len(FACES), len(HANDS), len(ROLLS), len(OUTCOMES)
NO_DICE = PLACE[""]


def _choices(roll: str) -> list[int]:
    """By face: the outcome of moving by it. A face that moves nothing stands for `skip`."""
    moves = [(face, roll.count(face)) if face in roll and face in INDEX else ("", 0) for face in FACES]
    return [OUTCOMES.index((roll.count("s") >= DICE_FOR_STONE, *move)) for move in moves]


OUTCOME = np.array([(stone, INDEX.get(colour, 0), count) for stone, colour, count in OUTCOMES])
CHOICES = np.array([_choices(roll) for roll in ROLLS])
ONE_MORE = np.array([[PLACE.get(sort_faces(hand + face), 0) for face in FACES] for hand in HANDS])
ONE_LESS = np.array([[PLACE[hand.replace(face, "", 1)] for face in FACES] for hand in HANDS])
ODDS = record(worths=(np.float32, ALL_HANDS, MAX_SEATS), choice=(np.int64, ALL_HANDS))


@part
def part_features(board: Record, position: Record, seat: int, colour: int, features: Record) -> None:
    features.count = 0
    if rules.is_locked(position, seat, colour):
        put(features, at.LOCKED, 1.0)
        return
    here, scale = position.steps[seat, colour], board.unit * POINTS
    zone = (here > 0) + (here >= rules.GOAL)
    put(features, at.FIELD + here, 1.0)
    put(features, at.TO_END, (board.rows[PATH_LENGTH] - board.rows[here]) / scale)
    for there in range(here + 1, PATH_LENGTH + 1):
        kind, gap = board.kinds[colour, there], there - here - 1
        put(features, at.BEYOND + (there - 1) * at.SPECIAL + kind - 1, 1.0 * (kind > 0))
        if gap < DICE:
            put(features, at.AHEAD + (zone * DICE + gap) * at.SPECIAL + kind - 1, 1.0 * (kind > 0))
            put(features, at.GAIN + (here > 0) * DICE + gap, (board.rows[there] - board.rows[here]) / scale)


@part
def seat_features(board: Record, position: Record, seat: int, features: Record) -> None:
    features.count = 0
    values.standing_features(board, position, seat, features)
    put(features, at.HOME + position.home[seat], 1.0)
    put(features, at.WAITING + position.waiting[seat], 1.0)
    put(features, at.MISSING + (position.seats - 2) * at.MAX_MISSING + position.missing - 1, 1.0)
    is_last = position.missing == 1 or position.home[seat] == PIECES - 1
    put(features, at.LAST_PIECE + values.waits(position, seat), 1.0 * (is_last))


@entry
def describe(positions: Records, boards: Records, parts: Records, seats: Records) -> None:
    values.describe(seat_features, part_features, positions, boards, parts, seats)


@part
def judge(network: Record, memo: Record, board: Record, position: Record) -> None:
    if position.is_over:
        values.share_win(position)
        return
    features, sides = local(FEATURES), local(values.SIDES)
    for seat in range(position.seats):
        seat_features(board, position, seat, features)
        vector = summed(features, network.seat)
        for colour in range(COLOURS):
            here = at.LOCKED if rules.is_locked(position, seat, colour) else position.steps[seat, colour]
            slot, is_new = slot_of(memo.keys, 1 + 16 * colour + here)
            if is_new:
                part_features(board, position, seat, colour, features)
                set_row(memo.vectors, slot, values.part_vector(network, features))
            vector += row(memo.vectors, slot)
        set_row(sides.whole, seat, vector)
    values.read_sides(network, board, sides, position)


@part
def _finish(network: Record, memo: Record, board: Record, best: Record, mover: int, stack: Records) -> None:
    """Take the best steps that its clovers allow, and judge the position."""
    assign(stack[0], best)
    stack[0].clovers, best.chances[0, mover], size = CLOVER_DEPTH, -1, 1
    while size:
        size -= 1
        position = copy(stack[size])
        if position.is_on_clover:
            for colour in range(COLOURS):
                if position.clovers and rules.can_walk(board, position, colour, 1):
                    assign(stack[size], position)
                    stack[size].clovers -= 1
                    rules.walk(board, stack[size], colour, 1)
                    size += 1
            rules.skip(position)
        judge(network, memo, board, position)
        values.keep_better(best, position, mover)


@part
def _average_upward(odds: Record) -> None:
    """From the worth of each roll: that of holding fewer dice and rolling the rest."""
    for hand in range(ALL_ROLLS, ALL_HANDS):
        worth = zeros(odds.worths)
        for face in range(SIDES):
            worth += row(odds.worths, ONE_MORE[hand, face])
        set_row(odds.worths, hand, worth * (1 / SIDES))


@part
def _filled(hand: int) -> int:
    while hand >= ALL_ROLLS:
        hand = ONE_MORE[hand, below(SIDES)]
    return hand


@part
def play_turn(
    network: Record,
    memo: Record,
    board: Record,
    position: Record,
    explores: bool,
    ends: Records,
    after: Record,
) -> None:
    mover, second, first = position.to_move, local(ODDS), local(ODDS)
    for outcome in range(ALL_OUTCOMES):
        end, colour, count = ends[outcome], OUTCOME[outcome, 1], OUTCOME[outcome, 2]
        assign(end, position)
        if count and not rules.can_walk(board, end, colour, count):
            end.chances[0, mover] = -1
            continue
        if OUTCOME[outcome, 0]:
            rules.gain_stone(board, end)
        if count:
            rules.walk(board, end, colour, count)
        else:
            rules.skip(end)
        _finish(network, memo, board, end, mover, ends[ALL_OUTCOMES:])
    for roll in range(ALL_ROLLS):
        best = CHOICES[roll, 0]
        for face in range(1, SIDES):
            other = CHOICES[roll, face]
            best = other if ends[other].chances[0, mover] > ends[best].chances[0, mover] else best
        second.choice[roll] = best
        set_row(second.worths, roll, row(ends[best].chances, 0))
    _average_upward(second)
    for hand in range(ALL_HANDS - 1, -1, -1):
        kept = first.choice[hand] = hand
        for face in range(SIDES):
            fewer = first.choice[ONE_LESS[hand, face]]
            kept = fewer if second.worths[fewer, mover] > second.worths[kept, mover] else kept
        first.choice[hand] = kept
        set_row(first.worths, hand, row(second.worths, kept))
    _average_upward(first)
    set_row(position.expected, 0, row(first.worths, NO_DICE))
    roll = _filled(first.choice[_filled(NO_DICE)])
    any_end = ends[CHOICES[roll, below(SIDES)]]
    assign(after, any_end if explores and any_end.chances[0, mover] >= 0 else ends[second.choice[roll]])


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


COURSE = model.course(at.DiceWeights, rules.BOARD, rules.POSITION, rules.pack_board, play, describe)
