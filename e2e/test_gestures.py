"""One gesture is one decision, on any pointer and any keyboard."""

import time

import pytest
from playwright.sync_api import expect

from e2e.driver import current_game, moves_shown, show
from e2e.harness import visit
from keltis_core import Game, to_link
from tests.playing import record

# What a double tap meets is up to the layout, so the tests put the next control there themselves.
COVER_ALL = """selector => document.head.append(Object.assign(document.createElement("style"), { textContent:
    `${selector} { position: fixed !important; inset: 0 !important; z-index: 50; width: 100vw !important;
         height: 100vh !important; max-width: none !important; max-height: none !important }
     :has(${selector}) { contain: none !important; container: none !important;
         transform: none !important }` }))"""


def tiles(**table):
    return Game.from_record(record("tiles", table=table or None))


@pytest.fixture
def stopped_clock():
    """A busy machine may take any time between two taps, so the page's timers wait for the test."""
    return lambda page: (page.clock.install(), page.clock.pause_at(time.time() + 3600))


def test_the_second_tap_is_ignored_on_what_has_just_appeared_but_not_elsewhere_or_later(phone, stopped_clock):
    visit(phone, f"#{to_link(tiles())}")
    phone.evaluate(COVER_ALL, "[data-move=flip], [data-move=leave]")
    stopped_clock(phone)
    for _ in range(2):
        phone.touchscreen.tap(100, 300)
        phone.clock.run_for(120)
    assert moves_shown(phone) == 1
    phone.touchscreen.tap(250, 500)
    expect(phone.locator("html")).to_have_attribute("data-moves", "2")
    phone.clock.run_for(400)
    phone.touchscreen.tap(250, 500)
    expect(phone.locator("html")).to_have_attribute("data-moves", "3")


def test_a_double_click_opens_a_dialog_and_does_not_close_it_but_steps_twice_through_a_replay(running):
    desktop = running("desktop")
    game = tiles()
    for move in ("flip", "keep", "flip", "keep"):
        game.play(move)
    show(desktop, game)
    desktop.dblclick("#menu")
    desktop.click(".menu [data-action=show]")
    desktop.dblclick("#step-back")
    assert moves_shown(desktop) == 2


def press_at(page, key, seconds, **more):
    """A real key press with its own time stamp, and with what a layout types apart from the key's place."""
    keyboard = page.context.new_cdp_session(page)
    for kind in ("keyDown", "keyUp"):
        keyboard.send("Input.dispatchKeyEvent", {"type": kind, "key": key, "timestamp": seconds, **more})


def test_the_second_enter_is_ignored_and_the_third_is_not(desktop):
    visit(desktop, f"#{to_link(tiles())}")
    desktop.focus("[data-move=flip]")
    now = time.time()
    for delay, moves in ((0, 1), (0.12, 1), (0.4, 2)):
        press_at(desktop, "Enter", now + delay, code="Enter", text="\r", windowsVirtualKeyCode=13)
        assert moves_shown(desktop) == moves


def test_shortcuts_work_on_azerty_and_cyrillic_layouts(running):
    desktop = running("desktop")
    game = Game.from_record(record("base", table={"bots": [None, "easy"]}))
    show(desktop, game)
    press_at(desktop, "é", time.time(), code="Digit2")
    press_at(desktop, "в", time.time(), code="KeyD")
    assert current_game(desktop).record()["moves"] == [f"discard {game.view(0).hand[1]}"]


def test_tab_shows_a_tooltip_and_a_click_leaves_none_over_the_next_step(running):
    desktop = running("desktop")
    game = Game.from_record(record("base", table={"bots": [None, "easy"]}))
    game.play(f"discard {game.view(0).hand[0]}")
    show(desktop, game)
    desktop.focus("[data-move='draw deck']")
    desktop.keyboard.press("Shift+Tab")
    desktop.keyboard.press("Tab")
    expect(desktop.locator("#tooltip")).to_contain_text("left in the deck")
    desktop.click("[data-move='draw deck']")
    current_game(desktop)
    desktop.wait_for_selector("#shield", state="hidden")
    desktop.evaluate("() => new Promise((done) => requestAnimationFrame(() => setTimeout(done, 150)))")
    assert desktop.is_hidden("#tooltip")


def test_a_chosen_file_that_has_gone_or_is_empty_is_reported_and_the_page_goes_on(desktop, tmp_path):
    visit(desktop, "#/games")
    (path := tmp_path / "game.json").write_text("{}")
    desktop.evaluate(
        "addEventListener('change', (event) => event.stopPropagation(), { capture: true, once: true })"
    )
    desktop.set_input_files("[type=file]", path)
    path.unlink()
    desktop.dispatch_event("[type=file]", "change")
    expect(desktop.locator("#toast")).to_contain_text("moved or deleted")
    path.write_text("")
    desktop.set_input_files("[type=file]", path)
    expect(desktop.locator("#toast")).to_contain_text("The file is empty")
