"""A game that begins in the middle: one seat's view, with all that the seat cannot know dealt anew."""

from random import Random
from typing import Any, Never, Self

from keltis_core import checks
from keltis_core.chance import SEED_BITS
from keltis_core.errors import KeltisError
from keltis_core.game import Game
from keltis_core.rules.tableau import Secrets, Tableau
from keltis_core.view import View


class SampledGame(Game):
    """It has no past: its history begins at the view, and there is no record of it."""

    def __init__(self, view: View[Any], seed: object) -> None:
        if not isinstance(seed, int) or isinstance(seed, bool):
            raise KeltisError("bad_seed", value=checks.brief(seed))
        players = [f"Seat {seat}" for seat in range(view.tableau.seats)]
        self._header = {"game": view.game, "players": players}
        self._position = view.imagine(Random(seed % (1 << SEED_BITS)))
        self._history, self._before = [], []
        self._first = self._position.copy()

    def record(self) -> Never:
        raise KeltisError("sampled_game")

    def amend(self, setup: dict[str, Any]) -> Never:
        raise KeltisError("sampled_game")

    def _deal(self, header: dict[str, Any]) -> tuple[Tableau[Any], Secrets]:
        first = self._first.copy()
        return first.tableau, first.secrets

    def cut(self, moves: int) -> Self:
        checks.integer(moves, "moves", 0, len(self._history))
        earlier = self.copy()
        earlier._position, earlier._history, earlier._before = self._first.copy(), [], []
        for played in self._history[:moves]:
            earlier.play(played.move)
        return earlier
