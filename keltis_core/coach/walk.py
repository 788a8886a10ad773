"""The one walk through a turn: every way to play the rest of it, as far as no luck comes into it."""

from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from keltis_core.position import Open, Position
from keltis_core.rules.events import Event
from keltis_core.rules.tableau import Tableau

MAX_ENDS = 2000  # only on a board full of clovers are there more


class Branch(NamedTuple):
    """A turn's first moves, and where they lead."""

    position: Position[Any]
    before: Tableau[Any]  # the last move
    moves: tuple[str, ...] = ()
    events: tuple[Event, ...] = ()  # of the last move
    options: Sequence[str] = ()  # the moves that can follow


class Walk:
    def __init__(
        self, position: Position[Any], halts: Collection[str] = (), sees_ahead: bool = False
    ) -> None:
        """It stops at the phases in `halts`. If it `sees_ahead`, what is still hidden is no secret."""
        self._seat, self._halts, self._sees_ahead = position.tableau.to_move, halts, sees_ahead
        self.start = Branch(position, position.tableau, options=self._options(position))

    def after(self, branch: Branch, move: str) -> Branch:
        position = branch.position.copy()
        events = position.apply_and_tell(move)
        options = () if any(map(self.is_luck, events)) else self._options(position)
        return Branch(position, branch.position.tableau, (*branch.moves, move), events, options)

    def branches(self) -> Iterator[Branch]:
        """The start, and every branch after it."""
        yield self.start
        waiting = [self.start]
        while waiting:
            branch = waiting.pop()
            for move in branch.options:
                waiting.append(self.after(branch, move))
                yield waiting[-1]

    def is_luck(self, event: Event) -> bool:
        """A card from the deck is none for this turn, as it comes too late to be played."""
        return event.reveals and event.kind != "draw_deck" and not self._sees_ahead

    def _options(self, position: Position[Any]) -> Sequence[str]:
        tableau = position.tableau
        if tableau.ending or tableau.to_move != self._seat or tableau.phase in self._halts:
            return ()
        return tuple(tableau.scoring_moves(position.secrets.hand(self._seat)))


def turn_ends(position: Position[Open], halts: Collection[str] = ()) -> list[Open]:
    """Where the turn can lead."""
    ends = (branch.position.tableau for branch in Walk(position, halts).branches() if not branch.options)
    return list(islice(ends, MAX_ENDS))
