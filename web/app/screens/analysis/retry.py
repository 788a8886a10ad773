"""Trying a mistake again: the coach keeps quiet until a good move is found, or asked for."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from app.platform.html import Child, h
from app.platform.i18n import _
from app.screens.analysis import opinion
from app.table.coaching import change
from app.table.phrases import move_text, reason_text
from app.ui.widgets import button
from keltis_core.coach.advice import Advice
from keltis_core.coach.reasons import CLOSE, cost_of
from keltis_core.view import View


class Retry(NamedTuple):
    tried: str = ""  # the latest attempt
    has_given_up: bool = False

    def cost(self, advice: Advice | None) -> float | None:
        """Of the attempt; None if there is none, or no advice to judge it by."""
        if not advice:
            return None
        return next((cost_of(advice.best, each) for each in advice.ratings if each.move == self.tried), None)

    def is_solved(self, advice: Advice | None) -> bool:
        cost = self.cost(advice)
        return cost is not None and cost < CLOSE

    def is_over(self, advice: Advice | None) -> bool:
        return self.has_given_up or self.is_solved(advice)


def words(retry: Retry, view: View[Any], played: str, advice: Advice | None, names: Sequence[str]) -> str:
    if not (retry.tried or retry.has_given_up):
        return _("“{move}” was a mistake. Find a better move.", move=move_text(view, played))
    if not advice:
        return _("Thinking…")
    if retry.has_given_up:
        return opinion.why(view, advice, names)
    tried, cost = move_text(view, retry.tried), retry.cost(advice) or 0
    if not retry.is_solved(advice):
        return _("“{move}” is not it ({change}). Try another move.", move=tried, change=change(-cost))
    if retry.tried != advice.best.move:
        return _("Right! “{move}” is a good move here.", move=tried)
    return f"{_('Right!')} {reason_text(view, advice.reason, names)}"


def comment(
    retry: Retry,
    view: View[Any],
    played: str,
    advice: Advice | None,
    names: Sequence[str],
    moves: int,
    mistakes: Sequence[int],
) -> Child:
    """At the position after so many `moves`. `mistakes` has those before each of the seat's."""
    done = sum(number <= moves for number in mistakes)
    if not retry.is_over(advice):
        onward = button(_("Show the answer"), "answer", id="answer")
    else:
        onward = button(
            _("Next mistake") if done < len(mistakes) else _("Summary"), "mistake", "", "primary", id="onward"
        )
    count = h("b", _("Mistake {n} of {total}", n=done, total=len(mistakes))) if moves in mistakes else None
    return h("div.retry", count, onward), h("p.why", words(retry, view, played, advice, names), id="attempt")
