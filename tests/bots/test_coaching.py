"""The one judgement, and the advice and reviews that read it."""

import json
import pickle
from functools import cache
from random import Random

import pytest

from benchmarks.losses import open_costs
from keltis_core import Game, analyse, choose_move, from_link
from keltis_core.bots import LEVELS, ratings
from keltis_core.bots.cards import lookahead
from keltis_core.coach.advice import advise
from keltis_core.coach.levels import LOSSES, accuracy, level_like
from keltis_core.coach.review import (
    Decision,
    assess,
    judge,
    luck_of,
    restored,
    summarise,
    turn_numbers,
    turns,
)
from keltis_core.notation import CARDS, FACES
from keltis_core.rules.tableau import MAX_MOVES
from keltis_core.view import View
from tests.playing import every_coached_game, every_game, finished, positions, record, refused

LOST_BY_ONE = (
    "klt1-002c3wRIph0Toi7xenz6B2lSbyouAyqPzcirmhFwQFZESuod74gJqH8BP3icIY7i0Doein08Nh4cjjpeD7i6Mg4ONVC8dEmtxlGf"
    "4RLV9M2HwyNTuRczX1S0J87n6n31FXSfQ1YrOAuf9hoIYFDQ48Tp6dkbJGsufXOo0m1mXegx"
)


def review_of(game, budget=None):
    return summarise([assess(pickle.loads(pickle.dumps(turn)), budget) for turn in turns(game)], game)


@cache
def reviewed(name):
    game = Game.from_record(finished(name, 3))
    game = game if name in ("tiles", "dice") else game.cut(30)
    return game, review_of(game)


@every_game
@pytest.mark.parametrize(("seats", "altered"), [(2, False), (3, True)])
def test_expert_advice_and_review_agree_with_the_analysis(name, seats, altered, monkeypatch):
    monkeypatch.setattr(lookahead, "WORLDS", 2)
    chance = Random(0)
    for game in positions(name, seats, altered, seeds=[0], every=29 if name == "new-ways" else 13):
        if game.is_over:
            continue
        view = game.view(game.to_move)
        moves, chances = zip(*analyse(view), strict=True)
        assert sorted(moves) == sorted(view.legal_moves())
        assert [1, *chances, 0] == sorted([1, *chances, 0], reverse=True)
        assert moves[0] == choose_move(view, "expert", None) == advise(view).best.move
        assert {r.move: r.chance for r in ratings(view, settled=False)} == dict(
            zip(moves, chances, strict=True)
        )
        for place in (0, chance.randrange(len(moves))):
            cost = (round(100 * chances[0]) - round(100 * chances[place])) / 100
            assert judge(Decision(0, view, moves[place])).cost == cost
            assert advise(view, moves[place], settled=False).cost == cost


def test_the_review_does_not_blame_the_move_that_the_hint_gives():
    game = from_link(LOST_BY_ONE)
    view = game.cut(114).view(0)  # in the last turns, where the look-ahead gives the figures
    costs = {move: judge(Decision(114, view, move)).cost for move in view.legal_moves()}
    assert costs[advise(view).best.move] == 0 < max(costs.values())
    assert costs["play y0"] == pytest.approx(advise(view, "play y0").cost, abs=1e-4)


@every_game
def test_with_no_time_every_move_still_gets_a_chance(name):
    for game in positions(name, 2, False, seeds=[0], every=17):
        view = game.view(game.to_move or 0)
        rated = analyse(view, 0)
        assert sorted(move for move, _ in rated) == sorted(view.legal_moves())
        assert [chance for _, chance in rated] == sorted((chance for _, chance in rated), reverse=True)


def test_bad_questions_are_refused():
    game = Game.from_record(record())
    assert analyse(game.view(1)) == []
    with refused("not_a_view"):
        analyse(game)
    with refused("bad_budget"):
        analyse(game.view(0), -1)
    with refused("no_move_to_choose"):
        advise(game.view(1))
    with refused("not_now"):
        advise(game.view(0), "draw deck", settled=False)


