"""Hints and reviews, apart from the page."""

import pickle
from functools import cache

import pytest

from keltis_core import Game, choose_move
from keltis_core.coach.hint import Reason, hint, reason_for
from keltis_core.coach.review import Decision, Report, Verdict, assess, judge, summarise, turns
from keltis_core.notation import CARDS
from tests.playing import deck, every_game, finished, positions, record


def tiles_game(stock, moves):
    first = stock.split()
    setup = {"stock": first + [tile for tile in CARDS if tile not in first]}
    return Game.from_record(record("tiles", setup=setup, moves=moves.split(",")))


@cache
def reviewed(name):
    game = Game.from_record(finished(name, 3))
    game = game if name in ("tiles", "dice") else game.cut(30)
    return game, summarise([assess(pickle.loads(pickle.dumps(turn)), 0) for turn in turns(game)], game)


def test_a_hint_takes_a_wishing_stone_that_costs_nothing():
    game = tiles_game("b0 r5 b1 g5 b2", "flip,keep,flip,leave,flip,keep,flip,leave,flip")
    assert hint(game.view(0), None) == ("keep", Reason("stone"))


def test_a_reason_counts_only_the_tiles_still_in_play():
    view = tiles_game("r0 r3 r1 g0 r10", "flip,keep,flip,keep,flip,keep,flip,leave,flip").view(0)
    assert reason_for(view, "leave") == Reason("costly_gap", 7)  # 2 to 9, but the rival has the 3
    assert reason_for(view, "keep") == Reason("tile_gap", 7)


def test_a_reason_knows_the_hand():
    view = Game.from_record(record(setup={"deck": deck("g0 g1 g2 r5 r6 y1 y2 b9")})).view(0)
    assert reason_for(view, "play g0") == Reason("starts_with_more", 2)
    assert reason_for(view, "play b9") == Reason("starts")


@every_game
def test_turns_cover_every_free_decision_and_hold_only_views(name):
    game = Game.from_record(finished(name))
    decisions = [decision for turn in turns(game) for decision in turn.decisions]
    assert [d.number for d in decisions] == [n for n, played in enumerate(game.history) if not played.forced]
    for number, view, move in decisions[:: len(decisions) // 3]:
        assert (view, move) == (game.cut(number).view(view.seat), game.history[number].move)
        assert view.is_to_move


@every_game
def test_decisions_and_luck_add_up_to_each_chance(name):
    _, review = reviewed(name)
    for chances, splits in zip(review.chances, review.splits, strict=True):
        assert sum(chances) == pytest.approx(1)
        assert sum(split.own + split.rivals for split in splits) == pytest.approx(0, abs=1e-6)
        for start, chance, split in zip(review.chances[0], chances, splits, strict=True):
            assert start + sum(split) == pytest.approx(chance)
            assert split.own <= 0 <= split.rivals


@pytest.mark.parametrize("name", ["tiles", "dice"])
def test_random_play_is_full_of_mistakes_and_the_review_ends_in_the_result(name):
    game, review = reviewed(name)
    assert [seat for seat, chance in enumerate(review.chances[-1]) if chance] == game.winners()
    worst = [verdict for _, verdict in review.costliest(0)]
    assert len(worst) == 3
    assert worst[0].cost >= worst[1].cost >= worst[2].cost
    for verdict in worst:
        assert verdict.move != verdict.better in game.cut(verdict.number).legal_moves()


@pytest.mark.parametrize("name", ["tiles", "dice"])
def test_the_experts_own_move_costs_nothing(name):
    for game in positions(name, 2, False, seeds=[0], every=9):
        if len(game.legal_moves()) > 1:
            view = game.view(game.to_move)
            assert judge(Decision(0, view, choose_move(view, "expert", None))).cost == 0


def test_a_gap_within_the_noise_is_no_mistake():
    unsure, sure = Verdict(0, 0, "keep", "leave", 0.09, 0.05), Verdict(1, 0, "keep", "leave", 0.04, 0.01)
    review = summarise([Report((0.5, 0.5), (unsure, sure))], Game.from_record(finished("tiles")))
    assert review.costliest(0) == [(0, sure)]
    assert review.costliest(1) == []
