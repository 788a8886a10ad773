"""Why one move is better than another: the weightiest fact in which the two differ."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple, get_args

from keltis_core.bots import Rating
from keltis_core.coach.facts import Count, Fact, Flaw, Merit, Outcome
from keltis_core.rules import part_of
from keltis_core.view import View

CLOSE = 0.025  # a move that costs less winning chance, which is up to 2% as shown, is no mistake
PLAIN = 0.6  # differences that together are worth less explain nothing

# `close` and `subtle` say that no fact tells the moves apart; `only_move`, that there is no other.
Code = Literal[Count, Merit, Flaw, "close", "subtle", "only_move"]


class Reason(NamedTuple):
    """A count has both moves' numbers, the better's first. A merit is the better's, a flaw the other's."""

    code: Code
    numbers: tuple[int, ...] = ()
    what: str = ""
    seat: int | None = None
    moves: tuple[str, ...] = ()  # the better, and the other

    @property
    def is_plain(self) -> bool:
        return self.code not in ("close", "subtle")


def whole(chance: float) -> float:
    """A chance as it is shown: in whole percent."""
    return round(100 * chance) / 100


def cost_of(better: Rating, other: Rating) -> float:
    """The difference of the chances as they are shown, so that no figure or label can disagree with them."""
    return whole(whole(better.chance) - whole(other.chance))


def facts_of(game: str) -> Callable[[Outcome[Any]], Iterable[Fact]]:
    facts: Callable[[Outcome[Any]], Iterable[Fact]] = part_of(game, "keltis_core.coach").facts
    return facts


def differences(view: View[Any], better: Rating, other: Rating) -> Iterator[tuple[float, Reason]]:
    """All that speaks for the better move, each with its weight. Both turns are played on at their best."""
    ours, theirs = (_facts(view, rating) for rating in (better, other))
    for code, (_, worth, numbers, what, seat, is_reason) in ours.items():
        if code in get_args(Count):
            if (
                is_reason
                and code in theirs
                and numbers != theirs[code].numbers
                and worth > theirs[code].worth
            ):
                yield worth - theirs[code].worth, Reason(code, numbers + theirs[code].numbers, what, seat)
        elif code in get_args(Merit) and code not in theirs:
            yield worth, Reason(code, numbers, what, seat)
    for code, (_, worth, numbers, what, seat, _) in theirs.items():
        if code in get_args(Flaw) and code not in ours:
            yield -worth, Reason(code, numbers, what, seat)


def reason(view: View[Any], better: Rating, other: Rating) -> Reason:
    return _weightiest(differences(view, better, other), better, other)


def merit(view: View[Any], own: Rating, equal: Rating) -> Reason:
    """What speaks for one of two equal moves, without running the other down."""
    merits = (pair for pair in differences(view, own, equal) if pair[1].code in get_args(Merit))
    return _weightiest(merits, own, equal)


def _weightiest(weighed: Iterable[tuple[float, Reason]], better: Rating, other: Rating) -> Reason:
    listed = list(weighed)
    _, found = max(listed, key=lambda pair: pair[0], default=(0, None))
    if not found or round(sum(weight for weight, _ in listed), 2) < PLAIN:
        found = Reason("close" if cost_of(better, other) < CLOSE else "subtle")
    return found._replace(moves=(better.move, other.move))


_latest: list[tuple[View[Any], Rating, dict[Code, Fact]]] = []  # a move is often set against several others


def _facts(view: View[Any], rating: Rating) -> dict[Code, Fact]:
    if not (kept := [entry for entry in _latest if entry[0] is view and entry[1] == rating]):
        found: dict[Code, Fact] = {}
        for fact in facts_of(view.game)(Outcome(view, (rating.move, *rating.then))):
            found.setdefault(fact.code, fact)
        kept = [(view, rating, found)]
    _latest[:] = [*_latest[-1:], *kept]
    return kept[0][2]
