"""The start screen: what is in sight on a phone, and what Play says before Python is up."""

from datetime import date

import pytest
from playwright.sync_api import expect

from app.platform import i18n
from app.play.library.rating import PlayerRating
from app.play.library.streaks import Days
from app.play.online.lines import TableLine
from app.play.start.setup import DEFAULTS
from app.screens.home.render import Extras, render
from app.screens.home.waiting import Waiting
from e2e.driver import current_game, unfold
from e2e.harness import visit, wait_until_ready
from keltis_tools.catalogues import LOCALES
from keltis_tools.site.prerender import catalogues
from tests.page.test_ladder import result

# What lies below the screen's edge, or has words that are cut off.
OUT_OF_SIGHT = """() =>
    [...document.querySelectorAll(".hero p, .game-card, .go .button, #unfold, #waiting :is(.button, small)")]
    .filter((e) => e.getBoundingClientRect().bottom > innerHeight || e.scrollWidth > e.clientWidth)
    .map((e) => e.textContent)"""


@pytest.fixture
def english_afterwards():
    yield
    i18n.use("en")


def test_all_that_waits_is_in_sight_on_a_phone_in_each_language(phone, english_afterwards):
    friend = TableLine("x", "mine", "mine", False, False, 0, 0, 0, "new-ways", ["", "Ben"], [0, 1], [1])
    today = date.today().toordinal()
    days = Days(runs=[[today - 11, today]])
    waiting = Waiting([friend], resume=result(to_move=0), is_new=True, days=days, due={"tiles": 12})
    visit(phone)
    for language in i18n.LANGUAGES:
        i18n.use(language, catalogues(LOCALES.parent).get(f"locales/{language}.mo"))
        home = render(DEFAULTS | {"practice": "on"}, Extras(waiting, rating=PlayerRating("base", 1234)))
        phone.evaluate("home => keltis.patch('app', home)", home)
        expect(phone.locator("#waiting .button")).to_have_count(5)
        assert phone.evaluate(OUT_OF_SIGHT) == []


def test_an_early_tap_plays_whom_the_button_names(phone):
    visit(phone).check("#game-dice")
    unfold(phone)
    phone.check("#practice")
    expect(phone.locator("#hints")).to_be_visible()  # drawing the page anew does not fold it
    phone.click("#opponents")
    phone.click("#rung-steady")
    phone.goto("about:blank")
    held = []
    phone.route("**/*.wasm", lambda route: held.append(route))
    with phone.expect_request("**/*.wasm"):
        phone.goto("./", wait_until="commit")
    expect(phone.locator("#start")).to_have_text("Play against Bram (computer)", use_inner_text=True)
    expect(phone.locator("#unfold")).to_contain_text("Practice")
    phone.click("#start")
    expect(phone.locator("html")).to_have_attribute("data-state", "loading")
    phone.unroute("**/*.wasm")
    assert current_game(wait_until_ready(phone)).players == ["", "Bram"]
