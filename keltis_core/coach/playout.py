"""A puzzle's answer, played out from the solver's view alone: so it cannot give a secret away."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from keltis_core.bots import ratings
from keltis_core.chance import Generator
from keltis_core.position import Position
from keltis_core.rules.dice import DiceTableau
from keltis_core.rules.events import Event
from keltis_core.rules.hands import HiddenCards
from keltis_core.view import View

EXAMPLES = 10  # made-up flips or throws, of which the most typical is shown


class Step(NamedTuple):
    move: str
    events: tuple[Event, ...]
    view: View[Any]  # the solver's, afterwards


class Playout(NamedTuple):
    steps: tuple[Step, ...]
    is_example: bool = False  # it begins with a made-up flip or throw

    @property
    def events(self) -> list[Event]:
        return [event for step in self.steps for event in step.events]


def exactly(view: View[Any], moves: Sequence[str]) -> Playout:
    """These moves and no others. None of them may need luck."""
    position = view.imagine(Generator(0))
    return Playout(tuple(_step(view, position, move)[0] for move in moves))


def played_on(view: View[Any], moves: Sequence[str], chance: float, budget: float | None = None) -> Playout:
    """The moves, and then the coach's: the rest of the turn and, where no hand is hidden, the next turn.

    It stops where luck comes in. Only if the first move itself needs luck is an outcome made up:
    one that leaves about the `chance` to win with which the move is rated.
    """
    each = None if budget is None else budget / EXAMPLES
    is_example = _needs_luck(view, moves[0])
    position = _typical_world(view, moves[0], chance, each) if is_example else view.imagine(Generator(0))
    steps, goes_on, seats = [], True, [view.seat]
    for move in moves:
        step, goes_on = _step(view, position, move)
        steps.append(step)
    while goes_on and not position.tableau.ending:
        if (seat := position.tableau.to_move) != seats[-1]:
            if view.hand or len(seats) > 1:
                break
            seats.append(seat)
        now = View.of(view.game, position, seat)
        if not now.tableau.scoring_moves(now.hand):
            break
        legal = now.legal_moves()
        move = legal[0] if len(legal) == 1 else ratings(now, each, settled=False)[0].move
        if _needs_luck(now, move):
            break
        step, goes_on = _step(view, position, move)
        steps.append(step)
    return Playout(tuple(steps), is_example)


def _needs_luck(view: View[Any], move: str) -> bool:
    """The last face-down tile is no secret."""
    return move.split()[0] in ("flip", "reroll") and len(view.unseen()) != 1


def _typical_world(view: View[Any], move: str, chance: float, budget: float | None) -> Position[Any]:
    def luck(world: Position[Any]) -> float:
        (after := world.copy()).apply(move)
        return abs(ratings(View.of(view.game, after, view.seat), budget, settled=False)[0].chance - chance)

    return min((view.imagine(Generator(seed)) for seed in range(EXAMPLES)), key=luck)


def _step(solver: View[Any], position: Position[Any], move: str) -> tuple[Step, bool]:
    """Make a move, without the card that it draws or the next turn's dice. Also: can the show go on?"""
    before = position.tableau.copy()
    events = position.apply_and_tell(move)
    if isinstance(position.secrets, HiddenCards) and move == "draw deck":
        position.secrets.hands[solver.seat].pop()
    throws_anew = events[-1:] and events[-1].kind == "roll" and not events[-1].origin
    if throws_anew and isinstance(position.tableau, DiceTableau):
        events, position.tableau.dice = events[:-1], before.dice
    return Step(move, events, View.of(solver.game, position, solver.seat)), not throws_anew
