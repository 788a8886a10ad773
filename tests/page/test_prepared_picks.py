"""Picks that are worked out in advance, and what tells the page that a figure is still the same piece."""

import re

import pytest

from tests.fake_page import FakePage
from tests.page.tables import dealt, game_of, opened
from tests.playing import every_game, positions

BOT = [None, "medium"]


def tokens_of(page):
    return [control["data-value"] for control in page.find(data_action="pick")]


@every_game
def test_a_prepared_pick_is_what_the_pick_then_draws(name):
    compared = 0
    for game in positions(name, 2, False, seeds=[1], every=13):
        page = opened(game)
        page.take_device()
        for token in tokens_of(page)[:3]:
            foreseen = page.host.regions | page.app.changes_of_pick(token)
            page.app.dispatch("pick", token)
            assert page.host.regions == foreseen
            compared += 1
    assert compared


def test_preparing_a_pick_changes_nothing():
    page = opened(dealt(bots=BOT))
    before = page.host.html
    assert all(page.app.changes_of_pick(token) for token in tokens_of(page))
    page.app.refresh()
    assert page.host.html == before


def test_a_tutorial_prepares_no_pick_as_it_may_refuse_one():
    page = FakePage("/learn/base")
    while not tokens_of(page):
        page.click(id="next")
    assert page.app.changes_of_pick(tokens_of(page)[0]) == {}


@pytest.mark.parametrize("name", ["base", "new-ways", "dice"])
def test_a_figure_that_walks_names_the_id_that_it_had(name):
    page = opened(dealt(name))
    while not page.find(data_was=True):
        before, game = page.host.html, game_of(page)
        page.move(next(move for move in game.legal_moves() if not re.match("discard|reroll", move)))
    former = f'id="{page.find(data_was=True)[0]["data-was"]}"'
    assert former in before
    assert former not in page.host.html
