"""A board is checked before use, with a message that names the field."""

import pytest

from keltis_core import Game
from keltis_core.boards import BUILT_IN, built_in
from tests.playing import NAMES, refused

GONE = object()

BAD = [
    ("base", "game", "dice", "board_for_other_game", "'dice'"),
    ("base", "rows", [1] * 8, "wrong_length", "board.rows must have 9"),
    ("base", "rows.3", 1.5, "not_in_range", "board.rows[3]"),
    ("base", "stones", [], "wrong_length", "board.stones"),
    ("base", "name", "x" * 41, "name_too_long", "board.name"),
    ("base", "spots", GONE, "missing_key", "board.spots"),
    ("base", "spots.g", [3, 4, 6, 8], "spot_count", "25 spots for tiles, but has 24"),
    ("base", "spots.g.0", 10, "not_in_range", "board.spots.g"),
    ("base", "spots.g.0", 9, "repeated", "board.spots.g lists 9 twice"),
    ("new-ways", "rows", [1] * 5, "wrong_length", "6–14"),
    ("new-ways", "rows", [1] * 15, "wrong_length", "6–14"),
    ("new-ways", "rows", [1] * 10, "dead_end", "space a9"),
    ("new-ways", "start", [], "no_start", "start"),
    ("new-ways", "start", ["a1", "b1", "c1"], "unreachable", "Space d1"),
    ("new-ways", "fields.j1", {"colour": "r"}, "bad_field_name", "'j1'"),
    ("new-ways", "fields.a10", {"colour": "r"}, "bad_field_name", "'a10'"),
    ("new-ways", "fields.c4.colour", "x", "not_one_of", "board.fields.c4.colour"),
    ("new-ways", "fields.c4.next", ["b5", "c3"], "way_backward", "from c4 to c3"),
    ("new-ways", "fields.c4.next", ["b5", "d4"], "way_backward", "from c4 to d4"),
    ("new-ways", "fields.a9.next", ["start"], "way_backward", "from a9 to start"),
    ("new-ways", "fields.c4.next", ["f5"], "way_to_unknown", "from c4 to 'f5'"),
    ("new-ways", "fields.c4.next", [], "dead_end", "space c4"),
    ("new-ways", "fields.c4.next", ["b5"], "unreachable", "Space c5"),
    ("new-ways", "fields.c4.spot", True, "spot_count", "22 spots for tiles, but has 23"),
    ("new-ways", "fields.a3.spot", True, "spot_and_pile", "Space a3"),
    ("new-ways", "fields.a3.pile", GONE, "pile_count", "pink wishing stones, but has 0"),
    ("new-ways", "fields.c4.pile", "p", "pile_count", "a3, c4"),
    ("tiles", "faces.g11", "stone", "unknown_key", "'g11'"),
    ("tiles", "faces.g2", "-1", "bad_face", "Tile g2"),
    ("tiles", "faces.g2", 2, "bad_face", "Tile g2"),
    ("dice", "paths.g", GONE, "missing_key", "board.paths.g"),
    ("dice", "paths.g", "." * 8, "wrong_length", "board.paths.g"),
    ("dice", "paths.g", "....q....", "not_one_of", "'q'"),
    ("dice", "paths.g", "........x", "last_field_forbidden", "green path"),
    ("dice", "paths.g", ".xxxxx...", "path_blocked", "spaces 2 to 6"),
]


def changed(name, path, value):
    board = part = built_in(name)
    *parents, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in parents:
        part = part[key]
    if value is GONE:
        del part[last]
    else:
        part[last] = value
    return board


@pytest.mark.parametrize(("name", "path", "value", "code", "words"), BAD)
def test_a_bad_board_is_refused_with_the_field_at_fault(name, path, value, code, words):
    with refused(code, words):
        Game.new(name, NAMES, board=changed(name, path, value))


def test_four_forbidden_fields_in_a_row_can_be_passed():
    board = changed("dice", "paths.g", "xxxx.xxx.")
    assert Game.new("dice", NAMES, board=board).record()["board"] == board


@pytest.mark.parametrize(("board", "name"), [(board, built_in(board)["game"]) for board in BUILT_IN])
def test_a_built_in_board_deals_the_same_by_name_and_in_full(board, name):
    by_name, in_full = (Game.new(name, NAMES, 7, board=given) for given in (board, built_in(board)))
    assert by_name.view(0) == in_full.view(0)
