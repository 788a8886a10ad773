"""The bots of the base game and Neue Wege."""

import random
from collections import Counter

import pytest

from keltis_core import Game, choose_move
from keltis_core.boards import built_in
from keltis_core.bots import LEVELS, family, ratings
from keltis_core.bots.cards import levels, lookahead
from keltis_core.bots.cards.network import CardNetwork
from keltis_core.bots.cards.turns import Planner, is_finished
from keltis_core.bots.effort import Effort
from keltis_core.notation import CARDS
from keltis_tools.arena import Match, play
from tests.playing import positions, record

both_games = pytest.mark.parametrize("name", ["base", "new-ways"])


@pytest.fixture(autouse=True)
def short_lookahead(monkeypatch):
    monkeypatch.setattr(lookahead, "WORLDS", 1)


class Countdown:
    """An effort that is spent after so many looks at the clock."""

    is_limited = True

    def __init__(self, looks):
        self.looks = looks

    def expired(self):
        self.looks -= 1
        return self.looks < 0

    check = Effort.check


def decisions(name, seats, altered, every):
    for game in positions(name, seats, altered, seeds=[0], every=every):
        if len(game.legal_moves()) > 1:
            yield game.view(game.to_move)


def played_out(game, *players):
    while not game.is_over:
        game.play(players[game.to_move](game.view(game.to_move)))
    return game


def bot(level):
    return lambda view: choose_move(view, level, None)


def staller(view):
    """Discards, and draws from the deck only when there is no other way."""
    return view.legal_moves()[-1]


@both_games
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_level_plays_legally_and_repeatably_on_altered_boards(name, seats):
    for view in decisions(name, seats, True, every=23):
        before = view.tableau.copy()
        for level in LEVELS:
            move = choose_move(view, level, None, seed=3)
            assert move in view.legal_moves()
            assert move == choose_move(view, level, None, seed=3)
        assert view.tableau == before


@pytest.mark.parametrize(("name", "options"), [("base", {"redraw": True}), ("new-ways", {})])
@pytest.mark.parametrize("level", ["easy", "medium", "expert"])
def test_a_bot_finishes_against_a_player_who_stalls(name, options, level):
    game = played_out(Game.new(name, ["", ""], 1, options=options), bot(level), staller)
    assert len(game.history) < 500
    assert game.winners() == [0]


@pytest.mark.parametrize("level", ["medium", "hard"])
def test_bots_finish_when_they_may_take_a_discard_back(level):
    game = played_out(Game.new("base", ["", ""], 2, options={"redraw": True}), bot(level), bot(level))
    assert len(game.history) < 450


@both_games
@pytest.mark.parametrize("rows", [[999, -999] * 4 + [999], [0] * 9])
def test_extreme_value_tables_are_played_to_the_end(name, rows):
    board = built_in(name) | {"rows": rows, "stones": [-999, 999]}
    game = played_out(Game.new(name, ["", ""], 1, board=board), bot("hard"), bot("medium"))
    assert game.view(0).tableau.ending in ("goal", "deck")


@both_games
def test_hidden_cards_never_change_a_move(name):
    """All through a game: a second one differs in the cards that the mover has not seen."""
    chance = random.Random(1)
    whole = Game.from_record(record(name, setup={"deck": chance.sample(CARDS * 2, 80)}))
    played_out(whole, bot("medium"), bot("medium"))
    for game in map(whole.cut, range(0, len(whole.history) - 10, 23)):
        seat, twin = game.to_move, game.record()
        view, deck = game.view(seat), twin["setup"]["deck"]
        dealt = len(deck) - view.tableau.deck_size
        rest = list((Counter(CARDS * 2) - Counter(deck[:dealt])).elements())
        deck[dealt:] = chance.sample(rest, len(deck) - dealt)
        # A card that the rival has held since the deal changes places with the deck's last.
        held = [card for card in game.view(1 - seat).hand if deck[:dealt].count(card) == 1]
        for card in [card for card in held if card not in view.tableau.known[1 - seat]][:1]:
            place = deck.index(card)
            deck[place], deck[-1] = deck[-1], card
        other = Game.from_record(twin)
        assert other.view(1 - seat).hand != game.view(1 - seat).hand
        for level in LEVELS:
            assert choose_move(other.view(seat), level, None) == choose_move(view, level, None)


