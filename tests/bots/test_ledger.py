"""Every change in a chance is booked to what happened."""

import pytest

from keltis_core import Game
from keltis_core.coach.ledger import Entry, Ledger, Resignation, ledger_of
from keltis_core.coach.review import Swing, TurnPlayed, Verdict
from keltis_core.rules.events import Event
from tests.bots.test_coaching import reviewed

OTHERS = TurnPlayed(0, 1, 1, {})
LUCK = Swing(1, 0, Event("draw_deck", 0, "g0"), 0)


def decision(chance, cost=0.0):
    return Entry(Verdict(0, 0, "", chance, cost), chance, -cost)


@pytest.mark.parametrize("name", ["tiles", "dice"])
def test_nothing_is_left_over_and_a_seat_is_charged_with_its_own_costs(name):
    game, review = reviewed(name)
    for seat in range(len(game.players)):
        ledger = ledger_of(review, game, seat)
        assert ledger.first + sum(entry.change for entry in ledger.entries) == pytest.approx(ledger.last)
        assert ledger.total("decisions") == pytest.approx(-sum(v.cost for v in review.costliest(seat, 0)))


@pytest.mark.parametrize("name", ["tiles", "dice"])
def test_each_of_several_opponents_is_charged_with_their_own_turn(name):
    game, review = reviewed(name)
    assert {entry.cause.seat for entry in ledger_of(review, game, 0).under("others")} == {1, 2}


def test_what_was_left_at_a_resignation_is_booked_to_that():
    game, review = reviewed("base")
    resigned = Game.from_record(game.record() | {"table": {"resigned": [0]}})
    ledger = ledger_of(review, resigned, 0)
    assert ledger.total("resigned") == -ledger.entries[-2].after < 0
    assert ledger.entries[-1] not in ledger.examples()


def test_the_turning_point_is_the_greatest_change_that_lasts():
    undone, lasting = decision(0.5, 0.4), Entry(OTHERS, 0.5, -0.3)
    entries = [
        undone,
        Entry(OTHERS, 0.1, 0.4),
        decision(0.5),
        lasting,
        decision(0.2),
        Entry(OTHERS, 0.2, -0.2),
    ]
    assert Ledger(0.5, 0, entries).deciding() == lasting


def test_a_turn_that_only_takes_back_a_lucky_draw_is_no_turning_point():
    last = Entry(OTHERS, 0.2, -0.2)
    entries = [decision(0.3), Entry(LUCK, 0.3, 0.2), Entry(OTHERS, 0.5, -0.3), decision(0.2), last]
    assert Ledger(0.3, 0, entries).deciding() == last


def test_a_fall_that_leaves_the_player_ahead_decides_nothing():
    slide = [decision(before, 0.1) for before in (0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1)]
    assert Ledger(0.9, 0, [decision(0.9), Entry(OTHERS, 0.9, -0.2), *slide]).deciding() is None


def test_the_examples_are_of_the_account_that_is_to_blame():
    draws = [Entry(LUCK, before, -0.1) for before in (0.58, 0.48, 0.38, 0.28)]
    ledger = Ledger(0.7, 0, [decision(0.7, 0.12), *draws, decision(0.18), Entry(OTHERS, 0.18, -0.18)])
    assert ledger.to_blame() == "luck" and ledger.examples() == draws


def test_own_moves_are_blamed_if_they_cost_most_although_one_turn_of_the_opponent_s_cost_more():
    entries = [decision(0.5, 0.2), decision(0.3, 0.2), Entry(OTHERS, 0.1, 0.8), decision(0.9)]
    ledger = Ledger(0.5, 0, [*entries, blow := Entry(OTHERS, 0.9, -0.9)])
    assert ledger.to_blame() == "decisions" and ledger.deciding("others") == blow


def test_the_opponent_is_not_blamed_for_harm_that_own_luck_made_up_for():
    entries = [decision(0.5, 0.3), Entry(LUCK, 0.2, 0.2), Entry(OTHERS, 0.4, -0.4)]
    assert Ledger(0.5, 0, entries).to_blame() == "decisions"


def test_nothing_is_blamed_if_resigning_gave_up_more():
    assert Ledger(0.5, 0, [decision(0.5, 0.1), Entry(Resignation(1), 0.4, -0.4)]).to_blame() is None


def test_the_listed_luck_agrees_in_sign_with_its_total():
    changes = (-0.09, 0.02, 0.02, 0.02, 0.02, 0.02, 0.02, -0.01)
    ledger = Ledger(0.5, 0, [Entry(LUCK, 0.5, change) for change in changes])
    assert ledger.total("luck") > 0
    assert [entry.change for entry in ledger.listed("luck")] == list(changes[:6])
