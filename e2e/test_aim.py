"""A touch means what is drawn under it, also if the finger slides."""

import math
from itertools import cycle

import pytest

from e2e.driver import current_game, each_kind_of_move, picks_for, show
from e2e.hands import Hand, recorded
from keltis_core import from_link
from keltis_core.rules import GAMES

# The white figure on F1 can move on, and two others can move onto its space.
ON_A_LIT_SPACE = (
    "klt1-001V0FAVOOefBosEcDzmGCPJIukAAA1JjCrojhxnsUJyy7jcIfdjAIj3M6"
    "O3Hx8aymowCMDM6MLUaubGeVvhKBLyf20fUqBmy3gIZ7S"
)
# What a touch on each picture meets, where that is another control than the picture's own. A figure of the
# viewer may hide another of them, and nothing else may come between.
ASTRAY = """() => {
  const met = (picture, across, down) => {
    const { x, y, width, height } = picture.getBoundingClientRect();
    return document.elementFromPoint(x + width * across, y + height * down);
  };
  const controlOf = (element) => {
    const control = element?.closest("[data-move], [data-action], label");
    return control?.control ?? control ?? null;
  };
  const faults = [];
  for (const figure of document.querySelectorAll("[id^=figure-0-] .figure")) {
    for (const [across, down] of [[0.5, 0.25], [0.5, 0.55], [0.35, 0.8], [0.65, 0.8]]) {
      const hit = met(figure, across, down), isOwnFigure = hit?.closest("[id^=figure-0-] .figure");
      if (!isOwnFigure && controlOf(hit) !== controlOf(figure)) {
        faults.push(`${figure.closest(".stand").id} at ${across} ${down}: ${controlOf(hit)?.id}`);
      }
    }
  }
  for (const picture of document.querySelectorAll("button > .badge, button.light[id^=to-field], .grip[id]")) {
    const hit = controlOf(met(picture, 0.5, 0.5)), own = controlOf(picture);
    const isUnderFigure = picture.matches(".badge") && met(picture, 0.5, 0.5)?.closest(".stand");
    if (own.checkVisibility({ visibilityProperty: true }) && hit !== own && !isUnderFigure) {
      faults.push(`${picture.className} of ${own.id}: ${hit?.id}`);
    }
  }
  return faults;
}"""
# The middle of each button that is no piece, with what a tap on it means.
BUTTONS = """() => [...document.querySelectorAll(".top-bar .round:enabled, .bar button, button.light")]
  .filter((button) => !button.matches("[data-drag]")).map((button) => {
    const { x, y, width, height } = button.getBoundingClientRect(), { move, action, value } = button.dataset;
    return [move ?? `${action} ${value}`, x + width / 2, y + height / 2];
  })"""


def astray(page):
    page.wait_for_selector("#shield", state="hidden")
    return page.evaluate(ASTRAY)


def test_a_tap_on_my_figure_on_a_lit_space_picks_that_figure(running):
    page, game = running("phone"), from_link(ON_A_LIT_SPACE)
    show(page, game)
    current_game(page)
    assert astray(page) == []
    hand = Hand(page, "touch")
    hand.tap_picture("#figure-0-small-f1-0 .figure")
    page.wait_for_selector("[data-pick='small f1'][aria-pressed=true]")
    assert current_game(page).history == game.history
    hand.tap_picture("#figure-0-small-start-1 .figure")
    page.wait_for_selector("[data-pick='small start'][aria-pressed=true]")


@pytest.mark.parametrize("name", GAMES)
def test_every_figure_badge_and_lit_space_takes_the_touches_on_its_picture(running, name):
    page, faults = running("phone"), []
    for position, move in each_kind_of_move(name):
        show(page, position)
        current_game(page)
        faults += astray(page)
        for pick in picks_for(move):
            page.dispatch_event(pick, "click")
            faults += astray(page)
    assert not faults, "\n".join(faults)


def test_a_finger_that_slides_up_to_20_px_taps_any_button_once_and_one_that_slides_further_none(running):
    page = running("phone")
    show(page, from_link(ON_A_LIT_SPACE))
    current_game(page)
    page.wait_for_selector("#shield", state="hidden")
    hand, buttons = Hand(page, "touch"), page.evaluate(BUTTONS)
    assert len(buttons) >= 6
    slides = cycle([(16, 90), (18, 45), (19.5, 135), (10, 90), (17, 100)])
    with recorded(page) as used:
        for (meaning, x, y), (distance, degrees) in zip(buttons, slides, strict=False):
            angle = math.radians(degrees)
            hand.slide(x, y, distance * math.cos(angle), distance * math.sin(angle))
            assert used() == [meaning], (distance, degrees)
            hand.slide(x, y, 0, 30)
            assert used() == []
