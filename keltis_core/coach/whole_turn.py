"""Whole-turn puzzles: every way to play the rest of a turn, as far as no luck comes into it.

A line stops where the cards are drawn, at a flip of an unknown tile, and at a throw of the dice.
"""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from keltis_core.chance import Generator
from keltis_core.position import Position
from keltis_core.rules.cards import CardTableau
from keltis_core.rules.hands import HAND_SIZE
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
    search = _Search(view)
    waiting = [search.start]
    while waiting:
        line, position = waiting.pop()
        for move in line.options:
            waiting.append(search.after(line, position, move))
            yield waiting[-1][0]


def follow(view: View[Any], moves: Sequence[str]) -> Line:
    """Where these moves lead, with any that are then forced. Each must be among the options before it."""
    search = _Search(view)
    line, position = search.start
    for move in moves:
        line, position = search.after(line, position, move)
    while len(line.options) == 1:
        line, position = search.after(line, position, line.options[0])
    return line


class _Search:
    def __init__(self, view: View[Any]) -> None:
        self.seat, self.score = view.seat, view.tableau.scores()[view.seat]
        self.knows_next = len(view.unseen()) == 1  # the last face-down tile is no secret
        position = view.imagine(Generator(0))  # no line reads what is made up in it
        self.start = Line(options=self._options(position)), position

    def after(self, line: Line, before: Position[Any], move: str) -> tuple[Line, Position[Any]]:
        position = before.copy()
        events, tableau = position.apply_and_tell(move), position.tableau
        revealing = [] if self.knows_next else [e for e in events if e.reveals and e.kind != "draw_deck"]
        if revealing and revealing[0] is events[0]:
            return Line((*line.moves, move), line.gain, needs_luck=True), position
        return Line(
            moves=(*line.moves, move),
            gain=sum(each.points for each in tableau.score_lines(self.seat)) - self.score,
            has_ended=bool(tableau.ending),
            wins=bool(tableau.ending) and tableau.winners() == [self.seat],
            options=() if revealing else self._options(position),
        ), position

    def _options(self, position: Position[Any]) -> tuple[str, ...]:
        tableau = position.tableau
        if tableau.ending or tableau.to_move != self.seat:
            return ()
        if isinstance(tableau, CardTableau) and tableau.phase == "draw":
            empties_deck = tableau.deck_size <= HAND_SIZE - tableau.hand_sizes[self.seat]
            return ("draw deck",) if empties_deck else ()
        return tuple(position.legal_moves())
