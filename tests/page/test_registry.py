"""Each game has one package in the page, and the registries agree."""

from app import games
from app.games.kit.canvas import Canvas
from app.games.kit.drawing import Drawing
from keltis_core.boards import current_names
from keltis_core.record import parse_board
from keltis_core.rules import GAMES
from tests.playing import every_game


def test_the_page_has_the_engines_games_in_their_order():
    assert list(games.ENTRIES) == list(GAMES)


@every_game
def test_a_games_package_has_every_part(name):
    assert list(games.ENTRIES[name].boards) == current_names(name)
    assert isinstance(games.drawing_of(name), Drawing)
    assert issubclass(games.canvas_of(name), Canvas)
    assert games.rules_of(name, parse_board(name, name)).turn
    assert games.tutorial_of(name).steps
