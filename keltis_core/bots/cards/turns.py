"""Plans the rest of a turn: tries its moves up to the draw from the deck, and lets the network rate them."""

from collections.abc import Sequence
from functools import cached_property
from math import log
from typing import Any, NamedTuple

from keltis_core.bots.cards.network import Forecast
from keltis_core.bots.cards.pace import is_dragging
from keltis_core.bots.cards.profile import GameProfile
from keltis_core.bots.effort import Effort
from keltis_core.notation import COLOUR_OF, INDEX, NUMBER_OF
from keltis_core.position import Position
from keltis_core.rules import rows
from keltis_core.rules.cards import CardTableau
from keltis_core.rules.hands import HAND_SIZE, HiddenCards
from keltis_core.view import View

SURE = 12.0  # the logit of a finished game
GREED = 0.1  # logits for each point of margin: it breaks near ties, and keeps play sound in a decided game
TURNS_A_STEP = 1.5  # of a seat, for each step that would fill the goal area
LAST_CARDS = 10  # from here on, a useless card may be drawn from a pile to gain a turn


class Breadth(NamedTuple):
    chains: int  # how many turns are followed past each clover or discard tile
    draws: int  # after how many turns the discard piles are tried


THOROUGH, QUICK = Breadth(4, 3), Breadth(2, 1)


class Plan(NamedTuple):
    """Moves up to the turn's end, but for any cards that come from the deck."""

    moves: tuple[str, ...]
    position: Position[CardTableau]
    forecast: Forecast

    @property
    def first_move(self) -> str:
        return self.moves[0] if self.moves else "draw deck"

    @property
    def is_whole(self) -> bool:
        return self.position.tableau.phase == "draw" or bool(self.position.tableau.ending)

    @property
    def rating(self) -> float:
        return self.forecast.logit + GREED * self.forecast.margin


def best_first(plans: Sequence[Plan]) -> list[Plan]:
    return sorted(plans, key=lambda plan: -plan.rating)


def is_finished(tableau: CardTableau) -> bool:
    """Whether the game is over, or will be once the hand is filled from the deck."""
    owed = HAND_SIZE - tableau.hand_sizes[tableau.to_move]
    return bool(tableau.ending) or (tableau.phase == "draw" and tableau.deck_size <= owed)


def result(tableau: CardTableau, seat: int, scale: int) -> Forecast:
    scores, share = tableau.scores(), tableau.win_shares()[seat]
    logit = round(log(share / (1 - share)), 3) if 0 < share < 1 else SURE * (2 * share - 1)
    return Forecast(logit, (scores.pop(seat) - max(scores)) / scale)


class Planner:
    """Plans for one seat. Its positions hold that seat's hand and no other hidden card."""

    def __init__(
        self, view: View[Any], profile: GameProfile, effort: Effort, breadth: Breadth = THOROUGH
    ) -> None:
        self.view, self.seat, self.effort, self.breadth = view, view.seat, effort, breadth
        self.profile = profile
        self.network = profile.network(profile.weights.shipped(), view.tableau, view.seat, view.hand)
        hands = [list(view.hand) if seat == view.seat else [] for seat in range(view.tableau.seats)]
        self.root: Position[CardTableau] = Position(view.tableau, HiddenCards(hands, []))
        self.evaluations = 0

    def spend(self) -> None:
        """Count one evaluation, or a piece of work of about that size."""
        self.effort.check()
        self.evaluations += 1

    def rate(self, moves: tuple[str, ...], position: Position[CardTableau]) -> Plan:
        self.spend()
        if is_finished(position.tableau):
            return Plan(moves, position, result(position.tableau, self.seat, self.network.terrain.scale))
        forecast = self.network.forecast(position.tableau, position.secrets.hand(self.seat))
        return Plan(moves, position, forecast)

    def plans(self) -> list[Plan]:
        """The turns worth a look, best first."""
        if self.root.tableau.phase == "draw":
            plans = [self.rate((), self.root)]
        else:
            moves = [move for move in self.root.legal_moves() if not self._jumps(move)]
            plans = self._up_to_draw([plan for move in moves for plan in self._after((), self.root, move)])
        return self._with_draws(plans)

    @cached_property
    def turns_left(self) -> float:
        tableau, network = self.root.tableau, self.network
        haste = network.clock(tableau, network.figures(tableau, self.seat)).haste
        return min(tableau.deck_size / tableau.seats, TURNS_A_STEP * haste)

    def chance_after(self, plan: Plan) -> float:
        tableau = plan.position.tableau
        return tableau.win_shares()[self.seat] if is_finished(tableau) else plan.forecast.chance

    def best_after(self, move: str, plans: Sequence[Plan]) -> Plan:
        """The best turn that begins with this move, be it among the `plans` worth a look or not."""
        found = [plan for plan in plans if plan.first_move == move][:1]
        if move == "draw deck":
            return found[0]
        if not found:
            found = self._after((), self.root, move)
            found = found if move.startswith("draw") else self._up_to_draw(found)[:1]
        return self._with_draws(found)[0]

    def _with_draws(self, plans: list[Plan]) -> list[Plan]:
        if not is_dragging(self.root.tableau):
            plans += [drawn for plan in plans[: self.breadth.draws] for drawn in self._from_piles(plan)]
        return best_first(plans)

    def _jumps(self, move: str) -> bool:
        """Whether a card would be played past another of the same hand."""
        verb, _, card = move.partition(" ")
        if verb != "play":
            return False
        row, number = self.root.tableau.rows[self.seat][COLOUR_OF[card]], NUMBER_OF[card]
        held = [NUMBER_OF[other] for other in self.root.secrets.hand(self.seat) if other[0] == card[0]]
        if not row:
            return min(held) < number < max(held)
        return any(row[-1] <= other < number or number < other <= row[-1] for other in held)

    def _after(self, moves: tuple[str, ...], position: Position[CardTableau], move: str) -> list[Plan]:
        """Where a move leads. A card is rated only once its figure has moved."""
        moves, position = (*moves, move), position.copy()
        position.apply(move)
        if position.tableau.phase in ("enter", "move") and not position.tableau.ending:
            return [plan for step in position.legal_moves() for plan in self._after(moves, position, step)]
        return [self.rate(moves, position)]

    def _up_to_draw(self, plans: list[Plan]) -> list[Plan]:
        """A beam search through clovers and discard tiles."""
        done: list[Plan] = []
        while plans:
            done += [plan for plan in plans if plan.is_whole]
            unfinished = {plan.forecast: plan for plan in plans if not plan.is_whole}
            plans = [
                longer
                for plan in best_first(list(unfinished.values()))[: self.breadth.chains]
                for move in plan.position.legal_moves()
                for longer in self._after(plan.moves, plan.position, move)
            ]
        return best_first(done)

    def _from_piles(self, plan: Plan) -> list[Plan]:
        tableau = plan.position.tableau
        if tableau.phase != "draw":
            return []
        drawn = [
            longer
            for move in plan.position.legal_moves()[1:]
            if tableau.deck_size <= LAST_CARDS or self._fits(tableau, INDEX[move[-1]])
            for longer in self._after(plan.moves, plan.position, move)
        ]
        return drawn + [second for first in drawn for second in self._from_piles(first)]

    def _fits(self, tableau: CardTableau, colour: int) -> bool:
        return rows.accepts(tableau.rows[self.seat][colour], NUMBER_OF[tableau.piles[colour][-1]])
