"""The bots of the two card games."""

import math
import random
from typing import Any

from keltis_core.bots.cards import heuristic, styles
from keltis_core.bots.effort import Effort
from keltis_core.view import View


def choose(view: View[Any], level: str, effort: Effort, chance: random.Random) -> str:
    return heuristic.best_move(view, (styles.EASY if level == "easy" else styles.MEDIUM)[view.game])


def win_chance(view: View[Any]) -> float:
    """A rough estimate from the scores."""
    weights = [math.exp(max(-30, min(30, score / 15))) for score in view.tableau.scores()]
    return weights[view.seat] / sum(weights)


def move_values(view: View[Any], effort: Effort, chance: random.Random) -> list[tuple[str, float, float]]:
    judge = heuristic.JUDGES[view.game](view, styles.MEDIUM[view.game])
    rated = {move: judge.rate(move) for move in view.legal_moves()}
    best, now = max(rated.values()), win_chance(view)
    return [(move, now * math.exp((rating - best) / 30), 0.05) for move, rating in rated.items()]
