"""The board editor, used by its controls."""

import json
import random

import pytest

from app.games import games_with
from app.play.boards.own_boards import saved_boards
from keltis_core import Game
from keltis_core.boards import built_in, current
from tests.fake_page import FakePage, Memory
from tests.page.tables import game_of
from tests.playing import NAMES, altered_board


def editor(game, memory=None):
    page = FakePage("/editor", memory)
    page.click(id=f"tab-{game}")
    return page


def tap(page, *fields, brush=None):
    if brush:
        page.click(data_action="brush", data_value=brush)
    for field in fields:
        page.click(data_action="tap", data_value=field)


def draft(page):
    return page.app.screen.editor.board


def exported(page):
    page.click(id="export-board")
    return json.loads(page.host.downloads.pop()[1])


def type_values(page, **typed):
    page.host.forms["tables"] = {name.replace("_", "-"): str(value) for name, value in typed.items()}
    page.app.dispatch("values")


def test_the_check_follows_every_tap_and_a_bad_board_goes_nowhere():
    page = editor("base")
    tap(page, "g1")
    assert "needs 25 spots for tiles, but has 26" in page.text
    for control in ("save-board", "export-board", "play-board"):
        page.click(id=control)
        assert "has 26" in page.app.message.text
    assert (page.host.downloads, saved_boards(page.app.store, "base")) == ([], {})
    tap(page, "g2")
    assert "can be played" in page.text
    assert exported(page)["spots"]["g"] == [1, 4, 5, 7, 9]


def test_dice_fields_are_painted_and_a_second_tap_clears_them():
    page = editor("dice")
    tap(page, "r1", "r2", "r9", brush="x")
    assert "red path cannot be finished" in page.text
    tap(page, "r9")
    assert exported(page)["paths"]["r"] == "xx.s.k..."


def test_tile_faces_and_any_number_of_points():
    page = editor("tiles")
    tap(page, "r0", brush="clover")
    tap(page, "r2", brush="plain")
    page.app.dispatch("extra", "12")
    tap(page, "b10")
    page.app.dispatch("extra", "100")
    assert "from 1 to 99" in page.app.message.text
    faces = exported(page)["faces"]
    assert (faces["r0"], faces["b10"], "r2" in faces) == ("clover", "+12", False)


def test_any_neue_wege_board_can_be_entered_by_tapping():
    wanted = altered_board("new-ways", random.Random(5))
    page = editor("new-ways")
    act = page.app.screen
    for table in ("rows", "stones"):
        while len(draft(page)[table]) != len(wanted[table]):
            page.click(id=f"{table}-{'more' if len(draft(page)[table]) < len(wanted[table]) else 'fewer'}")
        type_values(page, **{f"{table}_{index}": value for index, value in enumerate(wanted[table])})
    for _ in range(5):
        page.click(id="lanes-more")
    strokes = [("erase", name) for name in draft(page)["fields"]]
    for name, field in wanted["fields"].items():
        assert page.find(id=f"field-{name}")
        strokes.append((f"colour {field['colour']}", name))
        strokes += [("spot", name)] * ("spot" in field) + [(f"pile {field.get('pile')}", name)] * (
            "pile" in field
        )
    strokes += [("way", there, "start") for there in wanted["start"]]
    strokes += [("way", name, there) for name, field in wanted["fields"].items() for there in field["next"]]
    for brush, *fields in strokes:
        act.on_brush(brush)
        for field in fields:
            act.on_tap(field)
    entered, original = (Game.new("new-ways", NAMES, 1, board=board) for board in (exported(page), wanted))
    assert entered.view(0) == original.view(0)


def test_the_field_at_fault_is_named_and_marked_and_undo_mends_it():
    page = editor("new-ways")
    tap(page, "f2", "e3")
    assert "Space e3 cannot be reached" in page.text
    assert "ends" in page.find(id="field-e3")[0]["class"]
    page.click(id="undo")
    assert draft(page) == built_in("new-ways-box")


def test_a_pile_moves_and_fewer_rows_or_lanes_take_their_fields_along():
    page = editor("new-ways")
    tap(page, "g7", brush="pile p")
    assert [name for name, field in exported(page)["fields"].items() if field.get("pile") == "p"] == ["g7"]
    page.click(id="rows-fewer")
    page.click(id="lanes-fewer")
    assert not any(name[0] == "i" or name[1:] == "10" for name in draft(page)["fields"])
    assert (draft(page)["fields"]["e9"]["next"], draft(page)["fields"]["h5"]["next"]) == ([], ["g6"])


@pytest.mark.parametrize("typed", ["", "1.5", "1000", "many"])
def test_a_bad_value_is_refused(typed):
    page = editor("base")
    type_values(page, rows_0=5, stones_1=typed)
    assert "whole number from -999 to 999" in page.app.message.text
    assert draft(page) == built_in("base-box")


@pytest.mark.parametrize("name", games_with("editor"))
def test_any_tapping_leaves_a_draft_that_survives_a_reload(name):
    page, chance = editor(name), random.Random(name)
    for _ in range(30):
        control = chance.choice(
            page.find(data_action=chance.choice(["tap", "tap", "brush", "resize"])) or [None]
        )
        if control:
            page.click(id=control["id"])
        assert draft(page.reloaded()) == draft(page)
    assert draft(page) != built_in(current(name))


