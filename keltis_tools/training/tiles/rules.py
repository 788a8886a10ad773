"""The twin of the tile game's rules. The tiles of one colour are a set with one bit a number."""

import numpy as np

from keltis_core import notation
from keltis_core.boards.tiles import TilesBoard
from keltis_core.bots.tiles.features import unit
from keltis_tools.training.course import Deal
from keltis_tools.training.twin import COLOURS, MAX_SEATS, Record, part, record
from keltis_tools.training.values import twin as values

NUMBERS = len(notation.NUMBERS)
STONE, CLOVER = -1, -2  # any other face is its bonus points

BOARD = record(**values.BOARD_FIELDS, faces=(np.int16, COLOURS, NUMBERS))
POSITION = record(
    **values.POSITION_FIELDS,
    face_down=np.int16,
    **dict.fromkeys(("up", "down"), (np.int16, COLOURS)),
    **dict.fromkeys(("length", "last", "direction"), (np.int8, MAX_SEATS, COLOURS)),  # of the rows
)


def pack_board(board: TilesBoard, packed: Record) -> None:
    values.pack_tables(board, unit(board), packed)
    faces = [board.faces.get(tile, "0") for tile in notation.CARDS]
    packed["faces"].flat = [{"stone": STONE, "clover": CLOVER}.get(face) or int(face) for face in faces]


@part
def begin(board: Record, deal: Deal, position: Record) -> None:
    values.begin(board, deal, position)
    position.face_down = COLOURS * NUMBERS
    for colour in range(COLOURS):
        position.up[colour], position.down[colour] = 0, (1 << NUMBERS) - 1
        for seat in range(MAX_SEATS):
            position.length[seat, colour] = position.last[seat, colour] = position.direction[seat, colour] = 0


@part
def fits(position: Record, colour: int, number: int) -> bool:
    mover = position.to_move
    return bool(position.direction[mover, colour] * (number - position.last[mover, colour]) >= 0)


@part
def flip(position: Record, colour: int, number: int) -> None:
    position.down[colour] &= ~(1 << number)
    position.up[colour] |= 1 << number
    position.face_down -= 1


@part
def leave(position: Record) -> None:
    position.is_over = not position.face_down
    values.pass_turn(position)


@part
def take(board: Record, position: Record, colour: int, number: int) -> None:
    mover, face = position.to_move, board.faces[colour, number]
    length = position.length[mover, colour]
    if length == 1:
        position.direction[mover, colour] = 1 if number > position.last[mover, colour] else -1
    position.length[mover, colour], position.last[mover, colour] = length + 1, number
    position.up[colour] &= ~(1 << number)
    position.scores[mover] += board.rows[length + 1] - board.rows[length] + max(face, 0)
    position.is_over = not position.face_down
    if face == STONE:
        values.gain_stone(board, position)
    if face != CLOVER:
        values.pass_turn(position)
