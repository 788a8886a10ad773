"""Nothing is lost between local storage and the archive: not by an upgrade, a closed tab or full storage."""

import json
from itertools import count
from pathlib import Path

import pytest

from app.platform.storage import FILED
from app.play.game import saves
from app.play.library import filing, upgrade
from tests.fake_page import FakePage, Memory, new_store, run
from tests.page.library import counted_in, delete, export_of, killed, saves_in, summary_in, upload
from tests.page.tables import game_of, play, resign, started
from tests.page.test_library import keep

RELEASED = json.loads((Path(__file__).parents[1] / "formats/samples/library-3.json").read_bytes())


def assert_as_released(memory):
    """The sample has hinted, deleted and dropped results, later attempts and copies."""
    summary = summary_in(memory)
    rating = summary.rating("dice")
    assert [[save.updated, save.scores] for save in counted_in(memory)] == RELEASED["counted"]
    assert [round(rating.value, 3), rating.games] == RELEASED["rating"]
    assert summary.days.longest == RELEASED["streaks"][1]
    assert {save.link for save in saves_in(memory)} == {
        game["link"] for game in RELEASED["export"]["games"].values()
    }


def test_released_storage_moves_over_whole_wherever_the_tab_is_closed():
    for steps in count(1):
        memory = Memory(RELEASED["storage"])
        is_done = killed(upgrade.open_library(new_store(memory)), steps)
        assert_as_released(memory)
        assert not memory.items("result:") and not memory.items("deal:")
        if is_done:
            break
    assert steps > 6


def test_released_storage_moves_over_when_local_storage_is_full():
    memory = Memory(RELEASED["storage"])
    memory.room = sum(map(len, memory.values()))
    assert not FakePage("", memory).find(id="banner")
    assert_as_released(memory)


def test_a_released_export_and_a_new_one_of_it_give_each_result_the_standing_that_it_had():
    first, second = FakePage(), FakePage()
    upload(first, json.dumps(RELEASED["export"]))
    upload(second, export_of(first.memory))
    assert_as_released(first.memory), assert_as_released(second.memory)


def as_an_old_tab_writes(memory, game_id, **how):
    keep(memory, game_id, **how)
    entry = json.loads(memory[saves.PREFIX + game_id])
    memory[saves.PREFIX + game_id] = json.dumps({key: entry[key] for key in entry if key != "device"})


@pytest.mark.parametrize("how", [{"moves": 9}, {"moves": 9, "resigned": (0,)}], ids=["running", "resigned"])
def test_an_old_tab_that_plays_on_in_a_filed_game_replaces_nothing(how):
    whole = keep(memory := Memory(), "one")
    FakePage("", memory)
    as_an_old_tab_writes(memory, "one", **how)
    assert sorted(save.moves for save in saves_in(memory)) == [9, len(whole.history)]
    assert [save.moves for save in counted_in(memory)] == [len(whole.history)]


@pytest.mark.filterwarnings("ignore:coroutine .* was never awaited")
def test_a_result_survives_a_tab_that_is_closed_at_any_moment_after_the_last_move():
    for steps in range(12):
        page = started(game="dice")
        page.app.dispatch("resign", "0")
        page.app.run_deferred()  # the frame is painted
        for _ in range(steps):
            page.step()
        for task in page.host.tasks:
            task.close()
        assert summary_in(page.memory).ratings["dice"].games == 1


def test_two_tabs_that_file_at_once_lose_no_result():
    memory = Memory()
    keep(memory, "one")
    first = filing.file_all(new_store(memory))
    for _ in range(4):
        first.send(None)
    keep(memory, "two", seed=1)
    run(filing.file_all(new_store(memory))), run(first)
    assert summary_in(memory).ratings["tiles"].games == 2


def test_a_tab_follows_a_game_that_another_has_finished_and_filed():
    behind = started(game="dice")
    ahead = behind.reloaded()
    resign(ahead)
    for key in (saves.PREFIX + saves_in(ahead.memory)[0].id, FILED):
        run(behind.app.follow_other_tab(key))
    behind.settle()
    assert game_of(behind).is_over and behind.find(id="rating")


@pytest.mark.parametrize("is_filed", [True, False])
def test_with_full_storage_deleting_old_games_keeps_their_results(is_filed):
    memory = Memory()
    memory.archive.failure = "" if is_filed else "full"
    for seed in range(3):
        keep(memory, f"old-{seed}", seed=seed)
    page = started(FakePage("", memory), game="dice")
    memory.archive.failure, memory.room = "full", sum(map(len, memory.values()))
    for _game in range(3):
        play(page), page.click(id="rematch")
    assert "storage is full" in page.text
    for seed in range(3):
        delete(page, f"old-{seed}")
    assert [save.game for save in counted_in(memory)].count("tiles") == 3
    assert "tiles" not in [save.game for save in saves_in(memory)]


def test_what_full_local_storage_refuses_goes_straight_to_the_archive():
    page = started(game="dice")
    page.memory.room = 0
    play(page)
    assert [save.is_over for save in saves_in(page.memory)] == [True]


@pytest.mark.parametrize("what", ["all", "the archive"])
def test_with_storage_off_play_goes_on_and_says_so(what):
    memory = Memory()
    (memory if what == "all" else memory.archive).failure = "off"
    page = started(FakePage("", memory), game="dice")
    play(page)
    assert "storage is turned off" in page.text and page.find(id="rating")
    page.open("/games")
    assert "Finished 1" in page.text


def test_no_screen_reads_the_history():
    def rows_read(games):
        keep(memory := Memory(), "0")
        save = saves.load(store := new_store(memory), "0")
        for number in range(games):
            saves.keep(store, save._replace(id=str(number), deal=f"{number:08x}", updated=number))
        FakePage("", memory)
        memory.archive.rows_read = 0
        resign(page := started(FakePage("", memory), game="tiles"))
        assert page.find(id="rating")
        page.open("/games"), page.open("/stats"), page.open("/days/tiles")
        return memory.archive.rows_read

    assert rows_read(300) == rows_read(30)