@pytest.mark.parametrize(
    "stored",
    [
        "{",
        '{"board": 3}',
        json.dumps({"board": built_in("dice") | {"paths": dict.fromkeys("rypg", "x" * 9) | {"b": 1}}}),
    ],
)
def test_a_damaged_draft_gives_way_to_the_built_in_board(stored):
    assert draft(editor("dice", Memory({"draft:dice": stored}))) == built_in("dice")


def test_a_second_tab_follows_the_draft():
    page = editor("dice")
    other = page.reloaded()
    tap(page, "r1")
    other.app.storage_changed("draft:dice")
    assert draft(other) == draft(page) != built_in("dice")


def test_saving_replaces_only_the_board_that_the_draft_came_from():
    page = editor("dice")
    for field in ("r1", "y1"):
        page.app.dispatch("name", " <b>Zoë</b> ")
        tap(page, field)
        page.click(id="save-board")
    page.app.dispatch("origin", "dice-branches")
    page.app.dispatch("name", "<b>Zoë</b>")
    page.click(id="save-board")
    boards = saved_boards(page.app.store, "dice")
    assert {name: board["paths"]["y"][0] for name, board in boards.items()} == {
        "<b>Zoë</b>": "c",
        "<b>Zoë</b> (2)": "x",
    }
    assert "<b>Zoë</b> (2)" in page.text


def test_a_deleted_board_and_a_replaced_draft_come_back_with_undo():
    page = editor("tiles")
    page.click(id="save-board")
    page.click(id="delete-board")
    assert not saved_boards(page.app.store, "tiles")
    page.click(id="toast-act")
    assert list(saved_boards(page.app.store, "tiles")) == ["My board"]
    tap(page, "r0")
    page.app.dispatch("origin", "tiles")
    page.click(id="toast-act")
    assert draft(page)["faces"]["r0"] == "stone"


def test_a_damaged_board_hides_no_other():
    sound = built_in("dice") | {"name": "Good"}
    page = editor("dice", Memory({"board:dice:Bad": "[", "board:dice:Good": json.dumps(sound)}))
    assert saved_boards(page.app.store, "dice") == {"Good": sound}


@pytest.mark.parametrize("name", games_with("editor"))
def test_an_imported_board_opens_in_its_game_and_exports_the_same(name):
    board = altered_board(name, random.Random(1))
    page = editor("base")
    page.app.dispatch("import", json.dumps(board, indent=1).replace("\n", "\r\n").encode("utf-16"))
    again, original = (Game.new(name, NAMES, 1, board=each) for each in (exported(page), board))
    assert again.view(0) == original.view(0)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"{", "ends too early"),
        (b"[]", "must be an object"),
        (b'{"game": []}', "board.game"),
        (json.dumps(built_in("new-ways") | {"start": ["z9"]}).encode(), "'z9'"),
    ],
)
def test_a_refused_import_leaves_the_work_as_it_was(data, cause):
    page = editor("dice")
    tap(page, "r1")
    work, stored = draft(page), dict(page.memory)
    page.app.dispatch("import", data)
    assert cause in page.app.message.text
    assert (draft(page), dict(page.memory)) == (work, stored)


@pytest.mark.parametrize("typed", ["2.5", "5000"])
def test_a_refused_value_stays_in_its_field_and_nothing_is_saved_without_it(typed):
    page = editor("base")
    type_values(page, rows_0=typed)
    for control in ("save-board", "export-board", "play-board"):
        page.click(id=control)
        assert typed in page.app.message.text
    assert page.find(id="rows-0", value=typed)
    assert (page.host.downloads, saved_boards(page.app.store, "base")) == ([], {})
    type_values(page, rows_0=2)
    assert exported(page)["rows"][0] == 2


def test_play_on_this_board_starts_a_game_that_a_reload_keeps():
    page = editor("dice")
    tap(page, "r1")
    page.click(id="play-board")
    assert game_of(page.reloaded()).record()["board"]["paths"]["r"].startswith("cc")


def test_a_new_name_renames_a_saved_board_unless_both_are_wanted():
    page = editor("dice")
    for name in ("Old", "New"):
        page.app.dispatch("name", name)
        page.click(id="save-board")
    assert list(saved_boards(page.app.store, "dice")) == ["New"]
    page.click(id="toast-act")
    assert list(saved_boards(page.app.store, "dice")) == ["New", "Old"]


def test_a_board_that_storage_refuses_is_not_called_saved():
    page = editor("dice")
    page.memory.failure = "full"
    page.click(id="save-board")
    assert "could not keep" in page.app.message.text


@pytest.mark.parametrize("change", ["rename", "delete"])
def test_the_start_screen_follows_an_own_board_that_is_renamed_or_deleted(change):
    page = FakePage("/editor")
    page.app.dispatch("name", "Ours"), page.click(data_action="play")
    page.open("/editor")
    if change == "rename":
        page.app.dispatch("name", "Theirs"), page.click(data_action="save")
    else:
        page.click(data_action="delete")
    page.open("")
    assert "Ours" not in page.text
    page.click(id="start")
    board = page.app.screen.table.active.game.record()["board"]
    assert board["name"] == "Theirs" if change == "rename" else board == "base-box"
