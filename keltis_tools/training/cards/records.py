"""How the twin holds a board, a position and a move. In the base game, figure c walks path c."""

from collections import Counter
from typing import Any

import numpy as np

from keltis_core import notation
from keltis_core.boards.base import SPOTS, BaseBoard
from keltis_core.boards.new_ways import LANES
from keltis_core.bots.base import PROFILE as BASE
from keltis_core.bots.cards.board_features import tile_kinds
from keltis_core.bots.cards.terrain import FAR, SIGHT, STONE_COUNTS
from keltis_core.bots.new_ways import PROFILE as NEW_WAYS
from keltis_core.rules.base import BaseTableau
from keltis_core.rules.cards import COPIES, SMALL_FIGURES
from keltis_core.rules.new_ways import NewWaysTableau
from keltis_tools.training.twin import COLOURS, MAX_SEATS, Record, record

NUMBERS = len(notation.NUMBERS)
ALL_CARDS = COLOURS * NUMBERS * COPIES
FIGURES = SMALL_FIGURES + 1
MAX_FIELDS, HALF_THE_FIELDS = 80, 40
NONE, START, JOKER = -1, 0, COLOURS
TALLY_BITS = 5  # a tally counts the figures at each distance from the goal area, in so many bits

CARD, ENTER, STEP, MOVE, CLOVER_MOVE, DISCARD_CHOICE, DRAWING = range(7)  # the phases
PLAY, DISCARD, ENTER_FIGURE, STEP_FIGURE, MOVE_FIGURE, UNLAY, SKIP, DRAW_PILE = range(8)  # the verbs
LOGIT, MARGIN, SCORE, LENGTH = range(4)  # what a forecast is of; a target has a chance in place of the logit

BOARD = record(
    tally=(np.int64, MAX_FIELDS),
    reach=(
        np.int64,
        MAX_FIELDS,
        2,
    ),  # a bit for the field itself and each one ahead, HALF_THE_FIELDS a number
    **dict.fromkeys(("has_paths", "size"), np.int64),
    **dict.fromkeys(("row", "value", "colour", "pile", "to_goal", "to_end", "ways"), (np.int8, MAX_FIELDS)),
    is_spot=(np.int8, MAX_FIELDS),
    next=(np.int8, MAX_FIELDS, len(LANES)),
    ahead=(np.int8, MAX_FIELDS, SIGHT, COLOURS),
    distance=(np.int8, MAX_FIELDS, MAX_FIELDS),
    stones=(np.int8, STONE_COUNTS),
    pile_field=(np.int8, COLOURS),
    box=(np.int8, SPOTS),  # the tiles, of which a game lays as many as it has spots
)
POSITION = record(
    **dict.fromkeys(
        ("seats", "to_move", "phase", "played", "in_goal", "deck_size", "moves_played"), np.int64
    ),
    closed=np.int64,  # one bit a pile
    taken=np.int64,  # stands for the stones that are gone, as a memo's key
    move=np.int64,  # the last one
    tally=(np.int64, MAX_SEATS),
    forecast=(np.float32, 1, 4),
    rating=np.float32,
    # Sets of cards of one colour: two bits count each number, so that sets add and subtract.
    **dict.fromkeys(("rows", "hand", "known"), (np.int32, MAX_SEATS, COLOURS)),
    face_up=(np.int32, COLOURS),
    scores=(np.int16, MAX_SEATS),
    board=np.int16,
    from_bottom=np.int8,  # the cards that self-play drew from there
    **dict.fromkeys(("last", "direction", "figures", "stones"), (np.int8, MAX_SEATS, COLOURS)),
    **dict.fromkeys(("hand_size", "large", "out", "stone_count"), (np.int8, MAX_SEATS)),
    **dict.fromkeys(("stone_piles", "stone_tiles", "pile_size"), (np.int8, COLOURS)),
    piles=(np.int8, COLOURS, NUMBERS * COPIES),
    tiles=(np.int8, MAX_FIELDS),
    is_over=np.bool_,
)
DECK = record(cards=(np.int8, ALL_CARDS))  # each as colour * NUMBERS + number; the top card is last
MOVES = record(count=np.int64, items=(np.int64, 64))


def pack_board(board: Any, packed: Record) -> None:
    has_paths = isinstance(board, BaseBoard)
    profile, box = (BASE, BaseTableau.TILES) if has_paths else (NEW_WAYS, NewWaysTableau.TILES)
    terrain = profile.network.survey(board)
    packed["has_paths"], packed["size"], packed["stones"] = has_paths, len(terrain.places), terrain.stones
    packed["pile_field"] = [terrain.pile_fields.get(colour, 0) for colour in notation.COLOURS]
    packed["distance"] = FAR
    for (name, field), place in zip(terrain.numbers.items(), terrain.places, strict=True):
        for each in ("row", "value", "colour", "pile", "to_goal", "to_end", "ahead"):
            packed[each][field] = getattr(place, each)
        packed["tally"][field] = 1 << TALLY_BITS * place.to_goal >> TALLY_BITS
        packed["is_spot"][field], packed["ways"][field] = name in board.spots, len(place.next)
        packed["next"][field, : len(place.next)] = place.next
        packed["distance"][field, : len(place.distance)] = place.distance
        reach = sum(1 << other for other, steps in enumerate(place.distance) if steps < FAR or other == field)
        packed["reach"][field] = divmod(reach, 1 << HALF_THE_FIELDS)
    kinds = tile_kinds(terrain, dict(zip(board.spots, Counter(box).elements(), strict=True)))
    packed["box"][: len(board.spots)] = [kinds[terrain.numbers[spot]] for spot in board.spots]
