"""Each game has one package in the page, and the registries agree."""

from app import games
from app.games.kit.canvas import Canvas
from app.games.kit.drawing import Drawing
from keltis_core.boards import current_names
from keltis_core.record import parse_board
from keltis_core.rules import GAMES
from keltis_tools.puzzles import COACHED
from tests.playing import every_game


def test_the_page_has_the_engines_games_in_their_order():
    assert list(games.ENTRIES) == list(GAMES)


@every_game
def test_a_games_package_has_its_boards_and_a_drawing(name):
    assert list(games.ENTRIES[name].boards) == current_names(name)
    assert isinstance(games.drawing_of(name), Drawing)


IS_SOUND = {
    "rules": lambda name: games.rules_of(name, parse_board(name, name)).turn,
    "tutorial": lambda name: games.tutorial_of(name).steps,
    "editor": lambda name: issubclass(games.canvas_of(name), Canvas) and games.has_extra(name, "rules"),
    "coach": lambda name: name in COACHED,
    "strategy": lambda name: games.strategy_of(name) and games.has_extra(name, "coach"),
}


@every_game
def test_a_game_has_each_extra_that_it_claims(name):
    assert [extra for extra in games.ENTRIES[name].extras if not IS_SOUND[extra](name)] == []
