"""Plays a turn on for one round in worlds drawn from the seat's view: the deeper look of a second opinion."""

from collections.abc import Sequence
from math import fsum
from random import Random

from keltis_core.bots.card_game import heuristic, last_cards
from keltis_core.bots.card_game.turns import Plan, Planner
from keltis_core.bots.effort import Effort
from keltis_core.position import Position
from keltis_core.rules.card_game import CardGameTableau
from keltis_core.view import View

ROUNDS = 240  # for all plans together


def played_on(view: View[CardGameTableau], plans: Sequence[Plan], chance: Random) -> list[float]:
    """Each plan's mean chance a round later. All plans meet the same worlds."""
    worlds = [view.imagine(chance) for _ in range(max(1, ROUNDS // max(1, len(plans))))]
    return [fsum(a_round_later(view, world.copy(), plan) for world in worlds) / len(worlds) for plan in plans]


def a_round_later(view: View[CardGameTableau], world: Position[CardGameTableau], plan: Plan) -> float:
    """The rivals reply by the rules of thumb, and the network rates the seat's best next turn."""
    tableau = world.tableau
    for move in plan.moves:
        world.apply(move)
    while not tableau.ending and tableau.phase == "draw":
        world.apply("draw deck")
    while not tableau.ending and not tableau.stop and tableau.to_move != view.seat:
        world.apply(heuristic.best_move(View.of(view.game, world, tableau.to_move), heuristic.MEDIUM))
    if tableau.ending or tableau.stop:
        last_cards.play_out(world)
        return tableau.win_shares()[view.seat]
    return Planner(View.of(view.game, world, view.seat), Effort()).plans(draws=1)[0].forecast.chance
