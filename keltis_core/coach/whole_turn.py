"""Whole-turn puzzles: every way to play the rest of a turn, as far as no luck comes into it.

A line stops where the cards are drawn, at a flip of an unknown tile, and at a throw of the dice.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from keltis_core.chance import Generator
from keltis_core.coach.walk import Branch, Walk
from keltis_core.view import View

MAX_LINES = 3000


class Line(NamedTuple):
    """A turn's first moves, and where they lead."""

    moves: tuple[str, ...] = ()
    gain: int = 0  # in points
    has_ended: bool = False  # the game
    wins: bool = False  # alone
    needs_luck: bool = False  # the last move flips or throws, and `gain` is what was sure before it
    options: tuple[str, ...] = ()  # the moves that can follow


class Task(NamedTuple):
    """To win the game in this turn, if that can be done; else to gain the most points."""

    points: int  # 0 if the task is to win
    solutions: tuple[Line, ...] = ()  # the shortest first

    def is_met(self, line: Line) -> bool:
        if not self.points:
            return line.wins
        return line.gain >= self.points and not line.has_ended


def task_of(view: View[Any]) -> Task | None:
    """By exhaustive search. None if nothing is to be gained, or if the turn has too many lines."""
    found = list(islice(lines(view), MAX_LINES + 1))
    wins = any(line.wins for line in found)
    task = Task(0 if wins else max((line.gain for line in found if not line.has_ended), default=0))
    if len(found) > MAX_LINES or not (wins or task.points > 0):
        return None
    met = {line.moves: line for line in found if task.is_met(line)}
    first = [line for moves, line in met.items() if not any(moves[:n] in met for n in range(len(moves)))]
    return task._replace(solutions=tuple(sorted(first, key=lambda line: len(line.moves))))


def lines(view: View[Any]) -> Iterator[Line]:
    """Every line of one or more moves."""
    walk = _walk(view)
    return (_line(walk, branch) for branch in walk.branches() if branch.moves)


def follow(view: View[Any], moves: Sequence[str]) -> Line:
    """Where these moves lead, with any that are then forced. Each must be among the options before it."""
    walk = _walk(view)
    branch = walk.start
    for move in moves:
        branch = walk.after(branch, move)
    while len(branch.options) == 1:
        branch = walk.after(branch, branch.options[0])
    return _line(walk, branch)


def _walk(view: View[Any]) -> Walk:
    """No line reads what is made up in its position. The last face-down tile is no secret."""
    return Walk(view.imagine(Generator(0)), sees_ahead=len(view.unseen()) == 1)


def _line(walk: Walk, branch: Branch) -> Line:
    needs_luck = any(map(walk.is_luck, branch.events[:1]))
    start = walk.start.position.tableau
    seat, tableau = start.to_move, branch.before if needs_luck else branch.position.tableau
    return Line(
        moves=branch.moves,
        gain=tableau.scores()[seat] - start.scores()[seat],
        has_ended=bool(tableau.ending),
        wins=bool(tableau.ending) and tableau.winners() == [seat],
        needs_luck=needs_luck,
        options=tuple(branch.options),
    )
