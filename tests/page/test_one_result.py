"""A deal's first result, as a player meets it: across devices, deletions and links that give it away."""

import json
import time
from itertools import count
from pathlib import Path

import pytest

from app.play.coach.positions import ANALYSIS, bare_link
from app.play.library import transfer
from app.play.start import spoilers
from keltis_core import to_link
from tests.fake_page import FakePage, Memory
from tests.page.library import carry, counted_in, delete, delete_all, saves_in, summary_in, upload
from tests.page.tables import dealt, fragment, game_of, open_dialog, play, resign, shared, started

SAMPLES = Path(__file__).parent.parent / "formats" / "samples"
TODAY = "2030-03-02"
CHALLENGE = to_link(dealt("dice", kind="challenge", bots=[None, "easy"]))
shared_deals = pytest.mark.parametrize("deal", ["/daily/dice", CHALLENGE], ids=["daily", "challenge"])


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    """It ticks whenever it is read. The daily opponent's thinking is not what is tested here."""
    noon, ticks = time.mktime(time.strptime(f"{TODAY} 12", "%Y-%m-%d %H")), count()
    monkeypatch.setattr(time, "time", lambda: noon + next(ticks) / 100)
    monkeypatch.setattr("app.play.game.sources.choose_move", lambda view, *_: view.legal_moves()[0])


def another_way(page):
    """A first move that `play` would not make."""
    page.take_device()
    game = game_of(page)
    page.move(f"reroll {game.view(0).tableau.dice}")


def results(page):
    return [(save.updated, save.scores, save.resigned) for save in counted_in(page.memory)]


def streak(page):
    return summary_in(page.memory).days.streak


@pytest.mark.parametrize("is_begun_first", [False, True])
def test_an_import_into_a_browser_that_has_begun_the_deal_shows_the_finished_result(is_begun_first):
    phone, desk = FakePage("/daily/dice"), FakePage("/daily/dice")
    if is_begun_first:
        another_way(desk)
    own, other = play(phone).scores()
    if not is_begun_first:
        another_way(desk)
    carry(phone, desk)
    assert "Attempt 2, not counted" in desk.text
    desk.open("/days/dice")
    assert f"{own} : {other}".replace("-", "−") in desk.text and "Days in a row1" in desk.text
    desk.click(id="own-result")
    assert game_of(desk).scores() == [own, other]
    assert not spoilers.in_study(desk.app.store, game_of(desk).record())
    desk = FakePage(f"/game/daily-dice-{TODAY}", desk.memory)
    assert "Attempt 2" in desk.text
    play(desk)
    assert "Attempt 2" in shared(desk) and results(desk) == results(phone)


@shared_deals
def test_a_deal_that_is_finished_on_two_devices_counts_once_and_is_listed_twice(deal):
    phone, desk = FakePage(deal), FakePage(deal)
    play(phone, 3), resign(phone)
    first = results(phone)
    play(desk)
    for _ in range(2):
        carry(phone, desk), carry(desk, phone)
    for page in (phone, desk):
        assert results(page) == first and len(saves_in(page.memory)) == 2
        assert page.text.count("not counted") == 1
        assert "Games1" in FakePage("/stats", page.memory).text


@shared_deals
@pytest.mark.parametrize("moves", [3, 5000])
def test_after_delete_export_and_import_a_replay_is_a_later_attempt(deal, moves):
    phone, desk = FakePage(deal), FakePage()
    play(phone, moves)
    delete_all(phone)
    said = carry(phone, desk)
    assert "1 result of a deleted game imported" in said
    desk.open(deal)
    assert "Attempt 2" in desk.text
    resign(desk)
    assert results(desk) == results(phone)


def test_a_game_that_is_moved_half_way_to_another_device_and_deleted_here_counts_there():
    phone, desk = FakePage("/daily/dice"), FakePage()
    play(phone, 3)
    carry(phone, desk), delete_all(phone), carry(phone, desk)
    desk.open("/daily/dice")
    play(desk)
    carry(desk, phone)
    assert streak(phone) == 1


def test_an_ordinary_game_counts_once_and_its_result_takes_in_no_later_resignation():
    phone = started(game="dice")
    play(phone, 4)
    desk = FakePage(phone.host.fragment)
    play(phone), resign(desk)
    [save] = saves_in(phone.memory)
    single = FakePage()
    upload(single, transfer.export_game(phone.app.store, save.id)[1])
    assert results(single) == results(phone) == [(save.updated, save.scores, False)]
    phone.open(desk.host.fragment)
    assert phone.app.dialog and not phone.find(data_action="adopt")
    carry(desk, phone), carry(phone, desk), carry(desk, single)
    assert results(phone) == results(desk) == results(single) == [(save.updated, save.scores, False)]


