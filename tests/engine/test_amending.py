"""A deal that comes to light bit by bit, and games that end by a forfeit."""

import random

import pytest

from keltis_core import Game
from keltis_core.rules import GAMES
from keltis_tools.replay import report


def views(game):
    return [game.view(seat) for seat in range(len(game.players))]


@pytest.mark.parametrize("name", GAMES)
def test_move_that_is_taken_back_leaves_the_game_as_it_was(name):
    game, chance = Game.new(name, ["Ann", "Bo"], seed=1), random.Random(1)
    for _ in range(40):
        before = views(game)
        game.play(chance.choice(game.legal_moves()))
        game.take_back()
        assert views(game) == before
        game.play(chance.choice(game.legal_moves()))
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
