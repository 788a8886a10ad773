"""What a record may hold, and how a bad one is refused."""

import json
import pickle

import pytest

from keltis_core import Game, KeltisError, from_link, to_link
from keltis_core.checks import MAX_BYTES
from keltis_tools import replay
from tests.playing import NAMES, deck, record, refused


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


BAD = [
    ([], "not_object", "record"),
    ({"format": 1, "game": "base", "players": NAMES}, "missing_key", "record.seed"),
    (record(colour="red"), "unknown_key", "'colour'"),
    (record(format=2, future=True), "format_too_new", "Update"),
    (record(format=True), "not_one_of", "format"),
    (record("chess"), "not_one_of", "'new-ways'"),
    (record(players=["Ann"]), "player_count", "not 1"),
    (record(players=[*NAMES, "Eve"]), "player_count", "not 5"),
    (record(players=["Ann", 3]), "not_text", "players[1]"),
    (record(players=["Ann", "x" * 41]), "name_too_long", "players[1]"),
    (record(players=["Ann", "\ud800"]), "not_json", "record"),
    *(
        (record(seed=seed), "bad_seed", "128 bits")
        for seed in (-1, 2**128, str(2**128), 1.5, True, "0x7", "٧")
    ),
    (record("tiles", options={"tiebreak": "stones"}), "unknown_option", "tiebreak"),
    (record("new-ways", options={"redraw": False}), "unknown_option", "redraw"),
    (record(options={"redraw": 1}), "not_one_of", "options.redraw"),
    (record(board="dice"), "not_one_of", "board"),
    (record(setup={"rolls": "r"}), "unknown_key", "rolls"),
    (record(setup={"deck": deck()[1:]}), "wrong_length", "80 entries, not 79"),
    (record(setup={"deck": ["g1"] * 80}), "too_many_of", "'g1'"),
    (record(setup={"tiles": {}}), "missing_key", "setup.tiles.r2"),
    (record("tiles", setup={"stock": ["g1"] * 55}), "too_many_of", "setup.stock"),
    (record("dice", setup={"rolls": "rrx"}), "not_one_of", "setup.rolls"),
    (record(table=[]), "not_object", "table"),
    (record(table={"odds": float("nan")}), "not_json", "record.table.odds"),
    (record(board={"rows": [1, float("inf")]}), "not_json", "record.board.rows[1]"),
    (record(table={"\n": {1}}), "not_json", "record.table['\\n']"),
    (record(moves=["flip" + " " * 300_000]), "too_large", "256 KiB"),
    (record(table={"deep": nested(100)}), "too_deep", "record"),
    (record(table={"text": "é" * 140_000}), "too_large", "256 KiB"),
    (record(moves="flip"), "not_list", "moves"),
    (record("tiles", moves=["flip", 3]), "move_not_text", "Move 2"),
    (record("tiles", moves=["flip", "flip"]), "illegal_move", "Move 2 (flip) by Ann"),
    (record("dice", moves=["keep", "skip"] * 2500 + ["keep"]), "too_many_moves", "5001"),
]


@pytest.mark.parametrize(("bad", "code", "words"), BAD, ids=[code for _, code, _ in BAD])
def test_a_bad_record_is_refused_with_its_cause(bad, code, words):
    with refused(code, words):
        Game.from_record(bad)


def test_a_record_at_the_limits_is_accepted():
    moves, table = ["keep", "skip"] * 2500, {"text": "x" * 200_000}
    full = record("dice", players=["é" * 40, ""], seed=str(2**128 - 1), moves=moves, table=table)
    assert Game.from_record(full).record() == full


@pytest.mark.parametrize(
    ("given", "written"), [("7", 7), (2**53, 2**53), (2**53 + 1, "9007199254740993"), ("007", 7)]
)
def test_a_seed_that_javascript_would_round_is_written_as_text(given, written):
    assert Game.new("base", NAMES, given).record()["seed"] == written


def test_capitals_and_stray_spaces_in_moves_are_tidied():
    game = Game.from_record(record("tiles", moves=[" Flip\r\n", "LEAVE\t"]))
    assert game.record()["moves"] == ["flip", "leave"]


def test_a_game_shares_nothing_with_the_records_that_go_in_and_out():
    given = record(table={"bots": [None, "easy"]})
    game = Game.from_record(given)
    given["table"]["bots"].clear()
    game.record()["table"]["bots"].clear()
    assert game.record()["table"] == {"bots": [None, "easy"]}


@pytest.mark.parametrize("seat", [-1, 2, True, "0", None])
def test_only_real_seats_have_a_view(seat):
    with refused("no_such_seat", "0 to 1"):
        Game.from_record(record()).view(seat)


def test_an_error_is_a_value_error_that_can_be_translated_and_sent_to_another_process():
    with pytest.raises(ValueError, match="not legal") as caught:
        Game.from_record(record(moves=["draw deck"]))
    error = pickle.loads(pickle.dumps(caught.value))
    assert isinstance(error, KeltisError)
    assert (error.code, error.details["number"], str(error)) == ("illegal_move", 1, str(caught.value))
    assert "The moves to pick from" in error.describe(lambda text: text.replace("choose", "pick"))


def test_a_record_just_under_the_size_limit_still_opens_after_play_and_so_does_its_link():
    full = record("dice", seed=2**100, table={"text": ""})
    full["table"]["text"] = "x" * (MAX_BYTES - len(json.dumps(full, separators=(",", ":"))))
    game = Game.from_record(full)
    for move in ["keep", "skip"] * 2500:
        game.play(move)
    assert Game.from_record(game.record()).record() == from_link(to_link(game)).record() == game.record()


@pytest.mark.parametrize("other", [None, record(), "klt1-"], ids=["none", "record", "text"])
def test_only_a_game_has_a_link(other):
    with refused("not_a_game", "Game"):
        to_link(other)


def test_a_new_game_is_dealt_on_the_board_in_the_box_and_names_it():
    assert Game.new("base", NAMES).record()["board"] == "base-box"


def test_a_record_without_a_board_keeps_the_one_named_after_its_game():
    unnamed, named = (Game.from_record(record("base", **board)) for board in ({}, {"board": "base"}))
    assert unnamed.view(0) == named.view(0) != Game.new("base", NAMES[:2], 7).view(0)


def test_a_resigned_game_is_over_and_whoever_resigned_has_not_won():
    game = Game.from_record(record("tiles", moves=["flip", "keep"], table={"resigned": [1]}))
    assert (game.is_over, game.to_move, game.legal_moves(), game.view(1).legal_moves()) == (
        True,
        None,
        [],
        [],
    )
    assert game.winners() == [0] and game.scores()[1] >= game.scores()[0]
    with refused("game_over"):
        game.play("flip")


def test_a_resigned_game_can_be_played_on_from_any_of_its_moves():
    game = Game.from_record(record("tiles", moves=["flip"], table={"resigned": [1]}))
    assert game.cut(1).legal_moves() and game.is_over


def test_replay_says_who_resigned():
    game = Game.from_record(record("tiles", moves=["flip"], table={"resigned": [0]}))
    assert replay.report(game).splitlines()[0] == "tiles, 1 move, Ann resigned"
