"""The likely next turns after two moves, for when no count tells them apart."""

from random import Random
from typing import Any, NamedTuple

from keltis_core.bots import Rating, choose_move, family
from keltis_core.position import Position
from keltis_core.rules.events import Event
from keltis_core.view import View

WORLDS = 8
MAX_STEPS = 80  # moves; a chain of leprechauns need not end


class Sequel(NamedTuple):
    """A move, and one way in which the game goes on until the end of its player's next turn."""

    move: str
    events: tuple[Event, ...]
    scores: tuple[int, ...]  # afterwards
    is_over: bool
    chance: float  # afterwards, at a first look


def sequels(view: View[Any], better: Rating, other: Rating) -> tuple[Sequel, Sequel]:
    """Both moves are played on in the same few worlds, made up from the view.

    Of those, this is the one in which they differ most nearly by as much as they do on average.
    """
    chance = Random(view.tableau.moves_played)
    worlds = [view.imagine(chance) for _ in range(WORLDS)]
    pairs = [(_played_on(view, world, better), _played_on(view, world, other)) for world in worlds]
    return min(pairs, key=lambda pair: abs(pair[0].chance - pair[1].chance - better.chance + other.chance))


def _played_on(view: View[Any], world: Position[Any], rating: Rating) -> Sequel:
    position, events, turns = world.copy(), list[Event](), 0
    tableau, planned = position.tableau, [rating.move, *rating.then]
    for _ in range(MAX_STEPS):
        seat = tableau.to_move
        move = planned.pop(0) if planned else choose_move(View.of(view.game, position, seat), "medium", None)
        events += position.apply_and_tell(move)
        turns += seat == view.seat != tableau.to_move
        if tableau.ending or turns == 2:
            break
    if tableau.ending:
        return Sequel(
            rating.move, tuple(events), tuple(tableau.scores()), True, tableau.win_shares()[view.seat]
        )
    while events[-1].seat != view.seat:  # the next player's roll
        events.pop()
    chance = family(view.game).chance(View.of(view.game, position, view.seat))
    return Sequel(rating.move, tuple(events), tuple(tableau.scores()), False, chance)
