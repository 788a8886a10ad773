"""What the coach says about one position: for a hint, on the analysis board, and to a puzzle's answer."""

from typing import Any, NamedTuple

from keltis_core.bots import Rating, chance_for, family, ratings
from keltis_core.bots.effort import Effort
from keltis_core.coach.reasons import CLOSE, Reason, cost_of, merit, reason
from keltis_core.coach.sequels import Sequel, sequels
from keltis_core.errors import KeltisError
from keltis_core.view import View

CONTRASTS = 4  # a best move is set against at most so many others in search of a plain reason
GRAVE = 0.15  # one count is seldom all that there is to so costly a mistake
WEAKER = ("medium", "easy")  # the levels that a best move is measured against, the stronger first


class Advice(NamedTuple):
    ratings: tuple[Rating, ...]  # every legal move, as `analyse` gives them
    other: Rating | None  # the move against which `explained` is set; None if there is only one
    reason: Reason
    cost: float  # the winning chance that the move asked about gives away, in whole percent
    explained: Rating  # the move that the reason speaks for: the one asked about if none is better
    missed_by: str = ""  # the weaker level whose mistake `other` would be
    sequels: tuple[
        Sequel, ...
    ] = ()  # if the reason leaves much unsaid: what follows `explained`, and `other`

    @property
    def best(self) -> Rating:
        return self.ratings[0]

    @property
    def is_good(self) -> bool:
        """Whether the move asked about is the best, or nearly as good."""
        return self.cost < CLOSE

    @property
    def equal(self) -> Rating | None:
        """Another move that is as good as the one explained."""
        ties = (each for each in self.ratings if not cost_of(self.best, each))
        return next((each for each in ties if each != self.explained), None)


def weaker_choice(view: View[Any], move: str) -> tuple[str, str]:
    """The strongest of the weaker levels that would choose another move, and that move; or "" and `move`."""
    bots, chance = family(view.game), chance_for(view, 0)
    choices = ((level, bots.choose(view, level, Effort(), chance)) for level in WEAKER)
    return next((pair for pair in choices if pair[1] != move), ("", move))


def advise(
    view: View[Any], move: str | None = None, budget: float | None = None, settled: bool = True
) -> Advice:
    """Why the best move is better than `move`; or, if none is better, what speaks for that one.

    Unsettled advice comes much sooner in the card games. It has the same figures, but may put another of
    several equal moves first.
    """
    rated = tuple(ratings(view, budget, settled))
    if refusal := (view.why_not(move) if move else None if rated else KeltisError("no_move_to_choose")):
        raise refusal
    best, by_move = rated[0], {rating.move: rating for rating in rated}
    own = by_move[move or best.move]
    if len(rated) == 1:
        return Advice(rated, None, Reason("only_move"), 0.0, best)
    if cost := cost_of(best, own):
        advice = Advice(rated, own, reason(view, best, own), cost, best)
    else:
        level, instead = weaker_choice(view, move) if move else ("", own.move)
        if cost_of(own, by_move[instead]) < CLOSE:
            return _against_others(view, rated, own)
        advice = Advice(rated, by_move[instead], reason(view, own, by_move[instead]), 0.0, own, level)
    if advice.other and (advice.reason.code == "subtle" or cost >= GRAVE):
        return advice._replace(sequels=sequels(view, advice.explained, advice.other))
    return advice


def _against_others(view: View[Any], rated: tuple[Rating, ...], own: Rating) -> Advice:
    """Nothing is held against a move that is as good."""
    worse = [other for other in rated if cost_of(own, other) > 0][:CONTRASTS]
    equal = [other for other in rated if other != own and not cost_of(own, other)][:CONTRASTS]
    for others, explain in ((worse, reason), (equal, merit)):
        for other in others:
            if (found := explain(view, own, other)).is_plain:
                return Advice(rated, other, found, 0.0, own)
    other = (equal or worse)[0]
    return Advice(rated, other, (merit if equal else reason)(view, own, other), 0.0, own)
