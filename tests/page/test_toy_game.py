"""A game needs only rules, a drawing and one bot. `tests/toy` follows "Adding a game" in docs/code.md."""

from importlib import import_module
from pathlib import Path

import pytest

from app import games
from keltis_core import bots, rules, to_link
from tests.fake_page import FakePage
from tests.page.tables import game_of, open_dialog, shared, started

TOY = Path(__file__).parents[1] / "toy"


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for package, folder in ((rules, "rules"), (bots, "bots"), (games, "games")):
        monkeypatch.setattr(package, "__path__", [*package.__path__, str(TOY / folder)])
    monkeypatch.setitem(
        rules.GAMES, "high-card", import_module("keltis_core.rules.high_card").HighCardTableau
    )
    monkeypatch.setitem(games.ENTRIES, "high-card", import_module("app.games.high_card").ENTRY)


@pytest.mark.parametrize("rival", ["person", "expert"])
def test_it_is_played_saved_shared_and_counted(rival):
    page = started(game="high-card", seat1=rival)
    while not (game := game_of(page)).is_over:
        page = page.reloaded()
        page.take_device()
        assert not page.find(id="hint") and not page.find(id="rules")
        page.click(data_move=game.legal_moves()[0])
    assert len(page.find(data_final_score=True)) == 2 and not page.find(id="analyse")
    open_dialog(page, "text")
    assert "0 cards are left" in page.text
    page.click(id="dialog-close")
    assert game_of(FakePage(shared(page).partition("#")[2])).scores() == game.scores()
    page.click(id="rematch")
    assert (game_of(page).name, game_of(page).is_over) == ("high-card", False)
    for address in ("/games", "/stats", ""):
        assert "High card" in FakePage(address, page.memory).text


def test_the_extras_that_it_lacks_are_not_offered():
    page = started(game="high-card")
    link = to_link(game_of(page))
    page.open("")
    page.click(id="menu")
    assert not any(page.find(id=name) for name in ("learn", "menu-learn", "read-rules", "puzzles"))
    page.click(id="dialog-close"), page.click(id="opponents"), page.click(id="rung-keen")
    assert "against Una" in page.text
    assert not FakePage("/editor").find(id="tab-high-card")
    for address in ("/learn/high-card", "/puzzles/high-card", f"/puzzle/{link}", f"/analysis/{link}"):
        assert "leads to no page" in FakePage(address).text


def test_it_has_a_game_of_the_day_without_a_coach():
    page = FakePage("/days/high-card")
    page.click(id="play-deal")
    while not (game := game_of(page)).is_over:
        page.click(data_move=game.legal_moves()[0])
    page.open("/days/high-card")
    assert page.find(id="own-result") and not page.find(id="watch")


def test_its_finished_game_is_replayed_at_the_table_as_it_has_no_analysis():
    page = started(game="high-card")
    while not (game := game_of(page)).is_over:
        page.click(data_move=game.legal_moves()[0])
    page.open(f"/replay/{game.record()['table']['id']}")
    assert page.find(id="step-next")