def test_a_deleted_rematch_that_is_played_again_says_that_it_is_a_later_attempt():
    page = started(game="dice")
    resign(page)
    first = page.host.fragment
    page.click(id="rematch")
    resign(page)
    before = results(page)
    delete(page, page.app.screen.table.active.info.id)
    page.open(first)
    page.click(id="rematch")
    play(page, 2), resign(page)
    assert "Attempt 2" in page.text and results(page) == before


def test_a_resigned_daily_deal_is_shared_with_its_result():
    page = FakePage("/daily/dice")
    own, other = play(page, 5).scores()
    resign(page)
    assert f"🪨 Resigned at {own} to {other} against Rowan".replace("-", "−") in shared(page)


def test_a_deleted_game_of_the_day_shows_as_resigned_and_comes_back_so():
    page = FakePage("/daily/dice")
    play(page, 3)
    delete_all(page)
    assert "You resigned" in FakePage("/days/dice", page.memory).text
    home = FakePage("", page.memory)
    home.app.screen.form["game"] = "dice"
    home.app.refresh()
    assert "you resigned today" in home.text
    page.click(data_action="restore")
    assert "Resigned" in page.text and "Finished 1" in page.text


def test_the_streak_and_the_calendar_outlast_a_fresh_start():
    page = FakePage("/daily/dice")
    play(page)
    page.open("/stats")
    page.click(id="afresh"), page.click(id="confirm")
    assert not results(page) and streak(page) == 1
    assert FakePage("/days/dice", page.memory).find(id="duel")


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
def test_a_day_is_in_time_by_the_clock_where_it_was_played(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1798178400)  # 2026-12-24 22:00 in the west
        patch.setenv("TZ", "PST8")
        time.tzset()
        play(page := FakePage("/daily/dice"))
        patch.setenv("TZ", "CET-1")
        time.tzset()
        days = streak(page)
    time.tzset()
    assert days == 1


@shared_deals
def test_a_link_that_gives_a_deal_away_warns_the_sender_and_asks_the_receiver(deal):
    page = FakePage(deal)
    game = play(page, 4)
    resign(page)
    links = [page.host.fragment, fragment(shared(page, "position"))]
    open_dialog(page, "share")
    page.click(id="kind-position")
    assert page.find(id="gives-away")
    page.open(f"/analysis/{links[0]}")
    page.host.copied.clear()
    page.click(id="menu")
    page.click(data_action="send")
    assert "gives away" in page.text and not page.host.copied
    page.click(id="send-anyway")
    links.append(fragment(page.host.copied[0]))
    if deal != CHALLENGE:
        links += [bare_link(game), f"/puzzle/{bare_link(game.cut(0))}"]
    for link in links:
        friend = FakePage(link)
        assert "would not count" in friend.text and not friend.find(data_board=True) and not friend.memory
        friend.click(id="play-first")
        assert "Attempt" not in friend.text and game_of(friend).record()["seed"] == game.record()["seed"]
    friend = FakePage(links[0])
    friend.click(id="look")
    assert friend.find(data_final_score=True)
    friend.open(deal)
    assert "With help" in friend.text


def test_while_my_attempt_runs_no_link_shows_its_deal_unasked():
    theirs, mine = play(FakePage("/daily/dice"), 9), FakePage("/daily/dice")
    own = play(mine, 1)
    mine.open(to_link(theirs))
    assert "a win in your game no longer counts" in mine.text
    mine.open(bare_link(theirs))
    assert "Looking is help" in mine.text
    mine.click(id="play-first")
    assert game_of(mine).history == own.history and "With help" not in mine.text


def test_what_an_earlier_release_stored_and_exported_gives_each_day_its_first_result():
    """It holds a day that was finished on two devices, and a deleted result that a replay had hidden."""
    sample = json.loads((SAMPLES / "days.json").read_bytes())
    stored, imported = FakePage("", Memory(sample["storage"])), FakePage()
    upload(imported, json.dumps(sample["export"]))
    for page in (stored, imported):
        days = sample["moves"]
        assert [(save.day, save.moves) for save in counted_in(page.memory)] == list(days.items())
    for day in days:
        imported.open(f"/daily/dice/{day}")
        assert imported.find(data_final_score=True) or "Attempt" in imported.text
    carry(imported, stored)
    assert results(stored) == results(imported)


def test_an_analysis_goes_with_its_game():
    page = started(game="dice")
    play(page, 2), resign(page)
    page.click(id="analyse")
    assert page.memory.everything(ANALYSIS)
    delete_all(page)
    assert not page.memory.everything(ANALYSIS) and not page.memory.everything("game:")
