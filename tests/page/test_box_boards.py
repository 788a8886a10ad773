"""The page deals on the boards from the box, and what was stored keeps its own board and bots."""

import json
from itertools import pairwise
from random import Random

import pytest

from app.games import strategy_of
from app.games.new_ways.moor import land_of
from app.play.game.table_info import TableInfo
from app.play.start import daily, setup
from keltis_core import Game, from_link
from keltis_core.boards import SUPERSEDED, built_in
from keltis_core.bots import BOTS_VERSION
from keltis_core.record import parse_board
from tests.fake_page import FakePage, Memory
from tests.page.tables import dealt, fragment, game_of, opened, play, resign, shared, started
from tests.playing import altered_board

both = pytest.mark.parametrize(("name", "box"), SUPERSEDED.items())


def board_of(page):
    return game_of(page).record().get("board")


@both
def test_play_a_tutorial_the_lessons_and_the_editor_use_the_box(name, box):
    assert board_of(started(game=name)) == box
    tutorial = FakePage(f"/learn/{name}")
    assert tutorial.app.screen.table.flow.game.record()["board"] == box
    assert {from_link(lesson.link).record()["board"] for lesson in strategy_of(name)} == {box}
    untouched = json.dumps({"board": built_in(name), "origin": name})
    editor = FakePage("/editor", Memory({f"draft:{name}": untouched}))
    editor.click(id=f"tab-{name}")
    assert editor.find(tag="option", value=box, selected=True)


@both
def test_a_remembered_form_and_its_series_move_to_the_box(name, box):
    form = setup.DEFAULTS | {"game": name, "board-base": "base", "board-new-ways": "new-ways", "then1": name}
    page = FakePage("", Memory({setup.KEY: json.dumps(form)}))
    assert (
        len(page.find(tag="option", value=box, selected=True)) == 1
    )  # of the series; one board is no choice
    page.click(id="start")
    assert TableInfo.of(game_of(page).record()).series.boards == (box, box)


@both
def test_an_old_game_and_its_challenge_keep_their_board_and_the_rules_say_so(name, box):
    page = opened(dealt(name, bots=[None, "easy"]))
    assert board_of(page) is None and board_of(FakePage(fragment(shared(page, "challenge")))) is None
    page.click(id="rules")
    assert "earlier layout" in page.text and "LawDawg96" not in page.text


@both
def test_the_daily_deal_changes_board_with_the_year(name, box):
    boards = [daily.daily_game(name, day).record().get("board") for day in ("2026-12-31", "2027-01-01")]
    assert boards == [None, box]


def test_a_neue_wege_board_is_as_wide_as_its_fullest_row():
    for source in ["new-ways", "new-ways-box", *(altered_board("new-ways", Random(n)) for n in range(30))]:
        land, rows = land_of(parse_board("new-ways", source)), {}
        for cell in land.cells:
            rows.setdefault(cell.row, []).append(cell.lane)
        assert land.lanes == max(map(len, rows.values()))
        for places in rows.values():
            assert all(right - left > 0.999 for left, right in pairwise([-1, *places, land.lanes]))


def finished_against(version):
    page = opened(dealt("dice", bots=[None, "easy"], id="old", bots_version=version))
    play(page)
    return page


@pytest.mark.parametrize("version", [0, 1, BOTS_VERSION])
def test_a_challenge_says_if_its_score_was_made_against_other_bots(version):
    friend = FakePage(fragment(shared(finished_against(version), "challenge")))
    play(friend)
    assert ("another version of the computer" in friend.reloaded().text) == (version != BOTS_VERSION)
    assert "other_bots" not in from_link(shared(friend, "challenge")).record()["table"]["beat"]


def test_a_score_that_is_passed_on_stays_one_against_other_bots():
    friend = FakePage(fragment(shared(finished_against(1), "challenge")))
    resign(friend)
    assert from_link(shared(friend, "challenge")).record()["table"]["beat"]["other_bots"]


@pytest.mark.parametrize("table", [{"bots_version": 2}, {"bots_version": BOTS_VERSION, "named": 2}])
def test_a_released_challenge_still_tells_that_its_score_was_made_against_other_bots(table):
    beat = {"name": "Ann", "score": 9} | ({"bots_version": table["named"]} if "named" in table else {})
    friend = opened(dealt("dice", kind="challenge", bots=[None, "easy"], beat=beat, **table))
    resign(friend)
    assert "another version of the computer" in friend.text


def test_a_new_game_notes_its_bots():
    assert game_of(started()).record()["table"]["bots_version"] == BOTS_VERSION


@pytest.mark.parametrize("kind", ["daily", "challenge"])
@pytest.mark.parametrize("version", [2, BOTS_VERSION])
def test_a_running_contest_says_when_the_bots_have_changed(kind, version):
    record = dealt(kind=kind, bots=[None, "easy"], id="running", bots_version=version).record()
    page = opened(Game.from_record(record | {"moves": [Game.from_record(record).legal_moves()[-1]]}))
    page.click(id="look")
    play(page, 1)
    assert ("computer has been updated" in page.reloaded().text) == (version == 2)
