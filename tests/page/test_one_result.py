"""A deal's first result, as a player meets it: across devices, deletions and links that give it away."""

import json
import time
from itertools import count
from pathlib import Path

import pytest

from app.platform.storage import SPARE, StorageError, Store
from app.play.coach.positions import analysis_key, bare_link
from app.play.game import saves
from app.play.library import listing, streaks, transfer
from app.play.start import spoilers
from keltis_core import to_link
from tests.fake_page import FakePage, Memory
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


def upload(page, text):
    page.open("/games")
    page.app.dispatch("import", text.encode())
    page.settle()
    return page.app.message.text


def carry(source, target):
    return upload(target, transfer.export_all(source.app.store))


def another_way(page):
    """A first move that `play` would not make."""
    page.take_device()
    game = game_of(page)
    page.move(f"reroll {game.view(0).tableau.dice}")


def results(page):
    return [(save.updated, save.scores, save.resigned) for save in listing.counted(page.app.store)]


def delete_all(page):
    page.open("/games")
    while page.find(data_action="delete"):
        page.click(data_action="delete")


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
        assert results(page) == first and len(page.memory.items("game:")) == 2
        assert page.text.count("not counted") == 1
        assert "Games1" in FakePage("/stats", page.memory).text


@shared_deals
@pytest.mark.parametrize("moves", [3, 5000])
def test_after_delete_export_and_import_a_replay_is_a_later_attempt(deal, moves):
    phone, desk = FakePage(deal), FakePage()
    play(phone, moves)
    delete_all(phone)
    said = carry(phone, desk)
    assert ("1 result of a deleted game imported" in said) == (moves == 5000)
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
    assert streaks.streak(phone.app.store) == 1


def test_an_ordinary_game_counts_once_and_its_result_takes_in_no_later_resignation():
    phone = started(game="dice")
    play(phone, 4)
    desk = FakePage(phone.host.fragment)
    play(phone), resign(desk)
    [save] = listing.counted(phone.app.store)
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
    listing.delete(page.app.store, page.app.screen.table.active.info.id)
    page.open(first)
    page.click(id="rematch")
    play(page, 2), resign(page)
    assert "Attempt 2" in page.text and results(page) == before


def test_a_game_s_figure_for_the_trend_follows_it_to_its_new_id():
    phone, desk = FakePage("/daily/dice"), FakePage("/daily/dice")
    play(phone), another_way(desk)
    phone.app.store.set_object(f"coach:loss:daily-dice-{TODAY}", loss := {"decisions": 9, "cost": 0.2})
    carry(phone, desk)
    [save] = listing.counted(desk.app.store)
    assert list(desk.memory.items("coach:loss:")) == [f"coach:loss:{save.id}"]
    assert desk.app.store.get_object(f"coach:loss:{save.id}") == loss


def test_a_resigned_daily_deal_is_shared_with_its_result():
    page = FakePage("/daily/dice")
    own, other = play(page, 5).scores()
    resign(page)
    assert f"🪨 Resigned at {own} to {other} against Rowan".replace("-", "−") in shared(page)


def test_the_day_of_a_deleted_unfinished_game_says_so_until_that_is_undone():
    page = FakePage("/daily/dice")
    play(page, 3)
    delete_all(page)
    days = FakePage("/days/dice", page.memory)
    assert days.find(id="no-result") and not days.find(id="play-deal")
    assert days.find(id=f"day-{TODAY}", class_="begun")
    page.click(data_action="restore")
    assert "Continue" in days.reloaded().text and not days.reloaded().find(id="no-result")


def test_the_streak_and_the_calendar_outlast_the_statistics_of_deleted_games():
    page = FakePage("/daily/dice")
    play(page)
    delete_all(page)
    page.open("/stats")
    page.click(id="forget")
    assert not results(page) and streaks.streak(page.app.store) == 1
    assert streaks.first_attempts(page.app.store)["dice", TODAY].to_move is None


@pytest.mark.skipif(not hasattr(time, "tzset"), reason="the time zone cannot be set here")
def test_a_day_is_in_time_by_the_clock_where_it_was_played(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda: 1798178400)  # 2026-12-24 22:00 in the west
        patch.setenv("TZ", "PST8")
        time.tzset()
        play(page := FakePage("/daily/dice"))
        patch.setenv("TZ", "CET-1")
        time.tzset()
        streak = streaks.streak(page.app.store)
    time.tzset()
    assert streak == 1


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
        assert "will not count" in friend.text and not friend.find(data_board=True) and not friend.memory
        friend.click(id="play-first")
        assert "Attempt" not in friend.text and game_of(friend).record()["seed"] == game.record()["seed"]
    friend = FakePage(links[0])
    friend.click(id="look")
    assert friend.find(data_final_score=True)
    friend.open(deal)
    assert "Attempt 2" in friend.text


def test_while_my_attempt_runs_no_link_shows_its_deal():
    theirs, mine = play(FakePage("/daily/dice"), 9), FakePage("/daily/dice")
    own = play(mine, 1)
    mine.open(to_link(theirs))
    assert mine.app.dialog and not mine.find(data_action="open_anyway")
    mine.open(bare_link(theirs))
    assert not mine.find(id="look")
    mine.click(id="play-first")
    assert game_of(mine).history == own.history


def test_what_an_earlier_release_stored_and_exported_gives_each_day_its_first_result():
    """It holds a day that was finished on two devices, and a deleted result that a replay had hidden."""
    sample = json.loads((SAMPLES / "days.json").read_bytes())
    stored, imported = FakePage("", Memory(sample["storage"])), FakePage()
    upload(imported, json.dumps(sample["export"]))
    for page in (stored, imported):
        days = {day: save.moves for (_game, day), save in streaks.first_attempts(page.app.store).items()}
        assert days == sample["moves"]
        assert [save.moves for save in listing.counted(page.app.store)] == list(days.values())
    for day in days:
        imported.open(f"/daily/dice/{day}")
        assert imported.find(data_final_score=True) or "Attempt" in imported.text
    carry(imported, stored)
    assert results(stored) == results(imported)


class Small(Memory):
    """Storage with room for so many characters."""

    room = 1_000_000

    def set(self, key, text):
        if sum(map(len, (self | {key: text}).values())) > self.room:
            raise StorageError("full")
        super().set(key, text)


def test_the_oldest_analyses_make_room_before_a_save_fails():
    store = Store(memory := Small())
    for at in (3, 1, 2):
        store.set_object(f"{SPARE}{at}", {"at": at, "reports": "x" * 300})
    memory.room = sum(map(len, memory.values())) + 10
    store.set("game:one", "x" * 600)
    assert set(memory) == {f"{SPARE}3", "game:one"} and not store.problem
    store.set_object(f"{SPARE}0", {"at": 0, "reports": "x" * 300})
    assert set(memory) == {f"{SPARE}3", "game:one"} and not store.problem
    store.set("game:two", "x" * 600)
    assert set(memory) == {"game:one"} and store.problem == "full"


def test_an_analysis_goes_with_its_game_and_comes_back_with_it():
    page = started(game="dice")
    play(page, 2), resign(page)
    game = game_of(page)
    page.click(id="analyse")
    assert list(page.memory.items(SPARE)) == [analysis_key(game.record())]
    delete_all(page)
    assert not page.memory.items(SPARE) and not page.memory.items(saves.PREFIX)
    page.click(data_action="restore")
    assert page.memory.items(SPARE)
