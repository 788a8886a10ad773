"""axe-core on the start screen, the tables and their dialogs; all games by keyboard alone."""

import pytest
from playwright.sync_api import expect

from e2e.driver import current_game, each_kind_of_move, enter, finish, make_move, play, show
from e2e.harness import axe_violations, go, visit
from e2e.test_library import EXPORT
from keltis_core import Game
from keltis_core.rules import GAMES
from tests.playing import finished

FOCUS_IS_LOST = "document.activeElement === document.body"


def late(name, **table):
    """A four-player game near its end, with seat 0 to choose."""
    whole = Game.from_record(finished(name, 4) | {"table": table})
    moves = [n for n, played in enumerate(whole.history) if played.seat == 0 and not played.forced]
    return whole.cut(moves[len(moves) * 3 // 4])


@pytest.mark.parametrize(("screen", "theme"), [("phone", "light"), ("desktop", "dark")])
def test_axe_finds_nothing(new_profile, screen, theme):
    page = visit(new_profile(screen, color_scheme=theme))
    found = {}

    def check(name, *clicks):
        for selector in clicks:
            page.click(selector)
        found[name] = axe_violations(page)
        page.keyboard.press("Escape")

    check("start")
    check("options", "#unfold")
    check("opponents", "#opponents")
    check("settings", "#menu", "#open-settings")
    check("open a link", "#menu", "#open-link-button", "[data-action=open_pasted]")
    for name in GAMES:
        show(page, late(name, bots=[None, "easy", "easy", "easy"]))
        check(name, *["[data-pick] >> nth=0"][: page.locator("[data-pick]").count()])
    show(page, late("base"))
    check("curtain")
    check("unseen", "#curtain", "#eye")
    check("menu", "#menu")
    for dialog in ("share", "text"):
        check(dialog, "#menu", f".menu [data-value={dialog}]")
    check("log", "#menu", ".menu [data-action=log]", ".log button >> nth=0")
    check("replay", "#menu", ".menu [data-action=show]")
    check("take over", "#take-over")
    show(page, late("tiles", kind="remote"))
    check("seat")
    show(page, Game.from_record(finished("new-ways", 4)))
    check("final")
    assert {name: lines for name, lines in found.items() if lines} == {}


def by_keyboard(page):
    """Use a control's shortcut if it has one; else Tab to it and press Enter."""

    def press(selector):
        control = page.locator(selector)
        if key := control.get_attribute("aria-keyshortcuts"):
            page.keyboard.press(key)
        else:
            tab_to(page, control)
            enter(page)
        assert not page.evaluate(FOCUS_IS_LOST)

    return press


def tab_to(page, control):
    for _ in range(80):
        # 0: it has the focus; 2: the focus is before it
        place = control.evaluate("(target) => target.compareDocumentPosition(document.activeElement)")
        if not place:
            return
        page.keyboard.press("Tab" if place & 2 else "Shift+Tab")
    raise AssertionError(f"Tab never reaches {control}")


def test_each_game_is_started_played_and_ended_by_keyboard_alone(running):
    page = running("desktop")
    press = by_keyboard(page)
    for number, name in enumerate(GAMES):
        go(page, "")
        tab_to(page, page.locator("[name=game]:checked"))
        if number:
            page.keyboard.press("ArrowRight")
        press("#start")
        assert current_game(page).name == name
        play(page, 3, press=press)
        finish(page, press=press)
        expect(page.locator("#verdict")).to_be_focused()
        expect(page.locator("#announcer")).to_contain_text("ended the game")
        for position, move in each_kind_of_move(name):
            show(page, position)
            current_game(page, press)
            make_move(page, move, press)
            assert current_game(page, press).history[len(position.history)].move == move


def test_a_dialog_keeps_the_focus_and_gives_it_back(running):
    desktop = running("desktop")
    show(desktop, late("dice"))
    desktop.focus("#menu")
    desktop.keyboard.press("Enter")
    expect(desktop.locator("#dialog-title")).to_be_focused()
    desktop.keyboard.press("k")  # no shortcut reaches the table behind it
    desktop.keyboard.press("Escape")
    expect(desktop.locator("#menu")).to_be_focused()
    assert current_game(desktop).history == late("dice").history
    desktop.keyboard.press("t")
    expect(desktop.locator("#announcer")).to_contain_text("if the game ended now")


def test_at_200_percent_zoom_in_forced_colours(new_profile):
    page = visit(new_profile("desktop", viewport={"width": 640, "height": 400}, forced_colors="active"))
    show(page, game := late("new-ways", bots=[None, "easy", "easy", "easy"]))
    assert page.evaluate("document.documentElement.scrollWidth") <= 640
    assert len(play(page, 6).history) > len(game.history)


def test_the_library_and_the_editor_can_be_read_in_forced_colours(new_profile):
    page = visit(new_profile("desktop", forced_colors="active", color_scheme="dark"), "#/games")
    page.set_input_files("[type=file]", EXPORT)
    for address, content in (("games", ".saved-state.mine"), ("stats", ".career"), ("editor", ".canvas")):
        page.goto(f"./#/{address}")
        page.wait_for_selector(content)
        assert axe_violations(page) == []
