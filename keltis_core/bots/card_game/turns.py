"""Plans the rest of a turn: tries its moves up to the draws from the deck, and lets the network rate them."""

from collections.abc import Iterable
from typing import NamedTuple

from keltis_core.bots.card_game.last_cards import own_position
from keltis_core.bots.card_game.network import Network
from keltis_core.bots.cards.network import Forecast
from keltis_core.bots.cards.pace import is_dragging
from keltis_core.bots.cards.turns import GREED
from keltis_core.bots.effort import Effort
from keltis_core.position import Position
from keltis_core.rules.card_game import CardGameTableau
from keltis_core.view import View

DRAWS = 3  # after so many of the best first moves the discard piles are tried


class Plan(NamedTuple):
    moves: tuple[str, ...]  # without the draws from the deck, which come last
    position: Position[CardGameTableau]
    forecast: Forecast

    @property
    def first_move(self) -> str:
        return self.moves[0] if self.moves else "draw deck"

    @property
    def rating(self) -> float:
        return self.forecast.logit + GREED * self.forecast.margin


def best_first(plans: Iterable[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.rating)


class Planner:
    """Plans for the seat to move, before the last cards."""

    def __init__(self, view: View[CardGameTableau], effort: Effort) -> None:
        self.view, self.effort = view, effort
        self.network = Network(view.tableau, view.seat, view.hand)
        self.root = own_position(view)

    def plans(self, draws: int = DRAWS) -> list[Plan]:
        """A turn for each legal move, best first. While the game drags, none draws from a pile."""
        if self.root.tableau.phase == "draw":
            from_deck = self._rated((), self.root)
            return best_first([from_deck, *map(self.with_draws, self._from_piles(from_deck))])
        firsts = best_first(self.after(move) for move in self.root.legal_moves())
        return best_first([*map(self.with_draws, firsts[:draws]), *firsts[draws:]])

    def after(self, move: str, plan: Plan | None = None) -> Plan:
        """One move on from a plan, or from the view."""
        position = (plan.position if plan else self.root).copy()
        position.apply(move)
        return self._rated((*plan.moves, move) if plan else (move,), position)

    def with_draws(self, plan: Plan) -> Plan:
        """The plan, with the cards from the discard piles that make it better."""
        best = best_first([plan, *self._from_piles(plan)])[0]
        return plan if best is plan else self.with_draws(best)

    def _from_piles(self, plan: Plan) -> list[Plan]:
        if plan.position.tableau.phase != "draw" or is_dragging(self.root.tableau):
            return []
        return [self.after(move, plan) for move in plan.position.legal_moves() if move != "draw deck"]

    def _rated(self, moves: tuple[str, ...], position: Position[CardGameTableau]) -> Plan:
        self.effort.check()
        hand = position.secrets.hand(self.view.seat)
        return Plan(moves, position, self.network.forecast(position.tableau, hand))
