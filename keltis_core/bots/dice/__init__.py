"""The bots of the dice game."""

from collections.abc import Sequence
from random import Random

from keltis_core.bots import DEEP, Rating
from keltis_core.bots.dice import heuristic
from keltis_core.bots.dice.search import MAX_EVALUATIONS, DiceSearch, judge_for
from keltis_core.bots.dice.turn import Turn, after
from keltis_core.bots.effort import Effort
from keltis_core.bots.search import SearchSettings
from keltis_core.bots.value import SURE, Worth, chance_of
from keltis_core.rules.dice import DiceTableau
from keltis_core.view import View

HARD = SearchSettings(blur=0.035)
EXPERT = SearchSettings(evaluations=1000, close=0.02)


def _capped(tableau: DiceTableau, rated: list[Rating]) -> list[Rating]:
    """No move is rated above the exact odds that the next player fails to win at once."""

    def winning(end: DiceTableau) -> Worth:
        return tuple(SURE * (bool(end.ending) and end.winners() == [seat]) for seat in range(end.seats))

    found: list[Rating] = []
    for move, chance, then in rated:
        later = after(tableau, *move.split())
        is_passed = later.to_move != tableau.to_move and not later.ending
        if is_passed and later.in_goal >= later.goal_limit - 2:
            chance = min(chance, 1 - Turn(later, winning).before_rolling()[later.to_move] / SURE)
        found.append(Rating(move, min(chance, found[0].chance) if found else chance, then))
    return sorted(found, key=lambda rating: -rating.chance)


class DiceBots:
    def choose(self, view: View[DiceTableau], level: str, effort: Effort, chance: Random) -> str:
        if level in ("hard", "expert"):
            return DiceSearch(view.tableau, effort).choose(HARD if level == "hard" else EXPERT, chance)
        if level == "easy":
            return heuristic.beginners_move(view.tableau)
        return heuristic.best_move(view.tableau, heuristic.MEDIUM)

    def rate(
        self, view: View[DiceTableau], moves: Sequence[str], effort: Effort, chance: Random | None
    ) -> list[Rating]:
        rated = DiceSearch(view.tableau, effort).ratings(EXPERT, moves)
        if view.tableau.phase != "roll":
            rated = _capped(view.tableau, rated)
        elif rated[0].move == "keep":  # Nothing is left to chance, so the move that follows is known.
            then = DiceSearch(after(view.tableau, "keep"), effort).ratings(EXPERT, ())[0].move
            rated[0] = rated[0]._replace(then=(then,))
        return rated

    def second_opinion(self, view: View[DiceTableau], moves: Sequence[str], chance: Random) -> list[float]:
        return DiceSearch(view.tableau, Effort(), DEEP * MAX_EVALUATIONS).second_opinion(EXPERT, moves)

    def chance(self, view: View[DiceTableau]) -> float:
        return DiceSearch(view.tableau, Effort()).chance(view.seat)

    def luck(self, before: View[DiceTableau], move: str, rolled: View[DiceTableau]) -> float:
        """A move that ends a turn brings the next one's first roll."""
        tableau, seat = before.tableau, before.seat
        if tableau.phase == "roll":
            return self.chance(rolled) - DiceSearch(tableau, Effort()).chance(seat, [move])
        turn = Turn(after(tableau, *move.split()), judge_for(tableau.board).worth)
        return self.chance(rolled) - chance_of(turn.before_rolling()[seat])


BOTS = DiceBots()
