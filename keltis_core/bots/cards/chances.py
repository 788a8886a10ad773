"""Winning chances between equal players, for the coach.

The network learnt mostly against weaker rivals, so it counts on gaining a little with every turn left.
"""

import math
from operator import mul
from typing import NamedTuple

from keltis_core.bots.cards.turns import Plan, Planner, is_finished


class Correction(NamedTuple):
    """In logits. Fitted by `python -m keltis_tools.training.cards.calibration`."""

    slope: float
    a_turn: float
    a_turn_and_rival: float  # for each rival after the first
    a_rival: float


CORRECTIONS = {
    "base": Correction(1.012, -0.024, -0.006, 0.005),
    "new-ways": Correction(0.852, -0.041, -0.016, -0.067),
}

# In logits: the standard error of the gap between two moves, measured against the look-ahead.
ERRORS = {"base": 0.15, "new-ways": 0.24}
TURNS_A_STEP = 1.5


def terms(planner: Planner, plan: Plan) -> tuple[float, ...]:
    """What the numbers of a `Correction` multiply."""
    tableau, network = planner.root.tableau, planner.network
    clock = network.clock(tableau, network.figures(tableau, planner.seat))
    turns, more_rivals = min(tableau.deck_size / clock.seats, TURNS_A_STEP * clock.haste), clock.seats - 2
    return plan.forecast.logit, turns, turns * more_rivals, more_rivals


def chance_after(planner: Planner, plan: Plan) -> float:
    if is_finished(plan.position.tableau):
        winners = plan.position.tableau.winners()
        return (planner.seat in winners) / len(winners)
    logit = math.fsum(map(mul, CORRECTIONS[planner.view.game], terms(planner, plan)))
    return 0.5 + math.tanh(logit / 2) / 2


def outlook(planner: Planner) -> Plan:
    """The position as it stands, but for the seat's own turn if that has begun."""
    if planner.view.is_to_move and planner.root.tableau.phase != "card":
        return planner.plans()[0]
    return planner.rate((), planner.root)