@both_games
@pytest.mark.parametrize("looks", [0, 1, 5, 40])
@pytest.mark.parametrize("task", ["hard", "expert", "rate"])
def test_thinking_stops_as_soon_as_the_budget_is_spent(name, looks, task, monkeypatch):
    monkeypatch.setattr(lookahead, "WORLDS", 32)
    view, effort, bots, made = Game.new(name, ["", ""], 1).view(0), Countdown(looks), family(name), []
    forecast = CardNetwork.forecast
    monkeypatch.setattr(CardNetwork, "forecast", lambda *args: made.append(None) or forecast(*args))
    if task == "rate":
        rated = bots.rate(view, view.legal_moves(), effort, random.Random(0))
        assert sorted(rating.move for rating in rated) == sorted(view.legal_moves())
    else:
        assert bots.choose(view, task, effort, random.Random(0)) in view.legal_moves()
    assert len(made) <= looks + 1


@both_games
def test_the_chances_follow_the_game(name):
    game = played_out(Game.new(name, ["", ""], 1), bot("medium"), staller)
    start, late = game.cut(0), game.cut(len(game.history) - 20)
    assert 0.25 < family(name).chance(start.view(0)) < 0.75
    assert family(name).chance(late.view(0)) > 0.9
    assert family(name).chance(late.view(1)) < 0.1


@both_games
def test_the_expert_ends_the_game_when_that_wins_and_not_when_it_loses(name):
    """Over whole games between rules of thumb: the positions in which one turn can end it."""
    won = spared = 0
    for seed in range(6):
        game = Game.new(name, ["", ""], seed, board=name)
        while not game.is_over:
            view = game.view(game.to_move)
            if view.tableau.in_goal == 4 and view.tableau.deck_size > 2:
                plans = Planner(view, family(name).profile, Effort()).plans()
                ends = [plan.position.tableau for plan in plans if is_finished(plan.position.tableau)]
                can_win = any(end.winners() == [view.seat] for end in ends)
                assert (plans[0].position.tableau.winners() == [view.seat]) or not can_win
                if ends and all(view.seat not in end.winners() for end in ends):
                    spared += 1
                    assert not plans[0].position.tableau.ending or len(ends) == len(plans)
                if can_win:
                    won += 1
                    assert plans[0].position.tableau.ending
            game.play(choose_move(view, "medium", None))
    assert won and spared


@both_games
def test_the_networks_quick_score_is_the_engines(name):
    for view in decisions(name, 3, True, every=5):
        profile = family(name).profile
        network = profile.network(profile.weights.shipped(), view.tableau, view.seat, view.hand)
        assert [network.score(view.tableau, seat) for seat in range(3)] == view.tableau.scores()


@both_games
@pytest.mark.parametrize(
    ("level", "rival", "games", "least"), [("medium", "random", 10, 1), ("medium", "easy", 30, 0.6)]
)
def test_the_rules_of_thumb_beat_weaker_play(name, level, rival, games, least):
    assert play(Match(name, level, rival, games=games)).share >= least


@both_games
def test_in_the_last_turns_the_chances_come_from_the_look_ahead_and_not_from_a_seed(name, monkeypatch):
    monkeypatch.setattr(lookahead, "WORLDS", 8)
    monkeypatch.setattr(levels, "DECIDED", 0)
    whole, profile, changed = (
        played_out(Game.new(name, ["", ""], 5), bot("medium"), bot("medium")),
        family(name).profile,
        0,
    )
    assert lookahead.race_for(Planner(whole.cut(0).view(0), profile, Effort())) is lookahead.EARLY
    for game in map(whole.cut, range(len(whole.history) - 8, len(whole.history))):
        view = game.view(game.to_move)
        planner = Planner(view, profile, Effort())
        assert lookahead.race_for(planner) is lookahead.LATE
        rated = ratings(view, settled=False)
        assert sorted(rated) == sorted(settled := ratings(view))
        assert {choose_move(view, "expert", None, seed) for seed in range(3)} == {settled[0].move}
        changed += abs(rated[0].chance - planner.chance_after(planner.plans()[0])) > 1e-6
    assert changed
