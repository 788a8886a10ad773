"""A deal that comes to light bit by bit, and games that end by a forfeit."""

import random

import pytest

from keltis_core import Game
from keltis_tools.replay import report
from tests.playing import deck, every_game, finished, play_on, record, refused


def views(game):
    return [game.view(seat) for seat in range(len(game.players))]


def play_with_second_thoughts(game):
    """To the end, and before each move another is tried and taken back."""
    chance = random.Random(1)
    while not game.is_over:
        before = views(game)
        game.play(chance.choice(game.legal_moves()))
        game.take_back()
        assert views(game) == before
        play_on(game, chance, until=len(game.history) + 1)


@every_game
def test_move_that_is_taken_back_leaves_the_game_as_it_was(name):
    game = Game.new(name, ["Ann", "Bo"], seed=1)
    play_with_second_thoughts(game)
    assert views(game) == views(Game.from_record(game.record()))


@every_game
def test_move_in_a_sample_can_be_taken_back(name):
    sample = Game.from_record(finished(name)).cut(20).view(0).sample(1)
    play_with_second_thoughts(sample)
    assert views(sample) == views(sample.cut(len(sample.history)))


def test_nothing_can_be_taken_back_before_the_first_move():
    with refused("no_move_yet"):
        Game.new("card-game", ["Ann", "Bo"]).take_back()


def test_amended_deck_changes_the_card_that_was_just_drawn_after_a_pair():
    one, other = (deck("r5 n5", name="card-game", draws=f"g0 {card}") for card in ("be", "n9"))
    moves = ["pair r5 n5", "draw deck", "draw deck"]
    game = Game.from_record(record("card-game", setup={"deck": one}, moves=moves))
    game.amend({"deck": other})
    assert "n9" in game.view(0).hand and "be" not in game.view(0).hand
    assert views(game) == views(Game.from_record(game.record()))


def test_amended_setup_changes_the_last_roll_and_those_to_come():
    game = Game.from_record(Game.new("dice", ["Ann", "Bo"]).record() | {"setup": {"rolls": "rrrrrgg"}})
    game.play("reroll rr")
    game.amend({"rolls": "rrrrrssbbbbb"})
    game.play("skip")
    assert game.view(0).tableau.stones == (1, 0) and game.view(1).tableau.dice == "bbbbb"
    assert game.history == Game.from_record(game.record()).history


@pytest.mark.parametrize(("key", "said"), [("timed_out", "Ann ran out of time"), ("cheated", "Ann cheated")])
def test_forfeit_ends_the_game_and_replay_names_it(key, said):
    game = Game.from_record(Game.new("base", ["Ann", "Bo"]).record() | {"table": {key: [0]}})
    assert game.is_over and game.forfeited == (0,) and game.winners() == [1]
    assert said in report(game) and not game.cut(0).is_over
