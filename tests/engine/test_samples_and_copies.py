"""What a searching bot needs: games sampled from a view, copies, and views as keys."""

import copy
import random

import pytest

from keltis_core import Game, to_link
from tests.playing import every_game, every_table, finished, play_on, positions, record, refused


def middle(name, moves=20):
    return Game.from_record(finished(name)).cut(moves)


def outcome(game):
    play_on(game, random.Random(1), until=40)
    return [game.view(seat) for seat in range(2)]


@every_table
def test_a_sample_is_a_game_that_looks_the_same_to_its_seat(name, seats, altered):
    for game in positions(name, seats, altered, seeds=[0], every=41):
        for seat in range(seats):
            sample = game.view(seat).sample(seat)
            assert isinstance(sample, Game) and sample.view(seat) == game.view(seat)
            assert (sample.to_move, sample.scores(), sample.name) == (game.to_move, game.scores(), name)


@every_game
def test_a_sample_is_played_to_its_end_and_leaves_the_view_alone(name):
    game = middle(name)
    view = game.view(0)
    sample = play_on(view.sample(1), random.Random(1))
    assert sample.is_over and sample.winners() and view == game.view(0)
    assert sample.cut(0).view(0) == view and sample.cut(len(sample.history)).view(1) == sample.view(1)


@every_game
def test_the_seed_decides_a_sample(name):
    view = middle(name).view(0)
    assert outcome(view.sample(5)) == outcome(view.sample(5)) != outcome(view.sample(-5))


@every_game
def test_a_sample_owes_nothing_to_the_true_secrets(name):
    view = middle(name).view(0)
    assert outcome(view.sample(1).view(0).sample(2)) == outcome(view.sample(2))


def test_a_sample_refuses_an_illegal_move_a_record_and_a_link():
    sample = middle("base").view(0).sample(1)
    with refused("illegal_move", "flip"):
        sample.play("flip")
    with refused("sampled_game"):
        sample.record()
    with refused("sampled_game"):
        to_link(sample)
    with refused("sampled_game"):
        sample.amend({})


@pytest.mark.parametrize("seed", [None, "1", 0.5, True])
def test_a_samples_seed_is_a_whole_number(seed):
    with refused("bad_seed"):
        middle("tiles").view(0).sample(seed)


@every_game
@pytest.mark.parametrize("make_copy", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_goes_its_own_way(name, make_copy):
    game = middle(name)
    before, twin = (game.record(), game.view(0), game.legal_moves()), make_copy(game)
    played_on = outcome(twin)
    assert (game.record(), game.view(0), game.legal_moves()) == before
    assert outcome(game) == played_on and game.record() == twin.record()


def test_changing_the_list_of_legal_moves_changes_no_rule():
    game = Game.from_record(record("tiles"))
    game.legal_moves().append("keep")
    with refused("illegal_move"):
        game.play("keep")


@every_game
def test_equal_views_are_one_key_and_others_hash_apart(name):
    views = [game.view(0) for game in positions(name, 2, False, seeds=[0])]
    again = [game.view(0) for game in positions(name, 2, False, seeds=[0])]
    assert len({*views, *again}) == len(views) == len(set(map(hash, views)))
