"""Secrets, undo, hints and later attempts."""

import time

import pytest

from app.play.game.deals import daily_id
from app.play.game.table_info import TableInfo
from app.play.start import daily
from keltis_core import to_link
from tests.fake_page import FakePage
from tests.page.tables import (
    by_links,
    dealt,
    first_position,
    fragment,
    game_of,
    opened,
    phase,
    play,
    resign,
    shared,
    started,
)

BOT = [None, "medium"]


def attempt_of(page):
    return TableInfo.of(game_of(page).record()).attempt


def test_nobody_undoes_another_persons_turn_before_or_after_a_reload():
    game = first_position("base", lambda g: phase(g) == "draw" and len(g.legal_moves()) > 1, seats=3)
    page = opened(game)
    page.move(game.legal_moves()[1])  # from a pile, which reveals nothing
    for _ in range(2):
        page.take_device()
        assert page.find(id="undo", disabled=True)
        page.move(f"discard {game_of(page).view(game_of(page).to_move).hand[0]}")
        page.click(id="undo")
        assert len(game_of(page).history) == len(game.history) + 1
        page = page.reloaded()


def test_the_next_player_cannot_undo_a_tile_that_was_taken():
    def can_take(game):
        moves = [move for move in game.legal_moves() if move.startswith("take")]
        return [move for move in moves if game.view(0).tableau.board.faces.get(move[5:]) != "clover"]

    page = opened(game := first_position("tiles", can_take))
    page.move(can_take(game)[0])
    assert page.find(id="undo", disabled=True)


def test_a_hand_that_was_read_aloud_is_gone_when_the_curtain_falls():
    page = opened(dealt())
    page.move(f"discard {game_of(page).view(0).hand[0]}")
    page.click(id="say-hand")
    page.move("draw deck")
    assert [line for line in page.host.spoken if line.startswith(("Hand:", "You drew"))]
    page.click(id="pass-on")
    assert not [line for line in page.host.spoken if line.startswith(("Hand:", "You drew"))]
    assert page.host.spoken[-1] == "Ann: drew from the deck."


def test_the_curtain_is_down_after_back():
    page = opened(dealt(id="a"))
    page.move(f"discard {game_of(page).view(0).hand[0]}")
    address = page.host.fragment
    page.open("/games")
    page.app.arrive(address, again=True)
    page.settle()
    assert page.find(data_pick="curtain")
    assert 'id="card-' not in page.host.html


def test_a_late_hint_leaves_the_card_that_was_picked_meanwhile(monkeypatch):
    monkeypatch.setattr("app.table.hint.SECONDS", 0)

    def picked(page):
        return [control["data-pick"] for control in page.find(aria_pressed="true", data_pick=True)]

    patient, quick = opened(dealt(bots=BOT)), opened(dealt(bots=BOT))
    patient.click(id="hint")
    [hinted] = picked(patient)
    other = next(card for card in game_of(quick).view(0).hand if card != hinted)
    quick.click(id="hint", settle=False)
    quick.step()
    quick.click(data_pick=other)
    assert quick.app.screen.table.hint == patient.app.screen.table.hint
    assert picked(quick) == [other]


def test_a_fault_in_the_coach_does_not_stop_the_game(monkeypatch):
    monkeypatch.setattr("app.table.hint.advise", lambda *_arguments: 1 / 0)
    page = opened(dealt(bots=BOT))
    page.click(id="hint")
    assert "no advice" in page.text
    assert play(page, 3).history


def test_hints_and_counting_are_rules_of_the_table_and_a_hint_marks_the_game(monkeypatch):
    monkeypatch.setattr("app.table.hint.SECONDS", 0)
    strict = started(hints="no", no_counting="on")
    resign(strict)
    strict.click(id="rematch")
    assert not strict.find(id="hint")
    assert not strict.find(id="eye")
    ann = by_links(hints=True)
    bob = FakePage(fragment(shared(ann)))
    bob.click(data_action="take_seat", data_value="1")
    assert "With help" not in ann.text
    ann.click(id="hint")
    ann.app.dispatch("escape")
    play(ann)
    bob.open(fragment(shared(ann)))
    assert not bob.app.dialog
    assert "With help" in bob.text
    assert "With help" in FakePage("/games", ann.memory).text


def test_share_in_a_running_challenge_leads_back_to_that_attempt_and_keeps_the_score():
    beat = {"name": "Ann", "score": 31}
    page = FakePage(to_link(dealt("dice", kind="challenge", bots=[None, "easy"], beat=beat)))
    running = play(page, 3)
    passed_on = fragment(shared(page))
    assert "Beat 31" in FakePage(passed_on).text
    page.open(passed_on)
    assert game_of(page).record() == running.record()
    resign(page)
    page.open(passed_on)
    assert "Attempt 2" in page.text


def test_a_challenge_from_a_running_game_promises_no_score_and_is_no_first_attempt_here():
    page = started(game="dice")
    play(page, 3)
    link = fragment(shared(page, "challenge"))
    page.app.dispatch("table_dialog", "share")
    page.click(id="kind-challenge")
    assert "no score to beat" in page.text
    page.open(link)
    assert (attempt_of(page), attempt_of(FakePage(link))) == (2, 0)


def test_a_deleted_daily_deal_comes_back_as_a_later_attempt_that_does_not_count():
    page = FakePage("/daily/dice")
    play(page, 2)
    page.open("/games")
    page.click(data_action="delete"), page.click(id="confirm")
    page.open("/daily/dice")
    assert "Attempt 2" in page.text
    running = play(page, 2)
    page.open("/daily/dice")
    assert game_of(page).record() == running.record()
    play(page)
    assert "Games1Won0%" in FakePage("/stats", page.memory).text


def test_a_friends_running_daily_deal_never_becomes_mine():
    theirs = to_link(play(FakePage("/daily/dice"), 4))
    page = FakePage(theirs)
    page.click(id="look")
    assert attempt_of(page) == 2
    play(page, 1)
    assert f"game:{daily_id('dice', daily.today())}" not in page.memory
    looked_only = FakePage(theirs)
    looked_only.click(id="look")
    looked_only.open("/daily/dice")
    assert attempt_of(looked_only) == 0 and "With help" in looked_only.text


def test_the_daily_deal_does_not_overwrite_its_damaged_save():
    page, key = FakePage(), f"game:{daily_id('dice', daily.today())}"
    page.memory[key] = "{oops"
    page.open("/daily/dice")
    play(page, 2)
    assert page.memory[key] == "{oops"


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
def test_the_daily_deal_goes_by_the_players_date_and_a_friends_date_is_the_same_deal(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 1798160400)  # 2026-12-25 01:00 UTC
    try:
        monkeypatch.setenv("TZ", "PST8")
        time.tzset()
        west, from_the_east = FakePage("/daily/dice"), FakePage("/daily/dice/2026-12-25")
        too_early = FakePage("/daily/dice/2026-12-27")
        monkeypatch.setenv("TZ", "CET-1")
        time.tzset()
        east = FakePage("/daily/dice")
    finally:
        monkeypatch.undo()
        time.tzset()
    assert "2026-12-24" in west.text
    assert "2026-12-24" in too_early.text
    assert east.host.fragment == from_the_east.host.fragment != west.host.fragment


def test_a_challenge_keeps_the_rule_against_looking_up_unseen_cards():
    friend = FakePage(fragment(shared(started(no_counting="on"), "challenge")))
    assert not friend.find(id="eye")
    assert FakePage(fragment(shared(started(), "challenge"))).find(id="eye")
