"""The twin of the card game's rules. Hands are `counts`, and a card is a colour and a number."""

from collections.abc import Callable
from typing import Any, cast

import numpy as np

from keltis_core.boards.board import Board
from keltis_core.bots.card_game.counts import END_CARD, NO_CARD, RowState, fitting, one
from keltis_core.bots.card_game.tables import LONGEST, Points
from keltis_core.bots.cards.pace import MOVES_A_DECK_CARD, SPARE_MOVES
from keltis_core.rules.card_game import CLOSED_LIMIT, NUMBER_ON, PACK, ROW_INDEX, STONES
from keltis_core.rules.hands import HAND_SIZE, PUT_AWAY
from keltis_tools.training.twin import COLOURS, MAX_SEATS, Record, part, record

# Numba keeps a small field's type, but the features' tuples need one type throughout.
wide = cast(Callable[[Any], int], np.int64)

GREY, PILES = COLOURS, COLOURS + 1
PILE_ROOM = 18
CARDS = np.array([(ROW_INDEX[card[0]], NUMBER_ON.get(card, END_CARD)) for card in PACK.cards], np.int8)
ALL_CARDS = len(CARDS)
ALL_STONES = sum(map(one, STONES))

PLAY, DISCARD, PAIR = range(3)
Move = tuple[int, int, int, int]  # a kind, a number, a colour; the row played to, or a pair's other colour
MOVES = record(count=np.int64, items=(np.int8, 96, 4))

BOARD = record(
    unit=np.float32,
    grey=np.int64,
    **dict.fromkeys(("rows", "stones", "scaled_rows", "scaled_stones"), (np.int16, LONGEST)),
)
DECK = record(order=(np.int8, ALL_CARDS))  # places in CARDS
POSITION = record(
    forecast=(np.float32, 1, 4),  # the chance of winning, the margin, and the rating of both together
    hands=(np.int32, MAX_SEATS, PILES),
    known=(np.int32, MAX_SEATS, PILES),
    never_shown=(np.int32, PILES),
    free=np.int32,
    scores=(np.int16, MAX_SEATS),
    **dict.fromkeys(("board", "moves", "drawn"), np.int16),
    **dict.fromkeys(("last", "way", "length", "ends"), (np.int8, MAX_SEATS, COLOURS)),
    piles=(np.int8, PILES, PILE_ROOM),
    heights=(np.int8, PILES),
    stones=(np.int8, MAX_SEATS),
    **dict.fromkeys(("seats", "to_move", "deck_size", "owed", "closed_piles", "closed_rows"), np.int8),
    from_bottom=np.int8,
)


def pack_board(board: Board, packed: Record) -> None:
    points = Points(board)
    packed["unit"], packed["grey"] = points.unit, points.grey
    packed["scaled_rows"], packed["scaled_stones"] = points.rows, points.stones
    packed["rows"] = [board.row_value(length) for length in range(LONGEST)]
    packed["stones"] = [board.stone_value(count) for count in range(LONGEST)]


@part
def begin(board: Record, p: Record, seats: int, deck: Record) -> None:
    """Deals into a position that is all zeros."""
    p.seats, p.free = seats, ALL_STONES
    p.deck_size = ALL_CARDS - (PUT_AWAY if seats == 2 else 0) - seats * HAND_SIZE
    for index in range(ALL_CARDS):
        p.never_shown[CARDS[index, 0]] += one(wide(CARDS[index, 1]))
    for seat in range(seats):
        p.scores[seat] = board.stones[0]
        for colour in range(COLOURS):
            p.last[seat, colour] = NO_CARD
        for index in range(HAND_SIZE):
            card = deck.order[ALL_CARDS - 1 - seat * HAND_SIZE - index]
            p.hands[seat, CARDS[card, 0]] += one(wide(CARDS[card, 1]))


@part
def row_of(p: Record, seat: int, colour: int) -> RowState:
    last, way = wide(p.last[seat, colour]), wide(p.way[seat, colour])
    return RowState(last, way, wide(p.length[seat, colour]), wide(p.ends[seat, colour]))


@part
def top_of(p: Record, colour: int) -> int:
    return wide(p.piles[colour, p.heights[colour] - 1]) if p.heights[colour] else NO_CARD


@part
def has_stopped(p: Record) -> bool:
    return bool(p.closed_rows >= CLOSED_LIMIT or not p.deck_size)


