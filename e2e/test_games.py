"""One whole game of each kind, clicked through the page. Other tests skip to the end with `finish`."""

import pytest
from playwright.sync_api import expect

from e2e.driver import current_game, finish, make_move, moves_shown, play, play_to_end, sound_move, start_game
from e2e.harness import quick_press, reload, visit
from keltis_core import Game, to_link

FITS = """() => [...document.querySelectorAll('html, .cloth, #board')].every(
    (box) => box.scrollHeight <= box.clientHeight + 1 && box.scrollWidth <= box.clientWidth + 1)"""


def test_one_tap_starts_a_game_against_a_bot(running):
    phone = running("phone")
    phone.tap("#start")
    play(phone, 9, press=phone.tap)
    game = play_to_end(phone, press=quick_press(phone))
    phone.tap("#rematch")
    assert current_game(phone).players == game.players[::-1]


def test_three_people_at_one_screen(running):
    page = running("desktop")
    start_game(page, seats=["person"] * 3, names=["<b>Zoë</b>", "Bo", "Cy"])
    expect(page.locator("#player-0 .name")).to_have_text("<b>Zoë</b>")
    play(page, 5)
    reload(page)
    expect(page.locator("[data-pick]")).to_have_attribute("data-pick", "curtain")
    assert page.locator("#hand .card:not(.back)").count() == 0
    game = finish(page)
    page.click("#rematch")
    assert current_game(page).players == game.players[1:] + game.players[:1]


@pytest.mark.parametrize(
    ("name", "board"), [("new-ways", None), ("tiles", None), ("dice", "dice-branches"), ("card-game", None)]
)
def test_four_players_fit_a_phone_from_start_to_finish(running, name, board):
    phone = running("phone")

    def choose(game):
        assert phone.evaluate(FITS)
        return sound_move(game)

    start_game(phone, name, seats=["person", "easy", "medium", "medium"], board=board)
    play_to_end(phone, choose=choose, press=quick_press(phone))


def test_with_motion_figures_walk_cards_travel_and_the_bot_takes_its_time(new_profile):
    game = Game.new("base", ["Ann", "Bot"], 7)
    link = to_link(Game.from_record(game.record() | {"table": {"bots": [None, "medium"]}}))
    page = visit(new_profile("desktop", reduced_motion="no-preference"), f"#{link}")
    page.evaluate("window.seen = []; addEventListener('animationstart', (e) => seen.push(e.animationName))")
    for move in (game.legal_moves()[0], "enter large", "draw deck"):
        make_move(page, move)
    page.wait_for_function("['walk', 'travel'].every((name) => seen.includes(name))")
    assert len(current_game(page).history) == moves_shown(page) > 3
    expect(page.locator("#log")).to_contain_text("moved the large figure")
    expect(page.locator("#effects > *")).to_have_count(0)


def test_a_tap_explains_a_field_and_a_score(running):
    phone = running("phone")
    start_game(phone)
    phone.tap("#field-g9")
    expect(phone.locator("#tooltip")).to_contain_text("is worth +10")
    phone.tap("#score-0")
    expect(phone.locator("#tooltip")).to_contain_text("Wishing stones −4")
