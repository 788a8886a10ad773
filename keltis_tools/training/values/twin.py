"""The twin of the value network, and TD(lambda) with each turn's luck replaced by its expectation."""

import math
from collections.abc import Callable

import numpy as np

from keltis_core.boards.board import MAX_TABLE, Board
from keltis_core.bots.value import ORDER, POINTS, SCORE, SHARPNESS, STONE_GAINS, STONES, WIDTH
from keltis_tools.training.course import Deal
from keltis_tools.training.recipe import Stage
from keltis_tools.training.twin import COLOURS, MAX_SEATS, SELF_PLAY, Record, Records, assign, part, record
from keltis_tools.training.twin.features import put, summed
from keltis_tools.training.twin.vectors import Vector, add_to_row, product, relu, row, set_row, total, zeros

MAX_TURNS = 250
REMEMBERED = 2048

MEMO = record(vectors=(np.float32, REMEMBERED, 2 * WIDTH), keys=(np.int64, REMEMBERED))
BOARD_FIELDS = {"unit": np.float32, "rows": (np.int16, MAX_TABLE), "stones": (np.int16, MAX_TABLE)}
POSITION_FIELDS = {
    "chances": (np.float32, 1, MAX_SEATS),  # what the network says; in a sample, what it should have said
    "expected": (np.float32, 1, MAX_SEATS),  # over the luck of the turn that follows, played well
    "scores": (np.int16, MAX_SEATS),
    "stones": (np.int16, MAX_SEATS),
    **dict.fromkeys(("board", "seats", "to_move", "is_over"), np.int16),
}
# Each seat's vector, and the same numbers as halves: one for that seat, and one for everybody.
SIDES = np.dtype(
    {
        "names": ["whole", "halves"],
        "formats": [(np.float32, (MAX_SEATS, 2 * WIDTH)), (np.float32, (2 * MAX_SEATS, WIDTH))],
        "offsets": [0, 0],
    }
)


def pack_tables(board: Board, unit: float, packed: Record) -> None:
    packed["unit"] = unit
    packed["rows"] = [board.row_value(count) for count in range(MAX_TABLE)]
    packed["stones"] = [board.stone_value(count) for count in range(MAX_TABLE)]


@part
def begin(board: Record, deal: Deal, position: Record) -> None:
    position.board, position.seats, position.to_move, position.is_over = deal.board, deal.seats, 0, 0
    for seat in range(MAX_SEATS):
        position.scores[seat], position.stones[seat] = board.stones[0], 0


@part
def gain_stone(board: Record, position: Record) -> None:
    stones = position.stones[position.to_move]
    position.scores[position.to_move] += board.stones[stones + 1] - board.stones[stones]
    position.stones[position.to_move] += 1


@part
def pass_turn(position: Record) -> None:
    position.to_move = position.to_move + 1 if position.to_move + 1 < position.seats else 0


@part
def waits(position: Record, seat: int) -> int:
    found: int = seat - position.to_move + (seat < position.to_move) * position.seats
    return found


@part
def standing_features(board: Record, position: Record, seat: int, features: Record) -> None:
    stones = position.stones[seat]
    put(features, SCORE, position.scores[seat] / board.unit / (2 * POINTS))
    put(features, STONES + min(stones, 9), 1.0)
    for place, more in enumerate((1, 2, 3, 5)):
        put(
            features,
            STONE_GAINS + place,
            (board.stones[stones + more] - board.stones[stones]) / board.unit / POINTS,
        )
    put(features, ORDER + (position.seats - 2) * MAX_SEATS + waits(position, seat), 1.0)


@part
def describe(
    of_seat: Callable[..., None],
    of_part: Callable[..., None],
    positions: Records,
    boards: Records,
    parts: Records,
    seats: Records,
) -> None:
    """Fills the model's lists of features: for each position's seats in turn, and their colours."""
    index = 0
    for position in positions:
        for seat in range(position.seats):
            of_seat(boards[position.board], position, seat, seats[index])
            for colour in range(COLOURS):
                of_part(boards[position.board], position, seat, colour, parts[index, colour])
            index += 1


@part
def part_vector(network: Record, features: Record) -> Vector:
    return product(relu(summed(features, network.part)), network.seat_from_parts)


@part
def share_win(position: Record) -> None:
    best = position.scores[0]
    for seat in range(position.seats):
        best = max(best, position.scores[seat])
    for seat in range(MAX_SEATS):
        position.chances[0, seat] = seat < position.seats and position.scores[seat] == best
    set_row(position.chances, 0, row(position.chances, 0) * (1 / total(row(position.chances, 0))))


@part
def read_sides(network: Record, board: Record, sides: Record, position: Record) -> None:
    """From each seat's vector to the position's chances."""
    shared, sureness, best, points = zeros(sides.halves), 0.0, -1e9, position.chances
    for seat in range(position.seats):
        shared += row(sides.halves, 2 * seat + 1)
    for seat in range(position.seats):
        hidden = relu(row(sides.halves, 2 * seat) + shared)
        points[0, seat] = position.scores[seat] / board.unit + POINTS * total(hidden * row(network.out, 0))
        sureness += total(hidden * row(network.out, 1)) / position.seats
        best = max(best, points[0, seat])
    sharpness = SHARPNESS * math.exp(max(-3.0, min(sureness, 3.0)))
    for seat in range(MAX_SEATS):
        points[0, seat] = math.exp(sharpness * (points[0, seat] - best)) if seat < position.seats else 0.0
    set_row(points, 0, row(points, 0) * (1 / total(row(points, 0))))


@part
def keep_better(best: Record, other: Record, mover: int) -> None:
    if other.chances[0, mover] > best.chances[0, mover]:
        assign(best, other)


@part
def play_game(
    judge: Callable[..., None],
    play_turn: Callable[..., None],
    networks: Records,
    memos: Records,
    board: Record,
    deal: Deal,
    stage: Stage,
    room: Records,
    positions: Records,
) -> tuple[int, float]:
    """From the first of the positions, which become the samples. `play_turn` sets `expected` and the next."""
    np.random.seed(deal.seed)
    for slot in range(REMEMBERED):
        memos[0].keys[slot] = memos[1].keys[slot] = 0
    judge(networks[0], memos[0], board, positions[0])
    turns = 0
    while not positions[turns].is_over and turns < MAX_TURNS:
        side = int(deal.own_seat != SELF_PLAY and deal.own_seat != positions[turns].to_move)
        explores = np.random.random() < stage.exploration
        play_turn(networks[side], memos[side], board, positions[turns], explores, room, positions[turns + 1])
        turns += 1
    correction = zeros(positions[0].chances)
    for turn in range(turns - 1, -1, -1):
        position = positions[turn]
        correction = row(position.expected, 0) - row(position.chances, 0) + correction * stage.trace
        add_to_row(position.chances, 0, correction)
    return turns, positions[turns].chances[0, max(0, deal.own_seat)]