@every_coached_game
def test_turns_cover_every_free_decision_and_hold_only_views(name):
    game = Game.from_record(finished(name))
    found, numbers = list(turns(game)), turn_numbers(game.history)
    decisions = [decision for turn in found for decision in turn.decisions]
    assert [d.number for d in decisions] == [n for n, played in enumerate(game.history) if not played.forced]
    assert [turn.number for turn in found] == [numbers.index(n + 1) for n in range(numbers[-1])]
    for number, view, move in decisions[:: len(decisions) // 3]:
        assert (view, move) == (game.cut(number).view(view.seat), game.history[number].move)
        assert view.is_to_move


def test_a_blunder_is_not_called_luck_and_a_flip_is():
    """Seat 0 flips a row's third tile, with a wishing stone on it, and leaves it to seat 1."""
    first = ["b0", "b1", "r10", "r0", "b2"]
    setup = {"stock": first + [tile for tile in CARDS if tile not in first]}
    game = Game.from_record(record("tiles", setup=setup, moves=["flip", "keep"] * 4 + ["flip", "leave"]))
    review = review_of(game)
    blunder, flip = review.verdicts[-1], review.luck[-1]
    assert (blunder.move, flip.number, flip.event[:3]) == ("leave", 9, ("flip", 0, "b2"))
    assert blunder.cost > 0.1
    assert flip.change > 0
    assert [swing.number for swing in review.luck] == [1, 3, 5, 7, 9]


def test_a_win_that_lies_in_a_hand_is_seen_and_is_not_called_luck():
    """Games that end with a chain of steps, set off by a card that its player already held a turn before."""
    for seed in range(100):
        game = Game.new("base", ["", ""], seed)
        while not game.is_over:
            game.play(choose_move(game.view(game.to_move), "medium", None))
        *_, before, last = turns(game)
        seat, card = game.history[-1].seat, game.history[last.number].move.split()[1]
        scores = game.cut(last.number).scores()
        is_surprise = scores[seat] < scores[1 - seat] and game.winners() == [seat]
        if (
            is_surprise
            and len(game.history) - last.number > 2
            and card in game.cut(before.number - 1).view(seat).hand
        ):
            break
    else:
        pytest.fail("no such game")
    review = summarise([assess(before), assess(last)], game)
    assert review.line(seat)[0] == (last.number, 1)
    assert not [swing for swing in review.luck if swing.seat == seat]


@every_coached_game
def test_all_that_could_have_come_averages_to_no_luck(name):
    game = Game.from_record(finished(name))
    reveals = [reveal for turn in turns(game) for reveal in turn.reveals]
    reveal = next(each for each in reveals[4:] if name != "dice" or len(each.move) == len("reroll r"))
    luck = []
    for what in reveal.before.unseen() or FACES:
        position = reveal.before.imagine(Random(0))
        if name == "dice":
            position.secrets.fixed = what
        else:
            (position.secrets.tiles if name == "tiles" else position.secrets.deck)[-1] = what
        position.apply(reveal.move)
        luck.append(luck_of(reveal._replace(after=View.of(name, position, reveal.before.seat))))
    assert sum(luck) / len(luck) == pytest.approx(0, abs=1e-4)
    assert max(luck) > 0.001


def test_luck_names_the_card_that_really_came():
    game, review = reviewed("base")
    assert review.luck
    for number, seat, event, _ in review.luck:
        before, after = (game.cut(moves).view(seat).hand for moves in (number - 1, number))
        assert sorted([*before, event.what]) == sorted(after)


@pytest.mark.parametrize("name", ["tiles", "dice"])
def test_random_play_is_full_of_mistakes(name):
    _, review = reviewed(name)
    costs = [verdict.cost for verdict in review.costliest(0)]
    assert len(costs) > 2 and costs == sorted(costs, reverse=True)


def test_reports_can_be_stored_and_summed_up_as_they_come():
    game, whole = reviewed("dice")
    reports = [restored(json.loads(json.dumps(assess(turn).stored())), game) for turn in turns(game)]
    assert summarise(reports, game) == whole
    begun = summarise(reports[:5], game).verdicts
    assert begun and begun == whole.verdicts[: len(begun)]
    assert summarise([], game) == ([], [], [])
    for damaged in (
        None,
        [],
        [[[0, 0.5, 0.5]], [[0, 0.5, 0]]],  # an earlier release's
        [0, [[0, 2, 0, 0]], [], []],
        [0, [[0, 0.1, 0.2, 0]], [], []],
        [0, [[9999, 0, 0, 0]], [], []],
        [0, [], [[-1, 0.1]], []],
        [0, [], [[0, 7]], []],
        [0, [], [], [[1, 7]]],
    ):
        assert restored(damaged, game) is None


def test_a_dice_game_with_skips_after_fifty_turns_can_be_reviewed():
    game = Game.from_record(record("dice", moves=["keep", "skip"] * 106))
    late = [verdict for verdict in review_of(game, 0).verdicts if verdict.number > 204]
    assert "skip" in [verdict.move for verdict in late]


@pytest.mark.parametrize("name", ["base", "new-ways"])
@pytest.mark.parametrize("moves_left", [1, 2, 3])
def test_every_move_just_before_the_move_limit_can_be_judged(name, moves_left):
    for game in positions(name, 2, False, seeds=[0], every=19):
        view = game.view(game.to_move or 0)
        view.tableau.moves_played = MAX_MOVES - moves_left
        for move in view.legal_moves()[:2]:
            verdict = judge(Decision(0, view, move))
            assert 0 <= verdict.cost <= verdict.chance <= 1


@every_coached_game
def test_a_player_is_likened_to_the_level_that_loses_as_much(name):
    assert [level_like(name, loss) for loss in LOSSES[name].values()] == list(LEVELS)
    assert level_like(name, 0.5) == "easy"
    assert (
        0
        == accuracy(1)
        < 40
        < accuracy(LOSSES[name]["easy"])
        < accuracy(LOSSES[name]["hard"])
        < accuracy(0)
        == 100
    )


def test_the_measured_losses_are_of_the_size_that_the_review_finds():
    costs = [cost for seed in range(6) for cost in open_costs("dice", "easy", seed)]
    assert level_like("dice", sum(costs) / len(costs)) == "easy"


def test_keeping_the_dice_comes_with_the_move_that_expert_then_makes():
    game = Game.from_record(record("dice", setup={"rolls": "yyyss"}))
    best = advise(game.view(0)).best
    game.play("keep")
    assert (best.move, *best.then) == ("keep", choose_move(game.view(0), "expert", None))