@part
def is_dragging(p: Record) -> bool:
    return bool(p.moves > SPARE_MOVES + MOVES_A_DECK_CARD * p.drawn)


@part
def can_draw(p: Record, colour: int) -> bool:
    return bool(p.owed > 0 and p.heights[colour] > 0 and not p.closed_piles >> colour & 1)


@part
def _add(moves: Record, move: Move) -> None:
    for index in range(4):
        moves.items[moves.count, index] = move[index]
    moves.count += 1


@part
def list_moves(p: Record, moves: Record) -> None:
    """The moves that begin a turn."""
    seat, moves.count = p.to_move, 0
    for colour in range(PILES):
        for number in range(END_CARD + 1):
            held = p.hands[seat, colour] >> 2 * number & 3
            if not held:
                continue
            _add(moves, (DISCARD, number, colour, colour))
            if colour == GREY or number == END_CARD or one(number) & fitting(row_of(p, seat, colour)):
                _add(moves, (PLAY, number, colour, colour))
            for other in range(COLOURS if colour == GREY else 0):
                if p.last[seat, other] == number and not p.ends[seat, other]:
                    _add(moves, (PLAY, number, colour, other))
            for other in range(colour, PILES if p.free & one(number) else 0):
                if p.hands[seat, other] >> 2 * number & 3 > (other == colour):
                    _add(moves, (PAIR, number, colour, other))


@part
def _take_from_hand(p: Record, colour: int, number: int) -> None:
    seat = p.to_move
    p.hands[seat, colour] -= one(number)
    p.owed += 1
    if p.known[seat, colour] >> 2 * number & 3:
        p.known[seat, colour] -= one(number)
    else:
        p.never_shown[colour] -= one(number)


@part
def _put_on_pile(p: Record, colour: int, number: int) -> None:
    p.piles[colour, p.heights[colour]] = number
    p.heights[colour] += 1
    p.closed_piles |= 1 << colour


@part
def _lay(board: Record, p: Record, colour: int, number: int) -> None:
    seat = p.to_move
    last, length = p.last[seat, colour], p.length[seat, colour]
    p.scores[seat] += board.rows[length + 1] - board.rows[length]
    p.length[seat, colour] += 1
    if number == END_CARD:
        p.closed_rows += not p.ends[seat, colour]
        p.ends[seat, colour] += 1
        return
    if last != NO_CARD and number != last:
        p.way[seat, colour] = 1 if number > last else -1
    p.last[seat, colour] = number


@part
def apply(board: Record, p: Record, moves: Record, index: int) -> None:
    kind, number = moves.items[index, 0], wide(moves.items[index, 1])
    colour, other, seat = moves.items[index, 2], moves.items[index, 3], p.to_move
    p.moves += 1
    _take_from_hand(p, colour, number)
    if kind == PLAY and other == GREY:
        p.scores[seat] += 1
    elif kind == PLAY:
        _lay(board, p, other, number)
    else:
        _put_on_pile(p, colour, number)
    if kind == PAIR:
        _take_from_hand(p, other, number)
        _put_on_pile(p, other, number)
        p.free -= one(number)
        p.scores[seat] += board.stones[p.stones[seat] + 1] - board.stones[p.stones[seat]]
        p.stones[seat] += 1


@part
def draw_from_pile(p: Record, colour: int) -> None:
    card = one(top_of(p, colour))
    p.heights[colour] -= 1
    p.hands[p.to_move, colour] += card
    p.known[p.to_move, colour] += card
    p.owed -= 1
    p.moves += 1


@part
def finish_turn(p: Record, deck: Record) -> None:
    """Fills the hand from the deck.

    Every other seat draws from the bottom, so that a draw from a pile does not swap the seats' luck.
    """
    while p.owed and not has_stopped(p):
        is_bottom = p.to_move % 2
        card = deck.order[p.from_bottom + (0 if is_bottom else p.deck_size - 1)]
        p.hands[p.to_move, CARDS[card, 0]] += one(wide(CARDS[card, 1]))
        p.from_bottom += is_bottom
        p.deck_size -= 1
        p.drawn += 1
        p.owed -= 1
        p.moves += 1
    p.owed, p.closed_piles, p.to_move = 0, 0, (p.to_move + 1) % p.seats
