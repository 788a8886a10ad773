"""The shipped puzzles, and the command that mines them."""

from collections import Counter
from random import Random

from keltis_core import Game, analyse
from keltis_core.bots import plays_as
from keltis_core.coach import puzzles
from keltis_core.coach.advice import advise
from keltis_core.notation import CARDS
from keltis_tools.cli import main
from keltis_tools.puzzles import GAP, Candidate, candidate, is_confirmed
from tests.playing import every_game, record

MINED_BY = 2  # the `BOTS_VERSION` that chose and graded the shipped puzzles


@every_game
def test_each_game_has_fifty_puzzles_with_a_clear_answer_and_their_grade(name):
    found = puzzles.shipped(name)
    assert len({puzzle.link for puzzle in found}) >= 50
    assert min(Counter(puzzle.grade for puzzle in found)[grade] for grade in puzzles.GRADES) >= 15
    games = [puzzle.position() for puzzle in found]
    assert {game.name for game in games} == {name}
    now = [candidate(game.view(game.to_move), set(puzzles.GRADES)) for game in games]
    if plays_as(name, MINED_BY):
        assert [each and each.grade for each in now] == [puzzle.grade for puzzle in found]
    else:  # their answers come from today's bots, to which only most of them are still clear
        assert sum(map(bool, now)) >= len(found) * 2 / 3


@every_game
def test_an_answer_is_judged_by_its_cost(name):
    game = puzzles.shipped(name)[-1].position()
    view = game.view(game.to_move)
    (best, top), *_, (worst, least) = analyse(view)
    right, wrong = (advise(view, move, settled=False) for move in (best, worst))
    assert right.is_good and not wrong.is_good
    assert wrong.cost == top - least >= GAP


def test_the_deeper_search_confirms_only_the_better_move():
    first = ["b0", "b1", "r10", "r0", "b2"]
    setup = {"stock": first + [tile for tile in CARDS if tile not in first]}
    view = Game.from_record(record("tiles", setup=setup, moves=["flip", "keep"] * 4 + ["flip"])).view(0)
    assert is_confirmed(view, Candidate(1, "keep", ["leave"]), Random(0))
    assert not is_confirmed(view, Candidate(1, "leave", ["keep"]), Random(0))


def test_the_command_keeps_a_puzzle_and_mines_the_other_grades(tmp_path, monkeypatch):
    kept = puzzles.shipped("dice")[0]
    monkeypatch.setattr(puzzles, "shipped", lambda game: [kept])
    assert main(["puzzles", "dice", "--count", "1", "--out", str(tmp_path)]) == 0
    lines = [line.split() for line in puzzles.file_of("dice", tmp_path).read_text().splitlines()]
    assert [grade for grade, _ in lines] == ["1", "2", "3"] and lines[0][1] == kept.link
    assert all(puzzles.Puzzle(1, link).position().legal_moves() for _, link in lines)
