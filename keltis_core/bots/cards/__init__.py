"""The bots of the two card games."""

import random
from contextlib import suppress
from typing import Any

from keltis_core.bots.cards import chances, heuristic, lookahead, styles
from keltis_core.bots.cards.turns import QUICK, OutOfTime, Planner
from keltis_core.bots.cards.weights import shipped
from keltis_core.bots.effort import Effort
from keltis_core.view import View

# In logits: `hard` may mix up turns that are this close.
BLUR = {"base": 0.4, "new-ways": 0.6}


def choose(view: View[Any], level: str, effort: Effort, chance: random.Random) -> str:
    if level in ("hard", "expert") and not effort.expired():
        with suppress(OutOfTime):
            if level == "expert":
                return lookahead.best_plan(Planner(view, shipped(view.game), effort), chance).first_move
            plans = Planner(view, shipped(view.game), effort, QUICK).plans()
            return max(plans, key=lambda plan: plan.rating + BLUR[view.game] * chance.random()).first_move
    return heuristic.best_move(view, (styles.EASY if level == "easy" else styles.MEDIUM)[view.game])


def win_chance(view: View[Any]) -> float:
    planner = Planner(view, shipped(view.game), Effort(), QUICK)
    return chances.chance_after(planner, chances.outlook(planner))


def move_values(view: View[Any], effort: Effort, chance: random.Random) -> list[tuple[str, float, float]]:
    """The work is small and fixed, so it is never cut short."""
    planner = Planner(view, shipped(view.game), Effort(), QUICK)
    after = {move: chances.chance_after(planner, planner.best_after(move)) for move in view.legal_moves()}
    best, error = max(after.values()), chances.ERRORS[view.game]
    return [(move, own, error * max(own * (1 - own), best * (1 - best))) for move, own in after.items()]
