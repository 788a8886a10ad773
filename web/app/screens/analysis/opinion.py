"""What the coach says of the position on the board."""

from collections.abc import Sequence
from typing import Any

from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.table.coaching import best_moves, change, shown_cost
from app.table.phrases import advice_text, line_text, move_text, reason_text, swing_text
from keltis_core.coach.advice import Advice
from keltis_core.coach.review import MISTAKE, Swing
from keltis_core.view import View


def played_text(view: View[Any], played: str, advice: Advice | None) -> Child:
    """The game's move here, and once the coach has answered, what it was worth."""
    move = _("Played: {move}", move=move_text(view, played))
    if not advice:
        return move
    if advice.is_good:
        return move, " ", h("b.grade.good", _("Best move") if advice.cost == 0 else _("Good"))
    grade = _("Mistake") if advice.cost >= MISTAKE else _("Slip")
    return move, " ", h("b.grade.bad", f"{grade} {change(-shown_cost(advice))}")


def why(view: View[Any], advice: Advice, names: Sequence[str]) -> str:
    if advice.is_good and not advice.cost:
        return advice_text(view, advice, names)
    best = line_text(view, advice.best)
    lead = _("A shade better: {move}.", move=best) if advice.is_good else _("Better: {move}.", move=best)
    return f"{lead} {reason_text(view, advice.reason, names)}"


def luck_text(swings: Sequence[Swing], names: Sequence[str]) -> list[Html]:
    return [
        h("p.stroke", h("i.dot.luck"), h("span", f"{swing_text(swing, names)} ({change(swing.change)})"))
        for swing in swings
    ]


def on_moves(view: View[Any], played: str, advice: Advice, names: Sequence[str]) -> Child:
    knows = _("These chances rest on what the player could see. The graph knows all hands.")
    return (
        h("p.why", why(view, advice, names), id="why"),
        best_moves(view, advice.ratings, played, _("played"), "try"),
        h("p.muted", knows) if view.hand else None,
    )
