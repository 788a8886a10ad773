"""The card game's bots, and the judgement that a coach reads."""

from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from keltis_core import Game, analyse, choose_move
from keltis_core.bots import LEVELS, family
from keltis_core.bots.card_game import lookahead
from keltis_core.bots.cards.pace import is_dragging
from keltis_tools.arena import Match, play
from tests.playing import deck, finished, positions, record

BOTS = family("card-game")


def views(seats, altered, every):
    games = positions("card-game", seats, altered, seeds=[0], every=every)
    return [game.view(game.to_move) for game in games if not game.is_over]


def last_cards(own_hand):
    """Seat 1 has closed the fifth row. Seat 0, whose green row is 2, 3, lays its last cards."""
    firsts = ["play g2", "play re", "play g3", "play ye", "play be", "play pe", "play be", "play ge"]
    moves = [move for first in firsts for move in (first, "draw deck")][:-1]
    cards = deck(f"g2 g3 be be {own_hand}", "re ye pe ge", name="card-game", draws="y0 p0 y1 p1 y2 p2 y8 p8")
    return Game.from_record(record("card-game", setup={"deck": cards}, moves=moves))


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_level_plays_legally_and_repeatably_on_altered_boards(seats):
    for view in views(seats, True, every=29):
        for level in LEVELS:
            move = choose_move(view, level, None, seed=3)
            assert move in view.legal_moves() and move == choose_move(view, level, None, seed=3)


@pytest.mark.parametrize("seats", [2, 4])
def test_the_analysis_rates_every_move_and_begins_with_the_experts(seats):
    whole = Game.from_record(finished("card-game", seats))
    near_the_end = [whole.cut(len(whole.history) - back) for back in (1, 2, 3)]
    for view in views(seats, False, every=17) + [game.view(game.to_move) for game in near_the_end]:
        moves, chances = zip(*analyse(view), strict=True)
        assert sorted(moves) == sorted(view.legal_moves()) and moves[0] == choose_move(view, "expert", None)
        assert all(1 >= better >= worse >= 0 for better, worse in pairwise(chances))


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_two_cards_are_laid_in_the_order_that_scores_most(level):
    game = last_cards("g9 g5 r1 r2")
    before = game.scores()[0]
    for _ in range(2):
        game.play(choose_move(game.view(0), level, None))
    assert game.view(0).tableau.rows[0][3] == ("g2", "g3", "g5", "g9") and game.scores()[0] == before + 4


@pytest.mark.parametrize("level", LEVELS)
def test_no_bot_draws_from_a_pile_once_a_game_drags(level):
    game, chance = Game.from_record(record("card-game")), Random(1)
    while not is_dragging(game.view(0).tableau):
        moves = [move for move in game.legal_moves() if move.startswith(("discard", "draw"))]
        game.play(chance.choice([move for move in moves if move != "draw deck"] or moves))
    draws = []
    while not game.is_over and is_dragging((view := game.view(game.to_move)).tableau):
        game.play(move := choose_move(view, level, None))
        draws += [move] * move.startswith("draw")
    assert set(draws) == {"draw deck"}


def test_luck_is_nothing_on_average_and_only_comes_with_the_seats_own_draw():
    game = Game.from_record(finished("card-game"))
    game = game.cut(max(n for n, played in enumerate(game.history[:-12]) if played.move == "draw deck"))
    before, watcher = game.view(game.to_move), game.view(1 - game.to_move)
    game.play("draw deck")
    after, unseen = game.view(before.seat), before.unseen()
    lucks = {
        card: BOTS.luck(before, "draw deck", replace(after, hand=(*before.hand, card)))
        for card in set(unseen)
    }
    assert min(lucks.values()) < 0 < max(lucks.values())
    assert sum(lucks[card] for card in unseen) == pytest.approx(0, abs=1e-9)
    assert BOTS.luck(watcher, "draw deck", game.view(watcher.seat)) == 0


def test_a_finished_count_gives_the_last_player_a_sure_chance():
    game = last_cards("g9 g5 r1 r2")
    game.play("skip")
    chance = BOTS.chance(game.view(1))
    while not game.is_over:
        game.play(choose_move(game.view(1), "expert", None))
    assert chance == (1 in game.winners()) / len(game.winners())


def test_a_second_opinion_prefers_a_pair_of_useless_cards_to_shutting_a_row(monkeypatch):
    monkeypatch.setattr(lookahead, "ROUNDS", 16)
    cards = deck("g0 g1 g2 g3 g4 ge r5 b5", name="card-game")
    view = Game.from_record(record("card-game", setup={"deck": cards})).view(0)
    pair, closing = BOTS.second_opinion(view, ["pair r5 b5", "play ge"], Random(1))
    assert 1 > pair > closing > 0


def test_the_expert_beats_the_beginner():
    assert play(Match("card-game", "expert", "easy", games=4)).share >= 0.75
