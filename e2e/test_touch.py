"""A touch means what the player meant, and the board stays where it is."""

import math
from random import Random

import pytest
from playwright.sync_api import expect

from e2e.driver import current_game, each_kind_of_move, make_move, moves_shown, show, sound_move
from e2e.hands import Hand, recorded
from keltis_core import Game, from_link
from keltis_core.boards import current
from keltis_core.rules import GAMES

LONG_NAMES = ["Maximiliane-Charlotte von Würzburg", "Bo", "Hans-Jürgen Großmann", "Al"]
BEFORE_A_DRAW = "klt1-000k0Ezp6maIoxjZcytplzVO6mqsGPFPm89c2tDppFxChRs2ZC1LYtm8"
BOT = {"table": {"bots": [None, "easy"]}}
BOARD_BOX = """() => {
  const { y, height } = board.getBoundingClientRect();
  const pans = [board.scrollWidth - board.clientWidth, board.scrollHeight - board.clientHeight];
  return `${y} ${height} pans ${pans.join(" ")}`;
}"""

# Each piece with what a tap on it means, and the spots at which a finger can be on it.
PIECES = """() => [...document.querySelectorAll("[data-drag], [data-tap]")].map((piece) => {
  const { x, y, width, height } = piece.getBoundingClientRect(), { move, action, value } = piece.dataset;
  const shares = [0.1, 0.5, 0.9];
  const spots = shares.flatMap((across) => shares.map((down) => [x + across * width, y + down * height]));
  const isOn = ([x, y]) => [-2, 2].every((d) => piece.contains(document.elementFromPoint(x + d, y + d)));
  return [move ?? `${action} ${value}`, spots.filter(isOn)];
}).filter(([, spots]) => spots.length)"""


@pytest.mark.parametrize("name", GAMES)
def test_a_release_on_or_near_a_piece_is_a_tap(running, name):
    page, chance, tried = running("phone"), Random(name), 0
    hand = Hand(page, "touch")
    for position, _move in each_kind_of_move(name):
        show(page, position)
        current_game(page)
        pieces = page.evaluate(PIECES)
        with recorded(page) as used:
            for meaning, spots in pieces[:1] + chance.sample(pieces, min(3, len(pieces))):
                angle, distance = chance.randrange(8) * math.pi / 4, chance.choice([8, 12, 17, 19])
                hand.slide(*chance.choice(spots), distance * math.cos(angle), distance * math.sin(angle))
                assert used() == [meaning], (angle, distance)
                page.keyboard.press("Escape")
                tried += 1
    assert tried >= 8


def test_a_right_click_or_the_way_back_home_cancels_a_drag(running):
    page, game = running("desktop"), Game.from_record(Game.new("base", ["", ""], 3).record() | BOT)
    show(page, game)
    card = game.view(0).hand[0]
    for cancel in (lambda: page.mouse.down(button="right") or page.mouse.up(button="right"), None):
        page.hover(f"[data-pick={card}]")
        page.mouse.down()
        page.hover(f"#pile-{card[0]}", force=True)
        expect(page.locator("[data-over]")).to_have_count(1)
        cancel() if cancel else page.hover(f"[data-pick={card}]", force=True)
        page.mouse.up()
        expect(page.locator(".carried, .hand [aria-pressed=true]")).to_have_count(0)
        assert moves_shown(page) == 0


@pytest.mark.parametrize("screen", ["phone", "desktop"])
def test_no_repeated_tap_or_key_lifts_the_curtain(running, screen):
    page, game = running(screen), from_link(BEFORE_A_DRAW)
    show(page, game)
    current_game(page)
    hand = Hand(page, "touch" if screen == "phone" else "mouse")
    if screen == "phone":
        hand.tap_picture("#pile-r .card")
    else:
        hand.make(game, "draw r")
    page.wait_for_selector("#card-r4-0")
    page.wait_for_selector("#shield", state="hidden")
    hand.tap_picture("#hand")
    expect(page.locator("#card-r4-0")).to_be_visible()
    box = page.locator("#pass-on").bounding_box()
    page.dispatch_event("#pass-on", "click")
    for across in (0.02, 0.5, 0.98):
        for down in (0.02, 0.98):
            page.mouse.click(box["x"] + box["width"] * across, box["y"] + box["height"] * down)
    expect(page.locator("#curtain")).to_be_visible()
    expect(page.locator("#curtain")).not_to_be_focused()


@pytest.mark.parametrize("name", GAMES)
def test_the_boards_box_is_the_same_whatever_the_words_say_and_it_shows_the_whole_board(running, name):
    page, boxes = running("phone"), set()
    show(page, Game.new(name, LONG_NAMES, 1, board=current(name)))

    def press(selector):
        page.dispatch_event(selector, "click")
        boxes.add(page.evaluate(BOARD_BOX))

    for _ in range(10):
        make_move(page, sound_move(current_game(page, press)), press)
    assert len(boxes) == 1 and boxes.pop().endswith("pans 0 0")
