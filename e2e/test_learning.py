"""Tutorials and rules in the browser, and the page's languages."""

import pytest
from playwright.sync_api import expect

from app.games import tutorial_of
from e2e.driver import current_game, enter, make_move
from e2e.harness import axe_violations, reload, visit, wait_until_ready

# By how many pixels the page and the board are too high; one may be rounding.
OVERFLOW = """() => Math.max(...[...document.querySelectorAll("html, .cloth, #board")]
    .map((box) => box.scrollHeight - box.clientHeight))"""


def shown_step(page):
    """Wait until the tutorial wants something, and return its step's number."""
    page.wait_for_selector(".lesson, #throw:focus")
    if not page.query_selector(".lesson"):
        enter(page)
        page.wait_for_selector(".lesson")
    return int(page.get_attribute("html", "data-lesson"))


@pytest.mark.parametrize(("game", "locale"), [("base", "de"), ("dice", "nl")])
def test_a_tutorial_by_keyboard_fits_a_phone_and_leads_to_a_real_game(new_profile, game, locale):
    page, steps = visit(new_profile(locale=locale), f"#/learn/{game}"), tutorial_of(game).steps

    def press(selector):
        """The focus is already where the lesson goes on."""
        expect(page.locator(selector)).to_be_focused()
        enter(page)

    page.focus("#next")
    while (step := steps[shown_step(page)]) is not steps[-1]:
        assert page.evaluate(OVERFLOW) <= 1, step.text
        if step is steps[1]:
            assert axe_violations(page) == []
        make_move(page, step.move, press) if step.move else press("#next")
    page.click("#read-rules")
    assert axe_violations(page) == []
    page.keyboard.press("Escape")
    page.click("#rematch")
    assert (current_game(page).name, current_game(page).history) == (game, ())


def test_the_browsers_language_is_followed_from_the_first_paint_and_the_switch_overrides_it(new_profile):
    page, held = new_profile(locale="de-AT"), []
    page.route("**/*.wasm", lambda route: held.append(route))
    with page.expect_request("**/*.wasm"):
        page.goto("./", wait_until="commit")
    expect(page.locator("#start")).to_have_text("Spielen gegen Hazel (Computer)", use_inner_text=True)
    expect(page.locator("html")).to_have_attribute("data-state", "loading")
    page.unroute("**/*.wasm")
    wait_until_ready(page).click("#start")
    expect(page.locator("#status")).to_contain_text("Du bist dran.")

    page.click("#menu")
    page.click(".menu [data-value=settings]")
    page.select_option("#setting-language", "nl")
    expect(page.locator("#dialog-title")).to_have_text("Instellingen")
    expect(page.locator("#status")).to_contain_text("Jouw beurt.")
    expect(reload(page).locator("#status")).to_contain_text("Jouw beurt.")
    expect(page.locator("html")).to_have_attribute("lang", "nl")
