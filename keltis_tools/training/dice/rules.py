"""The twin of the dice game's rules, from the moment when the dice are kept."""

import numpy as np

from keltis_core.boards import dice
from keltis_core.boards.board import GOAL_ROWS, PATH_LENGTH
from keltis_core.bots.dice.features import unit
from keltis_core.rules import dice as rules
from keltis_core.rules.dice import PIECES, STONE_SUPPLY
from keltis_tools.training.course import Deal
from keltis_tools.training.twin import COLOURS, MAX_SEATS, Record, part, record
from keltis_tools.training.values import twin as values

PLAIN, CLOVER, STONE, LEPRECHAUN, FORBIDDEN = range(len(dice.KINDS))
GOAL = PATH_LENGTH - GOAL_ROWS + 1
GOAL_LIMITS = tuple(rules.GOAL_LIMITS.values())

BOARD = record(**values.BOARD_FIELDS, kinds=(np.int16, COLOURS, PATH_LENGTH + 1))
POSITION = record(
    **values.POSITION_FIELDS,
    steps=(np.int8, MAX_SEATS, COLOURS),
    waiting=(np.int8, MAX_SEATS),  # pieces not yet on the board
    home=(np.int8, MAX_SEATS),  # pieces in the goal area
    missing=np.int8,  # so many more pieces there end the game
    is_on_clover=np.bool_,
    clovers=np.int8,  # how many more of them the search follows
)


def pack_board(board: dice.DiceBoard, packed: Record) -> None:
    values.pack_tables(board, unit(board), packed)
    packed["kinds"] = [[dice.KINDS.index(kind) for kind in dice.PLAIN + path] for path in board.paths]


@part
def begin(board: Record, deal: Deal, position: Record) -> None:
    values.begin(board, deal, position)
    position.missing, position.is_on_clover = GOAL_LIMITS[deal.seats - 2], False
    for seat in range(MAX_SEATS):
        position.waiting[seat], position.home[seat] = PIECES, 0
        for colour in range(COLOURS):
            position.steps[seat, colour] = 0


@part
def is_locked(position: Record, seat: int, colour: int) -> bool:
    return not position.steps[seat, colour] and not position.waiting[seat]


@part
def can_walk(board: Record, position: Record, colour: int, count: int) -> bool:
    here = position.steps[position.to_move, colour]
    is_barred = here == PATH_LENGTH or board.kinds[colour, min(here + count, PATH_LENGTH)] == FORBIDDEN
    return not is_barred and not is_locked(position, position.to_move, colour)


@part
def gain_stone(board: Record, position: Record) -> None:
    stones = position.stones
    if stones[0] + stones[1] + stones[2] + stones[3] < STONE_SUPPLY:
        values.gain_stone(board, position)


@part
def skip(position: Record) -> None:
    position.is_on_clover = False
    values.pass_turn(position)


@part
def walk(board: Record, position: Record, colour: int, count: int) -> None:
    mover = position.to_move
    here = position.steps[mover, colour]
    there = position.steps[mover, colour] = min(here + count, PATH_LENGTH)
    position.scores[mover] += board.rows[there] - board.rows[here]
    position.waiting[mover] -= here == 0
    if here < GOAL <= there:
        position.home[mover] += 1
        position.missing -= 1
    position.is_over = not position.missing or position.home[mover] == PIECES
    kind = LEPRECHAUN if position.is_over else board.kinds[colour, there]
    position.is_on_clover = kind == CLOVER
    if kind == STONE:
        gain_stone(board, position)
    if kind in (PLAIN, STONE):
        values.pass_turn(position)
