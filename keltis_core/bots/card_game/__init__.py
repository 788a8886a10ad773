"""The bots of the card game."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import fsum
from random import Random

from keltis_core.bots import Rating
from keltis_core.bots.card_game import heuristic, last_cards, lookahead
from keltis_core.bots.card_game.network import Network
from keltis_core.bots.card_game.turns import Plan, Planner, best_first
from keltis_core.bots.common import blurred_best
from keltis_core.bots.effort import Effort, OutOfTime
from keltis_core.rules.card_game import CardGameTableau
from keltis_core.view import View

# By how much `hard` may misjudge a turn's rating.
BLUR = 0.14

CardGameView = View[CardGameTableau]


class CardGameBots:
    def choose(self, view: CardGameView, level: str, effort: Effort, chance: Random) -> str:
        if level in ("hard", "expert") and not view.tableau.stop:
            with suppress(OutOfTime):
                if level == "expert":
                    return Planner(view, effort).plans()[0].first_move
                ratings = {plan.first_move: plan.rating for plan in Planner(view, effort).plans(draws=0)}
                return blurred_best(ratings, BLUR, chance)
        return heuristic.best_move(view, heuristic.EASY if level == "easy" else heuristic.MEDIUM)

    def rate(
        self, view: CardGameView, moves: Sequence[str], effort: Effort, chance: Random | None
    ) -> list[Rating]:
        """One look at every move takes milliseconds, so no budget cuts it short."""
        if view.tableau.stop:
            return _rate_last_cards(view)
        planner = Planner(view, Effort())
        best, *others = _every_plan(planner)
        ratings = [Rating(best.first_move, best.forecast.chance)]
        for plan in others:
            ratings.append(Rating(plan.first_move, min(plan.forecast.chance, ratings[-1].chance)))
        return ratings

    def second_opinion(self, view: CardGameView, moves: Sequence[str], chance: Random) -> list[float]:
        if view.tableau.stop:
            return []
        plans = {plan.first_move: plan for plan in _every_plan(Planner(view, Effort()))}
        return lookahead.played_on(view, [plans[move] for move in moves], chance)

    def chance(self, view: CardGameView) -> float:
        if not view.tableau.stop:
            return _first_look(view)
        worlds = last_cards.final_scores(view)
        return last_cards.chance_with(worlds[0][view.seat], view.seat, worlds)

    def luck(self, before: CardGameView, move: str, after: CardGameView) -> float:
        """Only the seat's own draw from the deck tells it anything."""
        if move != "draw deck" or not before.is_to_move:
            return 0.0
        unseen = before.unseen()
        chances = {card: _first_look(replace(after, hand=(*before.hand, card))) for card in set(unseen)}
        return _first_look(after) - fsum(chances[card] for card in unseen) / len(unseen)


def _first_look(view: CardGameView) -> float:
    return Network(view.tableau, view.seat, view.hand).forecast(view.tableau, view.hand).chance


def _every_plan(planner: Planner) -> list[Plan]:
    """The turn that `expert` plays, and then the best turn that begins with each other legal move."""
    best, *others = planner.plans()
    planned = {plan.first_move for plan in (best, *others)}
    shunned = [planner.after(move) for move in planner.view.legal_moves() if move not in planned]
    return [best, *best_first(planner.with_draws(plan) if plan.moves else plan for plan in others + shunned)]


def _rate_last_cards(view: CardGameView) -> list[Rating]:
    position, worlds = last_cards.own_position(view), last_cards.final_scores(view)
    lines = [last_cards.best_line(position, [move]) for move in view.legal_moves()]
    return [
        Rating(moves[0], last_cards.chance_with(score, view.seat, worlds), moves[1:])
        for score, moves in sorted(lines, key=last_cards.merit, reverse=True)
    ]


BOTS = CardGameBots()
