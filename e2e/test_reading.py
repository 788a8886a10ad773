"""Long texts at a table: the list of moves, and the rules on paper."""

import re

from playwright.sync_api import expect

from e2e import driver
from e2e.harness import visit
from keltis_core import Game
from keltis_core.boards import current


def late_game():
    game = Game.new("base", ["Ann", "Ben"], seed=2, board=current("base"))
    return driver.near_end(game, turns=4, bots=[None, "easy"])


def test_the_list_of_moves_comes_back_to_the_present_when_i_move(running):
    page = running("desktop")
    driver.show(page, late_game())
    lines = page.locator("#log li")
    lines.last.scroll_into_view_if_needed()
    expect(lines.first).not_to_be_in_viewport()
    driver.play(page, moves=2)
    expect(lines.first).to_be_in_viewport()


def test_the_rules_are_printed_whole_and_without_the_table(desktop):
    page = visit(desktop)
    driver.show(page, late_game())
    page.click("#rules")
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A5"))) > 1
    page.emulate_media(media="print")
    assert page.locator(".dialog-body").evaluate("body => body.scrollHeight <= body.clientHeight")
    expect(page.locator("#table")).to_be_hidden()
