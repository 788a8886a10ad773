"""The four levels of a card game, and the judgement that the best of them plays by."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from math import fsum
from random import Random
from typing import Any

from keltis_core.bots import Rating
from keltis_core.bots.cards import lookahead
from keltis_core.bots.cards.network import POINTS_A_LOGIT, Forecast
from keltis_core.bots.cards.profile import GameProfile
from keltis_core.bots.cards.turns import QUICK, Plan, Planner, best_first, is_finished
from keltis_core.bots.common import blurred_best, keeping_odds
from keltis_core.bots.effort import Effort, OutOfTime
from keltis_core.view import View

DECIDED = 0.01  # so near to a sure result, the race could hardly change a figure


class CardBots:
    def __init__(self, profile: GameProfile) -> None:
        self.profile = profile

    def choose(self, view: View[Any], level: str, effort: Effort, chance: Random) -> str:
        profile = self.profile
        # First, because on a big board even the rules of thumb take time that a spent budget would not have.
        by_thumb = profile.judge.best_move(view, profile.easy if level == "easy" else profile.medium)
        if level in ("hard", "expert") and not effort.expired():
            with suppress(OutOfTime):
                if level == "expert":
                    planner = Planner(view, profile, effort)
                    race = lookahead.race_for(planner)
                    close = lookahead.contenders(planner.plans(), race)
                    return next(iter(lookahead.run(planner, close, race, chance))).first_move
                plans = Planner(view, profile, effort, QUICK).plans()
                blur = profile.blur[view.tableau.seats]
                return blurred_best({plan: plan.rating for plan in plans}, blur, chance).first_move
        return by_thumb

    def rate(
        self, view: View[Any], moves: Sequence[str], effort: Effort, chance: Random | None
    ) -> list[Rating]:
        """Moves too close to call get one chance, and the race only orders them.

        Only in the last turns of an open game does the race give the figures.
        """
        planner = Planner(view, self.profile, effort)
        guesses = self._guesses(planner) if effort.is_limited else []
        try:
            plans = planner.plans()
        except OutOfTime:
            return guesses
        race = lookahead.race_for(planner)
        close, said = lookahead.contenders(plans, race), planner.chance_after(plans[0])
        aside, rest = Planner(view, self.profile, effort, QUICK), []
        with suppress(OutOfTime):
            for move in moves:
                if all(move != plan.first_move for plan in close):
                    rest.append(aside.best_after(move, plans))
        if race is lookahead.LATE and DECIDED < said < 1 - DECIDED:
            chances = lookahead.run(planner, close, race, None)
        else:
            chances = dict.fromkeys(lookahead.run(planner, close, race, chance) if chance else close, said)
        top = max(chances.values())
        for plan in best_first(rest):
            own = planner.chance_after(plan)
            chances[plan] = min(
                top, own if is_finished(plan.position.tableau) else keeping_odds(own, said, top)
            )
        found = [_rating(plan, chances[plan]) for plan in sorted(chances, key=lambda plan: -chances[plan])]
        rated, least = {rating.move for rating in found}, found[-1].chance
        return found + [Rating(move, min(least, guess)) for move, guess, _ in guesses if move not in rated]

    def second_opinion(self, view: View[Any], moves: Sequence[str], chance: Random) -> list[float]:
        planner = Planner(view, self.profile, Effort())
        plans = planner.plans()
        return lookahead.played_on(planner, [planner.best_after(move, plans) for move in moves], chance)

    def chance(self, view: View[Any]) -> float:
        planner = Planner(view, self.profile, Effort())
        return planner.chance_after(planner.rate((), planner.root))

    def luck(self, before: View[Any], move: str, after: View[Any]) -> float:
        """Against every card that could have come."""
        network, unseen = Planner(before, self.profile, Effort()).network, before.unseen()
        chances = [network.forecast(after.tableau, (*before.hand, card)).chance for card in unseen]
        return network.forecast(after.tableau, after.hand).chance - fsum(chances) / len(chances)

    def _guesses(self, planner: Planner) -> list[Rating]:
        """For when time runs out: the position's chance, less what the rules of thumb hold against a move."""
        view = planner.view
        judge = self.profile.judge(view, self.profile.medium)
        points = {move: judge.rate(move) / planner.network.terrain.scale for move in view.legal_moves()}
        logit, best = planner.network.forecast(view.tableau, view.hand).logit, max(points.values())
        gaps = {move: (best - points[move]) / POINTS_A_LOGIT for move in points}
        by_gap = {gap: Forecast(logit - gap, 0).chance for gap in set(gaps.values())}
        return [Rating(move, by_gap[gaps[move]]) for move in sorted(gaps, key=gaps.__getitem__)]


def _rating(plan: Plan, chance: float) -> Rating:
    then = takewhile(lambda move: not move.startswith("draw"), plan.moves[1:])
    return Rating(plan.first_move, chance, tuple(then))
