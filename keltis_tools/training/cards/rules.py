"""The twin of the rules of both card games."""

from keltis_core.boards.board import PATH_LENGTH
from keltis_core.bots.cards.board_features import BARE, CLOVER, STONE
from keltis_core.bots.cards.board_features import DISCARD as DISCARD_TILE
from keltis_core.rules.cards import GOAL_LIMIT
from keltis_core.rules.hands import HAND_SIZE, PUT_AWAY
from keltis_core.rules.new_ways import PILE_SIZE, SET_POINTS, SET_SIZE
from keltis_tools.training.cards import records as of
from keltis_tools.training.cards.records import ALL_CARDS, FIGURES, JOKER, NONE, NUMBERS, START
from keltis_tools.training.twin import COLOURS, Record, part
from keltis_tools.training.twin.vectors import bit_count, highest_bit, lowest_bit

FULL_SET = 0x2AAAAA


@part
def card(number: int) -> int:
    return 1 << 2 * number


@part
def count(cards: int) -> int:
    return int(bit_count(cards) + bit_count(cards & FULL_SET))


@part
def lowest(cards: int) -> int:
    return int(lowest_bit(cards) >> 1)


@part
def highest(cards: int) -> int:
    return int(highest_bit(cards) >> 1)


@part
def cards_in_play(seats: int) -> int:
    return ALL_CARDS - PUT_AWAY * (seats == 2)


@part
def seat_after(p: Record, seat: int, by: int) -> int:
    return int(seat + by - p.seats * (seat + by >= p.seats))


@part
def accepts(p: Record, seat: int, colour: int, number: int) -> bool:
    return bool(p.direction[seat, colour] * (number - p.last[seat, colour]) >= 0)


@part
def top(p: Record, colour: int) -> int:
    return p.piles[colour, p.pile_size[colour] - 1] + 0 if p.pile_size[colour] else NONE


