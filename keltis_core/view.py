"""One seat's view: the open tableau and that seat's hand. The page and the bots get nothing else."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Self

from keltis_core import checks
from keltis_core.chance import Chance
from keltis_core.errors import KeltisError
from keltis_core.position import Open, Position
from keltis_core.rules.events import Event
from keltis_core.rules.tableau import Tableau

if TYPE_CHECKING:
    from keltis_core.game import Game


class Preview(NamedTuple):
    """What a move is sure to do."""

    events: tuple[Event, ...]  # up to the first that reveals something
    reveals: bool
    ends_game: bool
    next_phase: str
    scored: Tableau[Any]  # only its scores are sure, and they are added up only when asked for

    @property
    def scores(self) -> list[int]:
        return self.scored.scores()

    @property
    def winners(self) -> list[int]:
        return self.scored.winners()


@dataclass(frozen=True)
class View(Generic[Open]):
    game: str
    seat: int
    tableau: Open
    hand: tuple[str, ...]  # in order; empty in games without cards

    @classmethod
    def of(cls, game: str, position: Position[Open], seat: int) -> Self:
        hand = position.tableau.in_order(position.secrets.hand(seat))
        return cls(game, seat, position.tableau.copy(), tuple(hand))

    def __hash__(self) -> int:
        """Leaves out the board, the options and the tiles on the board, which cannot be hashed."""
        open_parts = [part for part in vars(self.tableau).values() if isinstance(part, (int, str, tuple))]
        return hash((self.seat, self.hand, *open_parts))

    @property
    def is_to_move(self) -> bool:
        return self.tableau.to_move == self.seat and not self.tableau.ending

    def legal_moves(self) -> list[str]:
        """This seat's moves: none unless it is its turn."""
        return self.tableau.legal_moves(self.hand) if self.is_to_move else []

    def why_not(self, move: str) -> KeltisError | None:
        """Why this seat may not make a move now; None if it may."""
        legal = self.legal_moves()
        if move in legal:
            return None
        if not legal:
            return KeltisError("no_move_to_choose")
        verb, _, target = move.partition(" ")
        # The other choices would show the hand to whoever reads the error, so only verbs are named.
        verbs = ", ".join(dict.fromkeys(_without_card(other) for other in legal))
        return self.tableau.refusal(verb, target, self.hand) or KeltisError("not_now", legal=verbs)

    def scores_after(self, move: str) -> list[int]:
        """Each seat's total after one of this seat's moves, without what only luck could bring."""
        if refusal := self.why_not(checks.text(move, "move")):
            raise refusal
        return self.preview(move).scores

    def unseen(self) -> list[str]:
        """The cards or tiles whose place this seat does not know."""
        return self.tableau.unseen(self.seat, self.hand)

    def sample(self, seed: int) -> "Game":
        """A game that looks the same to this seat, with all that it cannot know dealt anew."""
        from keltis_core.sample import SampledGame  # here, because it imports this module

        return SampledGame(self, seed)

    def imagine(self, chance: Chance) -> Position[Open]:
        """The bare position of a sample, on which the bots here search without any checks."""
        return Position(self.tableau.copy(), self.tableau.imagine(self.seat, self.hand, chance))

    def preview(self, move: str) -> Preview:
        """What a legal move would do, short of anything that it would reveal."""
        position = self.imagine(_AnyOrder())
        events = position.apply_and_tell(move)
        sure = next((place for place, event in enumerate(events) if event.reveals), len(events))
        after = position.tableau
        # A reroll may win a wishing stone, but that is not sure.
        scored = self.tableau if any(event.kind == "stone" for event in events[sure:]) else after
        return Preview(events[:sure], sure < len(events), bool(after.ending), after.phase, scored)


def _without_card(move: str) -> str:
    verb, _, target = move.partition(" ")
    return f"{verb} …" if verb in ("play", "discard", "pair", "reroll") and target else move


class _AnyOrder:
    """Chance for a preview, which never looks at what chance decided."""

    def shuffle(self, items: list[Any], /) -> None:
        pass

    def randrange(self, stop: int, /) -> int:
        return 0
