"""A game is named once, and every part of the project finds its own piece of it from there."""

from typing import get_args

from keltis_core import Game
from keltis_core.boards import BUILT_IN, built_in, built_in_names
from keltis_core.bots import Family, family
from keltis_core.coach.facts import Outcome
from keltis_core.coach.reasons import facts_of
from keltis_core.rules import GAMES
from keltis_core.rules.events import Ending, EventKind
from keltis_core.rules.tableau import ScoreKind
from keltis_tools.training import recipe_of
from tests.playing import TABLES, every_coached_game, every_game, finished


def test_every_built_in_board_belongs_to_the_game_that_it_names():
    owners = [(board, game) for game in GAMES for board in built_in_names(game)]
    assert sorted(owners) == [(board, built_in(board)["game"]) for board in BUILT_IN]
    assert all(built_in_names(game)[0] == game for game in GAMES)


@every_game
def test_every_game_has_its_bots_and_their_recipe(name):
    wanted = {member for member in vars(Family) if not member.startswith("_")}
    assert wanted and wanted <= set(dir(family(name)))
    assert recipe_of(name).game == name and recipe_of(name).weights.shipped()


@every_coached_game
def test_a_game_with_a_coach_has_its_facts(name):
    view = Game.from_record(finished(name) | {"moves": []}).view(0)
    assert list(facts_of(name)(Outcome(view, view.legal_moves()[:1])))


def test_the_kinds_of_events_and_score_lines_are_those_that_games_have():
    games = [Game.from_record(finished(*table)) for table in TABLES]
    tableaus = [game.view(0).tableau for game in games]
    events = {event.kind for game in games for played in game.history for event in played.events}
    assert events == set(get_args(EventKind))
    assert {line.kind for tableau in tableaus for line in tableau.score_lines(0)} == set(get_args(ScoreKind))
    assert {tableau.ending for tableau in tableaus} <= set(get_args(Ending))
