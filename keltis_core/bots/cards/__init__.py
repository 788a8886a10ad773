"""The bots of the two card games."""

import random
from contextlib import suppress
from typing import Any

from keltis_core.bots.cards import heuristic, lookahead, styles
from keltis_core.bots.cards.turns import QUICK, OutOfTime, Planner, chance_of
from keltis_core.bots.cards.weights import shipped
from keltis_core.bots.effort import Effort
from keltis_core.view import View

# In logits: `hard` may mix up turns that are this close.
BLUR = {"base": 0.4, "new-ways": 0.6}
# In logits: the standard error of the gap between two moves, measured against the look-ahead.
NETWORK_ERROR = {"base": 0.15, "new-ways": 0.24}


def choose(view: View[Any], level: str, effort: Effort, chance: random.Random) -> str:
    if level in ("hard", "expert") and not effort.expired():
        with suppress(OutOfTime):
            if level == "expert":
                return lookahead.best_plan(Planner(view, shipped(view.game), effort), chance).first_move
            plans = Planner(view, shipped(view.game), effort, QUICK).plans()
            return max(plans, key=lambda plan: plan.rating + BLUR[view.game] * chance.random()).first_move
    return heuristic.best_move(view, (styles.EASY if level == "easy" else styles.MEDIUM)[view.game])


def win_chance(view: View[Any]) -> float:
    tableau = view.tableau
    if tableau.ending:
        return (view.seat in tableau.winners()) / len(tableau.winners())
    planner = Planner(view, shipped(view.game), Effort(), QUICK)
    if view.is_to_move and tableau.phase != "card":
        return chance_of(planner.plans()[0].forecast.logit)
    return chance_of(planner.rate((), planner.root).forecast.logit)


def move_values(view: View[Any], effort: Effort, chance: random.Random) -> list[tuple[str, float, float]]:
    """The work is small and fixed, so it is never cut short."""
    planner = Planner(view, shipped(view.game), Effort(), QUICK)
    chances = {move: chance_of(planner.best_after(move).forecast.logit) for move in view.legal_moves()}
    top = max(chances.values())
    return [
        (move, own, NETWORK_ERROR[view.game] * max(own * (1 - own), top * (1 - top)))
        for move, own in chances.items()
    ]
