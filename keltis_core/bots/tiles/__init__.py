"""The bots of the tile game."""

from collections.abc import Sequence
from random import Random

from keltis_core.bots import Rating
from keltis_core.bots.effort import Effort
from keltis_core.bots.search import SearchSettings
from keltis_core.bots.tiles import heuristic
from keltis_core.bots.tiles.search import TilesSearch
from keltis_core.rules.tiles import TilesTableau
from keltis_core.view import View

# By players: with more of them, luck leaves less room between `medium` and `expert`.
HARD = {2: SearchSettings(blur=0.065), 3: SearchSettings(blur=0.035), 4: SearchSettings(blur=0.03)}
HARD_FLIPS = 5  # it judges a flip by so many of the face-down tiles
EXPERT = SearchSettings(evaluations=1200, close=0.03)


class TilesBots:
    def choose(self, view: View[TilesTableau], level: str, effort: Effort, chance: Random) -> str:
        if level == "expert":
            return TilesSearch(view.tableau, effort).choose(EXPERT, chance)
        if level == "hard":
            flips = view.unseen()
            chance.shuffle(flips)
            return TilesSearch(view.tableau, effort, flips[:HARD_FLIPS]).choose(
                HARD[view.tableau.seats], chance
            )
        return heuristic.best_move(view.tableau, heuristic.EASY if level == "easy" else heuristic.MEDIUM)

    def rate(
        self, view: View[TilesTableau], moves: Sequence[str], effort: Effort, chance: Random | None
    ) -> list[Rating]:
        return TilesSearch(view.tableau, effort).ratings(EXPERT, moves)

    def second_opinion(self, view: View[TilesTableau], moves: Sequence[str], chance: Random) -> list[float]:
        return TilesSearch(view.tableau, Effort()).second_opinion(EXPERT, moves)

    def chance(self, view: View[TilesTableau]) -> float:
        return TilesSearch(view.tableau, Effort()).chance(view.seat)

    def luck(self, before: View[TilesTableau], move: str, after: View[TilesTableau]) -> float:
        return self.chance(after) - TilesSearch(before.tableau, Effort()).chance(before.seat, [move])


BOTS = TilesBots()
