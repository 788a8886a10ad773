"""Settles close choices by playing each on for one round, in the same worlds drawn from the seat's view.

The rivals reply by the rules of thumb, and the network rates the seat's best next turn. In the last turns the
network errs most and a round tells most, so more choices are looked at and the outcome replaces its figures.
"""

import math
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from keltis_core.bots import DEEP
from keltis_core.bots.cards.network import Forecast
from keltis_core.bots.cards.turns import GREED, QUICK, Plan, Planner, is_finished, result
from keltis_core.bots.effort import OutOfTime
from keltis_core.position import Position
from keltis_core.view import View

WORLDS = 32
LARGE_BOARD = 64  # fields; an evaluation takes longer on such a board
LAST_TURNS = 3.5


class Race(NamedTuple):
    close: float  # a plan that is worse than the best by more logits is not looked at again
    runners: int
    trust: int  # the network's first rating counts as so many worlds
    behind: float  # a plan drops out when its worths add up to this much less than the leader's
    work: float  # the share of the profile's work that it may do


EARLY = Race(close=0.15, runners=3, trust=12, behind=1.8, work=1.0)
LATE = Race(close=0.6, runners=4, trust=4, behind=3.0, work=0.7)


def race_for(planner: Planner) -> Race:
    return LATE if planner.turns_left <= LAST_TURNS else EARLY


def contenders(plans: list[Plan], race: Race) -> list[Plan]:
    """The best plan for each of the first moves that are too close for the network to call."""
    if is_finished(plans[0].position.tableau) and plans[0].forecast.logit > 0:
        return plans[:1]
    firsts: dict[str, Plan] = {}
    for plan in plans:
        firsts.setdefault(plan.first_move, plan)
    return [plan for plan in firsts.values() if plan.rating > plans[0].rating - race.close][: race.runners]


def run(
    planner: Planner, close: Sequence[Plan], race: Race, chance: random.Random | None
) -> dict[Plan, float]:
    """Each plan's chance, the winner's first. Plans that fall behind drop out, so a clear choice is quick."""
    if race is LATE or not chance:  # its figures are shown, so they may not depend on a seed
        chance = random.Random(planner.root.tableau.moves_played)
    seen = {plan: [planner.chance_after(plan)] * race.trust for plan in close}
    running = {plan: race.trust * _worth(plan.forecast) for plan in close}
    work = race.work * planner.profile.work / (1 + len(planner.network.terrain.places) // LARGE_BOARD)
    with suppress(OutOfTime):
        for _ in range(WORLDS):
            if len(running) == 1 or planner.evaluations > work:
                break
            world = planner.view.imagine(chance)
            ends = [(plan, a_round_later(planner, world.copy(), plan)) for plan in running]
            for plan, later in ends:
                seen[plan].append(later.chance)
                running[plan] += _worth(later)
            lead = max(running.values())
            running = {plan: worth for plan, worth in running.items() if worth > lead - race.behind}
    winner = max(running, key=running.__getitem__)
    top = _mean(seen[winner])
    # A plan is set against the winner in the worlds that both saw.
    gaps = {plan: _mean(seen[winner][: len(own)]) - _mean(own) for plan, own in seen.items()}
    return {winner: top} | {plan: min(top, max(0.0, top - gap)) for plan, gap in gaps.items()}


def played_on(planner: Planner, plans: Sequence[Plan], chance: random.Random) -> list[float]:
    """Each plan's mean chance a round later, with DEEP times the worlds and the work of a race."""
    found: list[list[float]] = [[] for _ in plans]
    while len(found[0]) < DEEP * WORLDS and planner.evaluations < DEEP * planner.profile.work:
        world = planner.view.imagine(chance)
        for seen, plan in zip(found, plans, strict=True):
            seen.append(a_round_later(planner, world.copy(), plan).chance)
    return list(map(_mean, found))


def _mean(chances: Sequence[float]) -> float:
    """As `statistics.fmean`, whose module the page would have to carry."""
    return math.fsum(chances) / len(chances)


def _worth(forecast: Forecast) -> float:
    """Like a plan's rating, but levelling off as a chance does, so that it can be averaged."""
    return forecast.logit / math.sqrt(1 + forecast.logit * forecast.logit / 4) + GREED / 2 * forecast.margin


def a_round_later(planner: Planner, world: Position[Any], plan: Plan) -> Forecast:
    game, seat, tableau = planner.view.game, planner.seat, world.tableau
    judge, style = planner.profile.judge, planner.profile.medium
    for move in plan.moves:
        world.apply(move)
    while not tableau.ending and tableau.phase == "draw":
        world.apply("draw deck")
    while not tableau.ending and tableau.to_move != seat:
        move, *others = world.legal_moves()
        world.apply(judge.best_move(View.of(game, world, tableau.to_move), style) if others else move)
        planner.spend()
    if tableau.ending:
        return result(tableau, seat, planner.network.terrain.scale)
    later = Planner(View.of(game, world, seat), planner.profile, planner.effort, QUICK)
    forecast = later.plans()[0].forecast
    planner.evaluations += later.evaluations
    return forecast