@part
def _take_from_deck(p: Record, seat: int, deck: Record) -> None:
    p.deck_size -= 1
    p.hand[seat, deck.cards[p.deck_size] // NUMBERS] += card(deck.cards[p.deck_size] % NUMBERS)
    p.hand_size[seat] += 1


@part
def begin(board: Record, p: Record, seats: int, deck: Record) -> None:
    """The position is all 0, but for its tiles."""
    p.seats, p.deck_size = seats, cards_in_play(seats)
    for colour in range(COLOURS):
        p.stone_piles[colour] = PILE_SIZE
    for field in range(board.size):
        if p.tiles[field] >= STONE:
            p.stone_tiles[p.tiles[field] - STONE] = field
    for seat in range(seats):
        p.large[seat], p.scores[seat] = NONE if board.has_paths else 0, board.stones[0]
        p.tally[seat] = FIGURES * board.tally[START]
        for _ in range(HAND_SIZE):
            _take_from_deck(p, seat, deck)


@part
def _list(moves: Record, verb: int, first: int, second: int) -> None:
    """With a colour and a number, a figure and a field, or 1 for the large figure."""
    moves.items[moves.count] = verb << 16 | first << 8 | second
    moves.count += 1


@part
def parts_of(move: int) -> tuple[int, int, int]:
    return move >> 16, move >> 8 & 255, move & 255


@part
def _list_cards(p: Record, moves: Record, verb: int, colour: int) -> None:
    left = p.hand[p.to_move, colour] + 0
    while left:
        if verb == of.DISCARD or accepts(p, p.to_move, colour, lowest(left)):
            _list(moves, verb, colour, lowest(left))
        left &= -card(lowest(left) + 1)


@part
def _list_ways(board: Record, p: Record, moves: Record, colour: int) -> None:
    for figure in range(FIGURES):
        here, is_first = p.figures[p.to_move, figure], True
        for other in range(1, figure):
            is_first &= p.figures[p.to_move, other] != here
        for way in range(board.ways[here] * is_first):
            there = board.next[here, way] + 0
            if colour == JOKER or board.colour[there] == colour or board.colour[there] == JOKER:
                _list(moves, of.MOVE_FIGURE, figure, there)


@part
def _can_step(board: Record, p: Record, colour: int) -> bool:
    return bool(p.figures[p.to_move, colour] != START and board.ways[p.figures[p.to_move, colour]] > 0)


@part
def list_moves(board: Record, p: Record, moves: Record) -> None:
    """The legal moves of a running game, but for drawing from the deck."""
    mover, phase, moves.count = p.to_move, p.phase, 0
    for colour in range(COLOURS):
        if phase == of.CARD:
            has_way = board.has_paths
            for figure in range(FIGURES):
                has_way |= board.ahead[p.figures[mover, figure], 0, colour]
            if has_way:
                _list_cards(p, moves, of.PLAY, colour)
        if phase == of.CARD or phase == of.DISCARD_CHOICE:
            _list_cards(p, moves, of.DISCARD, colour)
        if phase == of.DISCARD_CHOICE and p.rows[mover, colour]:
            _list(moves, of.UNLAY, colour, 0)
        if phase == of.STEP and _can_step(board, p, colour):
            _list(moves, of.STEP_FIGURE, colour, 0)
        if phase == of.DRAWING and p.pile_size[colour] and not p.closed >> colour & 1:
            _list(moves, of.DRAW_PILE, colour, 0)
    if phase == of.ENTER and FIGURES - p.out[mover] > (p.large[mover] == NONE):
        _list(moves, of.ENTER_FIGURE, 0, 0)
    if phase == of.ENTER and p.large[mover] == NONE:
        _list(moves, of.ENTER_FIGURE, 1, 0)
    if phase == of.MOVE or phase == of.CLOVER_MOVE:
        _list_ways(board, p, moves, p.played if phase == of.MOVE else JOKER)
    if phase == of.CLOVER_MOVE or phase == of.DISCARD_CHOICE:
        _list(moves, of.SKIP, 0, 0)


@part
def _offer_step(board: Record, p: Record) -> None:
    p.phase = of.DRAWING
    for colour in range(COLOURS):
        if _can_step(board, p, colour):
            p.phase = of.STEP


@part
def _gain_stone(board: Record, p: Record, colour: int, field: int) -> None:
    mover, counted = p.to_move, p.stone_count[p.to_move]
    p.stones[mover, colour] += 1
    p.taken += (field + 1) ** 5
    if board.has_paths or p.stones[mover, colour] == 1:
        p.stone_count[mover] += 1
        p.scores[mover] += board.stones[counted + 1] - board.stones[counted]
    elif p.stones[mover, colour] == SET_SIZE:
        p.scores[mover] += SET_POINTS


@part
def _walk(board: Record, p: Record, figure: int, there: int) -> None:
    mover, here, tile, pile = p.to_move, p.figures[p.to_move, figure], p.tiles[there], board.pile[there]
    p.figures[mover, figure], p.phase = there, of.DRAWING
    p.scores[mover] += (board.value[there] - board.value[here]) * (1 + (figure == p.large[mover]))
    p.tally[mover] += board.tally[there] - board.tally[here]
    p.out[mover] += here == START
    p.in_goal += board.to_goal[here] > 0 and board.to_goal[there] == 0
    if p.in_goal == GOAL_LIMIT:
        p.is_over = True
    elif tile >= STONE:
        p.tiles[there] = BARE
        _gain_stone(board, p, tile - STONE, there)
    elif tile == DISCARD_TILE:
        p.phase = of.DISCARD_CHOICE
    elif tile == CLOVER and board.has_paths:
        _offer_step(board, p)
    elif tile == CLOVER:
        p.phase = of.CLOVER_MOVE
    elif pile != NONE and p.stone_piles[pile]:
        p.stone_piles[pile] -= 1
        _gain_stone(board, p, pile + 0, there)
    else:
        p.scores[mover] += tile


@part
def _give_up(p: Record, colour: int, number: int) -> None:
    p.hand[p.to_move, colour] -= card(number)
    p.face_up[colour] += card(number)
    p.hand_size[p.to_move] -= 1
    if p.known[p.to_move, colour] & 3 * card(number):
        p.known[p.to_move, colour] -= card(number)


@part
def _play(board: Record, p: Record, colour: int, number: int) -> None:
    mover, p.played = p.to_move, colour
    if p.rows[mover, colour] and number != p.last[mover, colour]:
        p.direction[mover, colour] = 1 if number > p.last[mover, colour] else -1
    p.rows[mover, colour] += card(number)
    p.last[mover, colour] = number
    if not board.has_paths:
        p.phase = of.MOVE
    elif p.figures[mover, colour] == START:
        p.phase = of.ENTER
    elif _can_step(board, p, colour):
        _walk(board, p, colour, p.figures[mover, colour] + 1)
    else:
        _offer_step(board, p)


@part
def _unlay(p: Record, colour: int) -> None:
    mover = p.to_move
    row = p.rows[mover, colour] - card(p.last[mover, colour] + 0)
    p.rows[mover, colour] = row
    p.last[mover, colour] = 0 if not row else highest(row) if p.direction[mover, colour] > 0 else lowest(row)
    if not row or lowest(row) == highest(row):
        p.direction[mover, colour] = 0


@part
def _put_on_pile(p: Record, colour: int, number: int) -> None:
    p.piles[colour, p.pile_size[colour]] = number
    p.pile_size[colour] += 1
    p.closed |= 1 << colour
    p.phase = of.DRAWING


@part
def _finish_draw(p: Record) -> None:
    if not p.deck_size:
        p.is_over = True
    elif p.hand_size[p.to_move] == HAND_SIZE:
        p.closed, p.phase, p.to_move = 0, of.CARD, seat_after(p, p.to_move, 1)


@part
def draw_from_deck(p: Record, deck: Record) -> None:
    p.moves_played += 1
    _take_from_deck(p, p.to_move, deck)
    _finish_draw(p)


@part
def apply(board: Record, p: Record, move: int) -> None:
    (verb, first, second), mover, p.move = parts_of(move), p.to_move, move
    p.moves_played += 1
    if verb == of.PLAY:
        _give_up(p, first, second)
        _play(board, p, first, second)
    elif verb == of.DISCARD:
        _give_up(p, first, second)
        _put_on_pile(p, first, second)
    elif verb == of.ENTER_FIGURE:
        p.large[mover] = p.played if first else p.large[mover]
        _walk(board, p, p.played, 1 + PATH_LENGTH * p.played)
    elif verb == of.STEP_FIGURE or verb == of.MOVE_FIGURE:
        _walk(board, p, first, second if verb == of.MOVE_FIGURE else p.figures[mover, first] + 1)
    elif verb == of.UNLAY:
        _put_on_pile(p, first, p.last[mover, first] + 0)
        _unlay(p, first)
    elif verb == of.SKIP:
        p.phase = of.DRAWING
    else:
        taken = card(top(p, first))
        p.pile_size[first] -= 1
        p.face_up[first] -= taken
        p.hand[mover, first] += taken
        p.known[mover, first] += taken
        p.hand_size[mover] += 1
        _finish_draw(p)
