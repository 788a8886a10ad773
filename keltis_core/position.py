"""A whole position, secrets included: the real one inside a `Game`, or one that a bot imagines."""

from typing import Any, Generic, Self, TypeVar

from keltis_core.rules.events import Event
from keltis_core.rules.tableau import MAX_MOVES, Secrets, Tableau

Open = TypeVar("Open", bound=Tableau[Any])


class Position(Generic[Open]):
    __slots__ = ("secrets", "tableau")

    def __init__(self, tableau: Open, secrets: Secrets) -> None:
        self.tableau = tableau
        self.secrets = secrets

    def copy(self) -> Self:
        return type(self)(self.tableau.copy(), self.secrets.copy())

    def legal_moves(self) -> list[str]:
        tableau = self.tableau
        return [] if tableau.ending else tableau.legal_moves(self.secrets.hand(tableau.to_move))

    def apply(self, move: str) -> None:
        """Make a legal move, unchecked: the fast path for search."""
        tableau = self.tableau
        verb, _, target = move.partition(" ")
        tableau.carry_out(verb, target, self.secrets)
        tableau.moves_played += 1
        if tableau.moves_played >= MAX_MOVES and not tableau.ending:
            tableau.end("limit")

    def apply_and_tell(self, move: str) -> tuple[Event, ...]:
        """Like `apply`, and return what happened."""
        events: list[Event] = []
        self.tableau.events = events
        self.apply(move)
        self.tableau.events = None
        return tuple(events)
