"""The shipped puzzles, and the command that mines them."""

from collections import Counter
from random import Random

import pytest

from keltis_core import Game, analyse
from keltis_core.boards import current
from keltis_core.coach import puzzles, whole_turn
from keltis_core.coach.advice import advise
from keltis_core.notation import CARDS
from keltis_tools.cli import main
from keltis_tools.puzzles import GAP, Candidate, candidate, is_confirmed, turn_grade
from tests.playing import every_coached_game, record


def of_one_move(name):
    return [puzzle for puzzle in puzzles.shipped(name) if not puzzle.is_whole_turn]


def view_of(puzzle):
    game = puzzle.position()
    return game.view(game.to_move)


@every_coached_game
def test_each_game_has_fifty_puzzles_with_a_clear_answer_their_grade_and_their_theme(name):
    found = of_one_move(name)
    assert len({puzzle.link for puzzle in found}) >= 50
    assert min(Counter(puzzle.grade for puzzle in found)[grade] for grade in puzzles.GRADES) >= 15
    now = [candidate(view_of(puzzle)) for puzzle in found]
    assert [each and each[:2] for each in now] == [puzzle[:2] for puzzle in found]


@every_coached_game
def test_puzzles_stand_by_theme_on_the_box_s_board_and_two_buttons_are_never_hard(name):
    found = puzzles.shipped(name)
    places = [(puzzles.THEMES.index(puzzle.theme), puzzle.grade) for puzzle in found]
    themes = Counter(puzzle.theme for puzzle in found)
    assert places == sorted(places) and len(themes) >= 6 and min(themes.values()) >= 3
    for puzzle in found:
        game = puzzle.position()
        assert (game.name, game.record().get("board", name)) == (name, current(name))
        assert len(game.legal_moves()) > (2 if puzzle.grade == 3 else 1)


def every_sure_line(position, seat, moves=()):
    """All that the rules let a seat do in its turn without luck, with the tableau after each line."""
    is_last_tile = getattr(position.tableau, "face_down", 0) == 1
    for move in position.legal_moves():
        if move.startswith(("flip", "reroll")) and not is_last_tile:
            continue
        after = position.copy()
        events = after.apply_and_tell(move)
        yield (*moves, move), after.tableau
        if after.tableau.to_move == seat and not any(event.kind == "roll" for event in events):
            yield from every_sure_line(after, seat, (*moves, move))


@every_coached_game
@pytest.mark.parametrize("theme", puzzles.TURN_THEMES)
def test_a_second_exhaustive_search_finds_each_whole_turn_s_task_and_solutions(name, theme):
    found = [puzzle for puzzle in puzzles.shipped(name) if puzzle.theme == theme]
    assert len(found) >= 6
    for puzzle in found:
        view = view_of(puzzle)
        seat, task = view.seat, whole_turn.task_of(view)
        lines = dict(every_sure_line(view.imagine(Random(1)), seat))
        met = {moves for moves, end in lines.items() if end.ending and end.winners() == [seat]}
        assert bool(met) == (theme == "win") == (not task.points)
        if not met:
            totals = {moves: end.scores()[seat] for moves, end in lines.items() if not end.ending}
            assert task.points == max(totals.values()) - view.tableau.scores()[seat]
            met = {moves for moves, total in totals.items() if total == max(totals.values())}
        shortest = {moves for moves in met if not any(moves[:n] in met for n in range(len(moves)))}
        assert shortest == {line.moves for line in task.solutions}
        assert min(map(len, shortest)) >= 2 and turn_grade(view, theme) == puzzle.grade


def test_a_turn_with_too_many_lines_is_no_puzzle(monkeypatch):
    view = view_of(puzzles.shipped("base")[-1])
    monkeypatch.setattr(whole_turn, "MAX_LINES", len(list(whole_turn.lines(view))) - 1)
    assert whole_turn.task_of(view) is None


@every_coached_game
def test_an_answer_is_judged_by_its_cost(name):
    view = view_of(of_one_move(name)[-1])
    (best, top), *_, (worst, least) = analyse(view)
    right, wrong = (advise(view, move, settled=False) for move in (best, worst))
    assert right.is_good and not wrong.is_good
    assert wrong.cost == pytest.approx(top - least, abs=0.01) and top - least >= GAP


def test_the_deeper_search_confirms_only_the_better_move():
    first = ["b0", "b1", "r10", "r0", "b2"]
    setup = {"stock": first + [tile for tile in CARDS if tile not in first]}
    view = Game.from_record(record("tiles", setup=setup, moves=["flip", "keep"] * 4 + ["flip"])).view(0)
    assert is_confirmed(view, Candidate(1, "rows", "keep", ["leave"]), Random(0))
    assert not is_confirmed(view, Candidate(1, "rows", "leave", ["keep"]), Random(0))


def test_the_command_keeps_what_qualifies_and_mines_the_rest(tmp_path, monkeypatch):
    in_use = puzzles.shipped("dice")
    kept = [in_use[0], in_use[-1]]
    monkeypatch.setattr(puzzles, "shipped", lambda game: kept)
    assert main(["puzzles", "dice", "--count", "2", "--out", str(tmp_path)]) == 0
    lines = (line.split() for line in puzzles.file_of("dice", tmp_path).read_text().splitlines())
    *moves, points, win = (puzzles.Puzzle(int(grade), theme, link) for grade, theme, link in lines)
    assert sorted(puzzle.grade for puzzle in moves) == [1, 1, 2, 2, 3, 3]
    assert kept[0] in moves and win == kept[1] and turn_grade(view_of(points), "points") == points.grade
