"""Write your own bot: the manual's example and its table of fields, and what a faulty bot is told."""

import re
from operator import attrgetter
from pathlib import Path

import pytest

from keltis_core import Game, from_link
from keltis_core.rules import GAMES
from keltis_tools.cli import main
from tests.playing import every_game, refused

MANUAL = (Path(__file__).parents[2] / "docs/api.md").read_text(encoding="utf-8")


@pytest.fixture
def arena(tmp_path, monkeypatch, capsys):
    """Run the command with this code as mybot.py. Returns its status and what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(code, *arguments):
        (tmp_path / "mybot.py").write_text(code, encoding="utf-8")
        return main(["arena", *arguments]), "".join(capsys.readouterr())

    return run


def test_the_manuals_bot_beats_random_play_and_is_shown_its_worst_losses(arena):
    [code] = re.findall(r"```python\n(# mybot.py.*?)```", MANUAL, re.DOTALL)
    assert len(code.splitlines()) <= 15
    _, report = arena(code, "base", "mybot.py:choose", "random", "--games", "10", "--jobs", "1")
    assert float(re.search(r"win share (\S+)%", report)[1]) >= 90

    status, report = arena(code, "base", "mybot.py:choose", "medium", "--games", "8", "--jobs", "2")
    losses = re.findall(r"by (\d+), in seat (\d): (\S+)", report)
    margins = [int(margin) for margin, _, _ in losses]
    assert status == 0 and len(losses) == 3 and margins == sorted(margins, reverse=True)
    for margin, seat, link in losses:
        game = from_link(link)
        assert game.is_over and game.players[int(seat)] == "mybot.py:choose"
        assert max(game.scores()) - game.scores()[int(seat)] == int(margin)


def test_the_manuals_searching_bot_beats_random_play(arena):
    [code] = re.findall(r"```python\n(# montecarlo.py.*?)```", MANUAL, re.DOTALL)
    assert len(code.splitlines()) <= 20
    status, report = arena(code, "tiles", "mybot.py:choose", "random", "--games", "2", "--jobs", "1")
    assert status == 0 and "win share 100.0%" in report


@every_game
def test_a_view_has_every_field_that_the_manual_names(name):
    rows = re.findall(r"^\| (`view\..*?) \| (.*?) \|", MANUAL, re.MULTILINE)
    assert {game for _, games in rows for game in games.split(", ")} == {"all", *GAMES}
    view = Game.new(name, ["Ann", "Bo"], seed=1).view(0)
    for members, games in rows:
        if {"all", name} & set(games.split(", ")):
            attrgetter(*re.findall(r"`view\.([\w.]+)", members))(view)


def test_scores_after_a_move_are_those_of_the_game_and_an_illegal_move_is_refused():
    game = Game.new("base", ["Ann", "Bo"], seed=7)
    game.play("play r3")
    view = game.view(0)
    game.play("enter large")
    assert view.scores_after("enter large") == game.scores() != view.tableau.scores()
    with refused("not_now", "enter small"):
        view.scores_after("draw deck")
    with refused("not_text", "move"):
        view.scores_after(None)


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ("1 / 0", 'mybot.py", line 4, in choose'),
        ("exit()", "SystemExit"),
        ("'take g11'", "returned 'take g11', which is not legal"),
        ("None", "returned null, not one of view.legal_moves()"),
    ],
)
def test_a_faulty_bot_is_reported_with_the_position(arena, fault, words, jobs):
    code = f"""from sys import exit
def choose(view):
    if view.tableau.moves_played > 9:
        return {fault}
    return view.legal_moves()[0]"""
    status, report = arena(code, "tiles", "easy", "mybot.py:choose", "--games", "4", "--jobs", jobs)
    assert status == 1 and words in report and "own_bots.py" not in report
    game = from_link(report.rpartition("The position: ")[2])
    assert game.players[game.to_move] == "mybot.py:choose"
    assert f"at move {len(game.history) + 1}," in report and len(game.history) > 9


@pytest.mark.parametrize(
    ("code", "bot", "words"),
    [
        ("", "other.py:choose", "There is no file"),
        ("choose = 3", "mybot.py:choose", "no function named choose"),
        ("def choose(", "mybot.py:choose", "SyntaxError"),
        ("import os\nchoose = lambda view: os._exit(3)", "mybot.py:choose", "worker process crashed"),
    ],
)
def test_a_bot_that_cannot_run_is_named(arena, code, bot, words):
    status, report = arena(code, "tiles", bot, "--jobs", "2")
    assert status == 1 and words in report


def test_a_bot_that_rolls_its_own_dice_and_scribbles_on_its_view_repeats_sound_games(arena):
    code = "import random\ndef choose(view):\n    view.tableau.tiles.clear()\n"
    code += "    return random.choice(view.legal_moves())"
    reports = [arena(code, "base", "mybot.py:choose", "--games", "4", "--jobs", jobs)[1] for jobs in "12"]
    first, second = (re.findall(r"http\S+", report) for report in reports)
    assert first == second and all(from_link(link).is_over for link in first) and first
