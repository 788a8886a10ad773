"""The board editor in a browser."""

import json

import pytest
from playwright.sync_api import expect

from e2e.driver import current_game, finish
from e2e.harness import axe_violations, go, reload, visit


def test_a_game_on_a_board_edited_on_a_phone(phone):
    visit(phone, "#/editor")
    phone.tap("#tab-new-ways")
    for field in ("f2", "e3"):
        phone.tap(f"#field-{field}")
    expect(phone.locator("#verdict")).to_contain_text("Space e3 cannot be reached")
    reload(phone)
    for field in ("c2", "e3"):
        phone.tap(f"#field-{field}")
    phone.tap("[data-value='colour *']")
    phone.tap("#field-a1")
    phone.fill("#rows-8", "15")
    phone.fill("#board-name", "<b>Our box</b>")
    phone.tap("#play-board")

    board = current_game(phone).record()["board"]
    assert (board["name"], board["rows"][8], board["fields"]["a1"]["colour"]) == ("<b>Our box</b>", 15, "*")
    assert (board["fields"]["c2"]["next"], board["fields"]["f2"]["next"]) == (["c3", "e3"], ["g3"])
    assert finish(phone).record()["board"] == board


def test_editing_by_keyboard_then_export_and_import(running, tmp_path):
    desktop = running("desktop")
    go(desktop, "/editor")
    desktop.press("#tab-dice", "Enter")
    desktop.press("[data-action=brush][data-value=k]", "Space")
    desktop.press("#board", "Tab")
    for key in ("ArrowRight", "ArrowUp", "ArrowUp", "ArrowDown", "Enter"):
        desktop.keyboard.press(key)
    expect(desktop.locator(":focus")).to_have_accessible_name("yellow 2: leprechaun")
    desktop.fill("#stones-0", "-12")
    desktop.keyboard.press("Tab")
    expect(desktop.locator("#stones-1")).to_be_focused()

    with desktop.expect_download() as download:
        desktop.press("#export-board", "Enter")
    board = json.loads(download.value.path().read_bytes())
    assert (board["paths"]["y"], board["stones"][0]) == (".kk.c..s.", -12)

    desktop.select_option("#origin", "dice-branches")
    expect(desktop.locator("#stones-0")).to_have_value("-10")
    (tmp_path / "board.json").write_text(json.dumps(board), encoding="utf-16")
    desktop.set_input_files("[type=file]", tmp_path / "board.json")
    expect(desktop.locator("#stones-0")).to_have_value("-12")


@pytest.mark.parametrize(("screen", "theme"), [("phone", "light"), ("desktop", "dark")])
def test_every_board_is_accessible_and_fits_the_width(new_profile, screen, theme):
    page = visit(new_profile(screen, color_scheme=theme), "#/editor")
    for game in ("base", "new-ways", "tiles", "dice"):
        page.click(f"#tab-{game}")
        page.click("[data-action=tap] >> nth=8")
        assert axe_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == page.viewport_size["width"]
