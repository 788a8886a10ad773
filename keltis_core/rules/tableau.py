"""What all games share: a tableau that lies open, secrets beside it, turns, scores and an end."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from keltis_core import checks
from keltis_core.boards.board import NO_BOARD, Board
from keltis_core.chance import Chance
from keltis_core.errors import KeltisError
from keltis_core.rules.events import Ending, Event, EventKind

MAX_MOVES = 5000

Item = TypeVar("Item")
Size = Literal["small", "large"]
ScoreKind = Literal[Size, "row", "grey", "bonus", "stones", "colours", "sets"]


def put(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """The tuple with one item replaced."""
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def add(counts: tuple[int, ...], index: int, amount: int = 1) -> tuple[int, ...]:
    return put(counts, index, counts[index] + amount)


class ScoreLine(NamedTuple):
    kind: ScoreKind
    points: int
    where: str = ""  # a figure's field, a row's colour, the colours of sets
    amount: int = 0  # a figure's row, a row's length, the number of stones, colours or sets


class Secrets(ABC):
    """Everything that at least one player does not know."""

    @abstractmethod
    def copy(self) -> Self: ...

    def hand(self, seat: int) -> Sequence[str]:
        return ()

    def follow(self, event: Event) -> None:  # noqa: B027
        """Change as the move did that told of this event."""


Hidden = TypeVar("Hidden", bound=Secrets)


@dataclass(kw_only=True)
class Tableau(ABC, Generic[Hidden]):
    """Everything that all players know, and the rules that change it.

    A field's value is replaced, never changed in place, so a shallow copy is a whole one.
    """

    OPTIONS: ClassVar[dict[str, tuple[object, ...]]] = {}
    SETUP: ClassVar[tuple[str, ...]] = ()

    board: Board
    seats: int
    phase: str
    stones: tuple[int, ...] = ()  # wishing stones, by seat
    options: dict[str, Any] = field(default_factory=dict)
    to_move: int = 0
    moves_played: int = 0
    ending: Ending | Literal[""] = ""  # why the game is over
    events: list[Event] | None = field(default=None, compare=False, repr=False)  # None: nobody listens

    @staticmethod
    def parse_board(data: dict[str, Any]) -> Board:
        """A game that has no board takes none."""
        checks.entries(data, "board")
        return NO_BOARD

    @classmethod
    @abstractmethod
    def deal(
        cls, board: Any, seats: int, seed: int, setup: dict[str, Any], options: dict[str, Any]
    ) -> tuple[Self, Hidden]:
        """The start of a game. `setup` fixes what the seed would decide, and is checked here."""

    @abstractmethod
    def imagine(self, seat: int, hand: Sequence[str], chance: Chance) -> Hidden:
        """Secrets that agree with all that the seat knows."""

    @abstractmethod
    def legal_moves(self, hand: Sequence[str]) -> list[str]:
        """The moves of the seat to move, who holds `hand`, while the game is running."""

    @abstractmethod
    def carry_out(self, verb: str, target: str, secrets: Hidden) -> None:
        """Make a move that is known to be legal."""

    @abstractmethod
    def refusal(self, verb: str, target: str, hand: Sequence[str]) -> KeltisError | None:
        """The rule that forbids an illegal move, if there is more to say than "not now"."""

    @abstractmethod
    def score_lines(self, seat: int) -> list[ScoreLine]: ...

    def hides_choices(self) -> bool:
        """Whether it would tell of the mover's hand to say that they have only one move."""
        return False

    def in_order(self, hand: Sequence[str]) -> list[str]:
        """A hand as a view holds it, which must not tell in what order its cards came."""
        return sorted(hand)

    def unseen(self, seat: int, hand: Sequence[str]) -> list[str]:
        """The cards or tiles whose place the seat does not know, in order."""
        return []

    def scoring_moves(self, hand: Sequence[str]) -> list[str]:
        """The legal moves, but for those after which this turn can neither score nor end the game."""
        return self.legal_moves(hand)

    def turn_of(self, seat: int, phase: str) -> Self:
        """A copy in which it is that seat's turn, and all else is as it stands."""
        twin = self.copy()
        twin.to_move, twin.phase = seat, phase
        return twin

    def copy(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__ = self.__dict__.copy()
        return twin

    def score(self, seat: int) -> int:
        return sum([line.points for line in self.score_lines(seat)])

    def scores(self) -> list[int]:
        return [self.score(seat) for seat in range(self.seats)]

    def winners(self) -> list[int]:
        tiebreak = self.stones if self.options.get("tiebreak") else (0,) * self.seats
        ranks = list(zip(self.scores(), tiebreak, strict=True))
        best = max(ranks)
        return [seat for seat, rank in enumerate(ranks) if rank == best]

    def win_shares(self) -> tuple[float, ...]:
        """By seat, as if the game ended now: tied winners share the win."""
        winners = self.winners()
        return tuple([(seat in winners) / len(winners) for seat in range(self.seats)])

    def stone_line(self, seat: int) -> ScoreLine:
        return ScoreLine("stones", self.board.stone_value(self.stones[seat]), amount=self.stones[seat])

    def tell(self, kind: EventKind, what: str = "", origin: str = "", to: str = "") -> None:
        if self.events is not None:
            self.events.append(Event(kind, self.to_move, what, origin, to))

    def gain_stone(self, where: str, colour: str = "") -> None:
        self.stones = add(self.stones, self.to_move)
        self.tell("stone", colour, to=where)

    def pass_turn(self) -> None:
        self.to_move = (self.to_move + 1) % self.seats

    def end(self, why: Ending) -> None:
        self.ending = why
        self.tell("end", why)
