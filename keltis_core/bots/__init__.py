"""The bots: one seat's view in, one move out."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from keltis_core import checks
from keltis_core.bots.effort import Effort
from keltis_core.chance import SEED_BITS
from keltis_core.errors import KeltisError
from keltis_core.rules import part_of
from keltis_core.rules.tableau import MAX_MOVES
from keltis_core.view import View

if TYPE_CHECKING:
    from random import Random

LEVELS = ("easy", "medium", "hard", "expert")

# Challenge links name it. Raise it whenever a level's moves with `budget=None` change.
BOTS_VERSION = 3

MAX_BUDGET = 1e9

DEEP = 10  # a second opinion may do so many times the work of `expert`


class Rating(NamedTuple):
    move: str
    chance: float  # of winning, for the seat that makes it; a shared win counts in part
    then: tuple[str, ...] = ()  # the moves that the rating expects to follow, up to the draw


class Family(Protocol):
    """One game's bots: `BOTS` in its package."""

    def choose(self, view: View[Any], level: str, effort: Effort, chance: "Random") -> str:
        """One of two or more legal moves."""

    def rate(
        self, view: View[Any], moves: Sequence[str], effort: Effort, chance: "Random | None"
    ) -> list[Rating]:
        """The judgement that `expert` plays by: its move first, and at least `moves`, best first.

        Without `chance`, moves that are too close to call may stand in another order. No figure changes.
        """

    def second_opinion(self, view: View[Any], moves: Sequence[str], chance: "Random") -> list[float]:
        """The moves' chances after a deeper look with DEEP times the work; none if it sees no more."""

    def chance(self, view: View[Any]) -> float:
        """The seat's chance to win a running game, at a first look."""

    def luck(self, before: View[Any], move: str, after: View[Any], /) -> float:
        """By how much what the move drew, flipped or rolled is better for the seat than the average."""


def family(game: str) -> Family:
    bots: Family = part_of(game, __name__).BOTS
    return bots


def chance_for(view: View[Any], seed: int) -> "Random":
    """A bot's own dice. They differ from move to move, also when a whole game uses one seed."""
    from random import Random

    return Random(seed % (1 << SEED_BITS) * MAX_MOVES + view.tableau.moves_played)


def choose_move(view: View[Any], level: str = "expert", budget: float | None = 1.0, seed: int = 0) -> str:
    """A legal move for the seat whose view it is, after at most `budget` seconds of thought.

    With `budget=None` a level does its fixed amount of work: the same view and seed give the same move.
    """
    _check_view(view)
    checks.one_of(level, "level", LEVELS)
    effort = Effort(_checked_budget(budget))
    if not isinstance(seed, int) or isinstance(seed, bool):
        raise KeltisError("bad_seed", value=checks.brief(seed))
    legal = view.legal_moves()
    if not legal:
        raise KeltisError("no_move_to_choose")
    if len(legal) == 1:
        return legal[0]
    return family(view.game).choose(view, level, effort, chance_for(view, seed))


def analyse(view: View[Any], budget: float | None = None) -> list[tuple[str, float]]:
    """Every legal move with the seat's chance to win after it, best first. The first is `expert`'s."""
    return [(rating.move, rating.chance) for rating in ratings(view, budget)]


def ratings(view: View[Any], budget: float | None = None, settled: bool = True) -> list[Rating]:
    """What `analyse` reads. It is much quicker if the order of equal moves need not be settled."""
    _check_view(view)
    effort, legal = Effort(_checked_budget(budget)), view.legal_moves()
    return (
        family(view.game).rate(view, legal, effort, chance_for(view, 0) if settled else None) if legal else []
    )


def _check_view(view: object) -> None:
    if not isinstance(view, View):
        raise KeltisError("not_a_view", value=checks.brief(view))


def _checked_budget(budget: object) -> float | None:
    if budget is None:
        return None
    if isinstance(budget, bool) or not isinstance(budget, int | float) or not budget >= 0:
        raise KeltisError("bad_budget", value=checks.brief(budget))
    return min(budget, MAX_BUDGET)
