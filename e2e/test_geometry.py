"""No text or control is clipped, covered, overlapping or tiny: late in four-player games and on results."""

import pytest
from playwright.sync_api import expect

from app.games import tutorial_of
from e2e import driver, geometry
from e2e.driver import current_game, make_move, picks_for, sound_move
from e2e.harness import visit
from keltis_core import Game
from keltis_core.boards import current
from keltis_core.rules import GAMES

NAMES = ["Maximiliane-Charlotte", "Hans-Jürgen Großmann", "Friederike von Würzburg", "Bartholomäus"]
TABLE = {"bots": [None, "medium", "expert", "easy"]}
SERIES = {"boards": ["base", "new-ways", "tiles", "dice"], "scores": [[-12, 104, 38, 7]] * 3}
SIZES = [(360, 740), (667, 331), (740, 280), (820, 1180), (1280, 800)]
WITH_BARS = [(360, 640), (375, 553)]  # what a browser's bars leave of a phone


@pytest.fixture(scope="module")
def positions():
    """For each game: the last time that seat 0 had a choice in each phase of a turn, and the end."""
    found = []
    for name in GAMES:
        game, latest = Game.new(name, NAMES, seed=3, board=current(name)), {}
        while not game.is_over:
            if game.to_move == 0 and len(game.legal_moves()) > 1:
                latest[game.view(0).tableau.phase] = len(game.history)
            game.play(sound_move(game))
        game = Game.from_record(game.record() | {"table": TABLE})
        found += [*map(game.cut, latest.values()), game]
    in_series = Game.from_record(game.record() | {"table": TABLE | {"series": SERIES}})
    return [*found, in_series.cut(len(found[-2].history)), in_series]


@pytest.fixture
def phone_with_bars(running):
    page = running("phone")
    usual = page.viewport_size
    page.set_viewport_size({"width": 375, "height": 553})
    yield page
    page.set_viewport_size(usual)


def show(page, game):
    """With a card, a figure or dice picked, if there are any."""
    driver.show(page, game)
    current_game(page)
    moves = game.legal_moves()
    for pick in picks_for(max(moves[:4], key=len)) if moves else ():
        page.dispatch_event(pick, "click")
    return "result" if game.is_over else game.view(0).tableau.phase


def faults_at(page, sizes, scene, may_scroll=False):
    found = []
    for width, height in sorted(sizes, key=lambda size: size != tuple(page.viewport_size.values())):
        page.set_viewport_size({"width": width, "height": height})
        found += [f"{scene}, {width}×{height}: {fault}" for fault in geometry.faults(page, may_scroll)]
    return found


@pytest.mark.parametrize(
    ("locale", "sizes"),
    [("de", SIZES + WITH_BARS), ("nl", [SIZES[1], *WITH_BARS]), ("en-GB", [SIZES[1], WITH_BARS[0]])],
)
def test_every_table_and_result_fits_every_screen(new_profile, positions, locale, sizes):
    """German has the longest words. The other languages are tried where there is least room."""
    page, found = visit(new_profile("desktop", locale=locale)), []
    for game in positions:
        found += faults_at(page, sizes, f"{game.name} {show(page, game)}")
    assert not found, "\n".join(found)


def test_a_phone_says_what_each_rival_did(phone_with_bars, positions):
    starts = [game for game in positions if not game.is_over and game.history[-1].seat == 3]
    assert {game.name for game in starts} == set(GAMES)
    for game in starts:
        driver.show(phone_with_bars, game)
        for width, height in WITH_BARS:
            phone_with_bars.set_viewport_size({"width": width, "height": height})
            assert phone_with_bars.locator(".deeds:visible").count() == 3, (game.name, height)


def test_a_long_hint_is_read_whole_beside_the_dice_game_s_buttons(phone_with_bars):
    game = Game.new("dice", ["Ann", "Ben"], seed=1, board=current("dice"))
    driver.show(phone_with_bars, Game.from_record(game.record() | {"table": {"bots": [None, "easy"]}}))
    current_game(phone_with_bars)
    phone_with_bars.click("#hint")
    expect(phone_with_bars.locator(".advice")).to_contain_text("likelier")
    phone_with_bars.click("#toast button")  # it says that the game now has help
    assert faults_at(phone_with_bars, [(360, 640), (1280, 800)], "hint") == []


def test_a_series_result_keeps_the_last_games_points(phone_with_bars, positions):
    driver.show(phone_with_bars, positions[-1])
    expect(phone_with_bars.locator("#sum-0-0")).to_be_visible()
    expect(phone_with_bars.locator("td.running:visible")).to_have_count(4 * len(SERIES["boards"]))


def test_no_tile_is_a_speck_on_a_result(phone_with_bars, positions):
    driver.show(phone_with_bars, next(game for game in positions if game.is_over and game.name == "tiles"))
    tiles = phone_with_bars.locator(".tile:visible")
    assert min(tiles.evaluate_all("tiles => tiles.map((tile) => tile.offsetWidth)")) >= 20


def test_nothing_is_lost_with_a_larger_font(new_profile, positions):
    page, found = visit(new_profile("desktop", locale="de")), []
    for pixels, sizes in ((24, SIZES[:1]), (32, SIZES[::2])):
        geometry.set_font_size(page, pixels)
        expect(page.locator("html")).to_have_css("font-size", f"{pixels}px")
        for game in positions:
            scene = f"{game.name} {show(page, game)} at {pixels} px"
            found += faults_at(page, sizes, scene, may_scroll=True)
    assert not found, "\n".join(found)


def test_the_way_on_after_a_tutorial_is_on_the_screen(new_profile):
    page = visit(new_profile("desktop", locale="de"), "#/learn/tiles")
    steps = tutorial_of("tiles").steps
    while page.wait_for_selector(".lesson") and not page.query_selector("#final"):
        move = steps[int(page.get_attribute("html", "data-lesson"))].move
        make_move(page, move, lambda one: page.dispatch_event(one, "click")) if move else page.click("#next")
    assert faults_at(page, SIZES + WITH_BARS, "tutorial") == []


def test_the_check_finds_each_kind_of_fault(new_profile):
    page = new_profile("desktop")
    page.set_content("""<div id=screen><style>p, button { position: absolute; margin: 0 }</style>
        <p style="top: 0">one</p><p style="top: 2px">two</p><button style="top: 795px">low</button>
        <p style="top: 50px">under</p><p style="inset: 40px 0 700px; background: red; pointer-events: none">
        </p><p style="top: 200px; font-size: 7px">small</p></div>""")
    kinds = {fault.partition(":")[0] for fault in geometry.faults(page)}
    assert kinds == {"overlapping", "clipped", "covered", "tiny"}
