"""What the coach says of the position on the board."""

from collections.abc import Sequence
from typing import Any

from app.games import drawing_of
from app.games.kit import pieces
from app.games.kit.words import card_name
from app.platform.html import Child, Html, h
from app.platform.i18n import N_, _
from app.table import narration
from app.table.coaching import best_moves, change, percent
from app.table.phrases import advice_text, line_text, merits_text, move_text, reason_text
from app.ui.widgets import number
from keltis_core.coach.advice import Advice
from keltis_core.coach.reasons import cost_of
from keltis_core.coach.review import Grade, grade
from keltis_core.coach.sequels import Sequel
from keltis_core.rules.events import Event
from keltis_core.view import View

TOLD = ("play", "discard", "unlay", "draw", "walk", "stone", "leprechaun", "end")
GRADES: dict[Grade, str] = {
    "best": N_("Best move"),
    "good": N_("Good move"),
    "small_mistake": N_("Small mistake"),
    "mistake": N_("Mistake"),
    "big_mistake": N_("Big mistake"),
}


def played_text(view: View[Any], played: str, advice: Advice | None) -> Child:
    """The game's move here, and once the coach has answered, how good it was."""
    move = _("Played: {move}", move=move_text(view, played))
    if not advice or not advice.other:
        return move
    label = _(GRADES[grade(advice.cost)]), f" {change(-advice.cost)}" if advice.cost else None
    return move, " ", h(f"b.grade.{'good' if advice.is_good else 'bad'}", label)


def why(view: View[Any], advice: Advice, names: Sequence[str], is_named: bool = False) -> str:
    """A best move that `is_named` already is not said again."""
    if not advice.cost:
        return (merits_text if is_named else advice_text)(view, advice, names)
    best = line_text(view, advice.best)
    lead = _("A little better: {move}.", move=best) if advice.is_good else _("Better: {move}.", move=best)
    return f"{lead} {reason_text(view, advice.reason, names)}"


def _figures(view: View[Any], advice: Advice) -> str:
    """What the move cost, or what it gained on the one that a weaker level would make."""
    if advice.other and advice.cost:
        return _(
            "With the move played, the chance to win is {own} instead of {best} ({change}).",
            own=percent(advice.other.chance),
            best=percent(advice.best.chance),
            change=change(-advice.cost),
        )
    if advice.other and advice.missed_by:
        return _(
            "This was easy to miss. The tempting “{move}” leaves a chance to win of {other}, "
            "and the move played {own} ({change}).",
            move=move_text(view, advice.other.move),
            other=percent(advice.other.chance),
            own=percent(advice.explained.chance),
            change=change(cost_of(advice.explained, advice.other)),
        )
    return ""


def on_moves(view: View[Any], played: str, advice: Advice, names: Sequence[str]) -> Child:
    """What stands below the comment: the figures, and every legal move."""
    knows = _("Each player’s chance to win is judged only by the cards that this player could see.")
    figures = _figures(view, advice)
    return (
        h("p.why", figures, id="figures") if figures else None,
        _sequels(view, advice.sequels, names) if advice.sequels else None,
        best_moves(view, advice.ratings, played, _("played"), "try", len(advice.ratings)),
        h("p.muted", knows) if view.hand else None,
    )


def hands(views: Sequence[View[Any]], names: Sequence[str]) -> Child:
    """The cards of the seats that are not to move."""
    return [
        h(
            "div.open-hand",
            h("b", names[view.seat]),
            h(
                "span",
                map(pieces.card, view.hand),
                role="img",
                aria_label=", ".join(map(card_name, view.hand)),
            ),
        )
        for view in views
    ]


def _sequels(view: View[Any], sequels: Sequence[Sequel], names: Sequence[str]) -> Html:
    drawing = drawing_of(view.game)

    def told(events: Sequence[Event]) -> str:
        """A turn without a walk is short enough as the table's news tells it."""
        if all(event.kind != "walk" for event in events):
            return narration.summary(events, drawing)
        return ", ".join(narration.phrase(event, drawing) for event in events if event.kind in TOLD)

    def column(sequel: Sequel) -> Html:
        scores = ", ".join(f"{number(n)} ({name})" for name, n in zip(names, sequel.scores, strict=True))
        turns = (
            h("li", h("b", names[seat]), ": ", told(events))
            for seat, events in narration.turns(sequel.events)
        )
        end = _("Final score: {scores}") if sequel.is_over else _("Score then: {scores}")
        head = h("b", _("After “{move}”", move=move_text(view, sequel.move)))
        return h("div", head, h("ol", turns), h("p", end.format(scores=scores)))

    note = _("A typical way for the game to go on. The coach makes up what nobody could know yet.")
    return h("div.sequels", map(column, sequels), h("p.muted", note), id="sequels")
