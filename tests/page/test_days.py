"""The daily deal's expert, streak and calendar."""

import time

import pytest

from app.play.game import saves
from app.play.game.table_info import TableInfo
from app.play.library import listing
from app.play.start import daily
from keltis_core import choose_move
from tests.fake_page import FakePage, Memory, new_store
from tests.page.library import summary_in
from tests.page.studies import break_the_coach
from tests.page.tables import fragment, play, shared

TODAY = "2030-03-02"


@pytest.fixture
def coach_summary():
    """Here the coach does go through finished games."""


def moment(text):
    return time.mktime(time.strptime(text, "%Y-%m-%d %H"))


@pytest.fixture(autouse=True)
def noon(monkeypatch):
    monkeypatch.setattr(time, "time", lambda: moment(f"{TODAY} 12"))


def finish(memory, day, game="tiles", at="", **more):
    """Keep the summary of a deal that was won."""
    deal = daily.daily_game(game, day)
    save = saves.Save.of(deal, TableInfo.of(deal.record()), None, "here")
    ended = {"to_move": None, "scores": [31, 7], "winners": [0], "updated": moment(at or f"{day} 20")}
    saves.keep(new_store(memory), save._replace(**ended | more))


def streak_figures(memory):
    days = summary_in(memory).days
    return days.streak, days.longest


def test_the_result_the_calendar_and_the_shared_text_give_the_expert_s_score_from_my_seat():
    expert = daily.daily_game("tiles", TODAY)
    while (seat := expert.to_move) is not None:
        expert.play(choose_move(expert.view(seat), ("expert", "hard")[seat], None))
    own, other = expert.scores()
    said = f"The strongest computer, Maeve, in your place: {own} to {other}."
    page = FakePage("/daily/tiles")
    play(page, 3)
    assert "expert" not in shared(page)
    page.open("/days/tiles")
    assert not page.find(id="duel") and not page.memory.everything("coach:")
    page.click(id="play-deal")
    play(page)
    assert f"{said} 1 day in a row." in page.text
    text = shared(page, "daily")
    assert said in text and "1 day in a row." in text and fragment(text) == f"/daily/tiles/{TODAY}"
    page.click(id="calendar")
    assert f"{own} : {other}" in page.text
    page.click(id="watch")
    assert page.app.screen.analysis.game.history == expert.history
    page.click(id="close")
    assert page.host.fragment == "/days/tiles" and page.find(id="own-result")


def test_a_streak_takes_any_game_outlasts_deleting_and_waits_for_today():
    memory = Memory()
    for day, game in (
        ("02-20", "base"),
        ("02-21", "base"),
        ("02-22", "dice"),
        ("02-28", "dice"),
        ("03-01", "tiles"),
    ):
        finish(memory, f"2030-{day}", game)
    listing.delete(new_store(memory), "daily-dice-2030-02-28")
    assert streak_figures(memory) == (2, 3)
    assert "2 days in a row" in FakePage("", memory).text
    finish(memory, TODAY, at=f"{TODAY} 09")
    assert streak_figures(memory) == (3, 3)


@pytest.mark.parametrize(
    ("how", "streak"),
    [
        ({"at": "2030-03-02 01"}, 1),
        ({"at": "2030-03-02 09"}, 0),
        ({"resigned": True}, 0),
        ({"to_move": 0}, 0),
        ({"attempt": 2}, 0),
    ],
)
def test_only_a_first_attempt_that_is_played_out_in_time_counts(how, streak):
    finish(memory := Memory(), "2030-03-01", **how)
    assert streak_figures(memory)[0] == streak


def test_the_calendar_leads_to_past_days_and_to_none_to_come():
    finish(memory := Memory(), "2030-02-14", "dice")
    page = FakePage("/days/dice/2031-01-01", memory)
    break_the_coach(page)
    assert [cell["data-value"] for cell in page.find(data_action="day", aria_pressed=True)] == [
        "2030-03-01",
        TODAY,
    ]
    assert page.find(id="month-on", disabled=True)
    page.click(id="month-back")
    assert len(page.find(data_action="day", aria_pressed=True)) == 28
    page.click(id="day-2030-02-14", class_="begun over won")
    assert "31 : 7" in page.text and "no advice" in page.text
    page.click(id="day-2030-02-15")
    page = page.reloaded()
    page.click(id="play-deal")
    assert page.app.screen.table.active.info.day == "2030-02-15"


def test_a_day_that_is_finished_after_the_next_one_joins_the_runs_on_both_sides():
    memory = Memory()
    finish(memory, "2030-02-28"), finish(memory, TODAY, at=f"{TODAY} 01")
    assert streak_figures(memory) == (1, 1)
    finish(memory, "2030-03-01", at=f"{TODAY} 02")
    assert streak_figures(memory) == (3, 3)


@pytest.mark.parametrize("address", ["/days/dice", f"/days/dice/{TODAY}"])
def test_a_page_that_was_left_open_overnight_deals_the_new_day(address, monkeypatch):
    page = FakePage(address)
    monkeypatch.setattr(time, "time", lambda: moment("2030-03-03 08"))
    page.click(id="play-deal")
    assert page.app.screen.table.active.info.day == "2030-03-03"
