"""The coach's panel beside a table, and its figures in words."""

from collections.abc import Sequence
from typing import Any

from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _, ngettext
from app.play.coach.progress import Loss
from app.play.game.opponents import OPPONENTS
from app.table.phrases import line_texts
from app.ui.widgets import signed
from keltis_core.bots import Rating
from keltis_core.coach.advice import Advice
from keltis_core.coach.levels import MIN_DECISIONS, accuracy, level_like
from keltis_core.view import View

MARKED = 3  # moves


def beside(table: Html, *panel: Child, style: str) -> Html:
    return h(
        f"div.study.{style}", h("div.study-table", table), h("aside.coach", panel, aria_label=_("Coach"))
    )


def percent(share: float) -> str:
    return _("{number}%", number=round(100 * share))


def change(share: float) -> str:
    return _("{number}%", number=signed(round(100 * share)))


def level_text(game: str, loss: Loss) -> str:
    if not loss.is_telling:
        return _("There were too few decisions that mattered to give an accuracy.")
    if loss.decisions < MIN_DECISIONS:
        return ngettext(
            "Only {n} decision mattered, too few to say much.",
            "Only {n} decisions mattered, too few to say much.",
            loss.decisions,
        )
    return _(
        "That is about how the computer player {name} plays.",
        name=OPPONENTS[level_like(game, loss.mean)].name,
    )


def accuracy_text(figure: int) -> str:
    return _("Accuracy {n} of 100.", n=figure)


def loss_text(game: str, loss: Loss) -> str:
    level = level_text(game, loss)
    return f"{accuracy_text(accuracy(loss.mean))} {level}" if loss.is_telling else level


def chances(advice: Advice, count: int | None = MARKED) -> tuple[tuple[str, str], ...]:
    """For the table: of so many of the best moves, or of all."""
    return tuple((rating.move, percent(rating.chance)) for rating in advice.ratings[:count])


def best_moves(
    view: View[Any], ratings: Sequence[Rating], own: str, tag: str, action: str = "", count: int = MARKED
) -> Html:
    """So many of the best moves, and the one that was made, which gets the tag.

    With an action, each is a button.
    """

    def line(place: int, rating: Rating, text: str) -> Html:
        is_own = rating.move == own
        words = h("span", text, " ", h("em", tag) if is_own else None)
        parts = h("b", percent(rating.chance)), words
        if not action:
            return h(f"li{classes(own=is_own)}", h("div", parts))
        control = h(
            "button", parts, type="button", id=f"best-{place}", data_action=action, data_value=rating.move
        )
        return h(f"li{classes(own=is_own)}", control)

    listed = {place: each for place, each in enumerate(ratings) if place < count or each.move == own}
    lines = map(line, listed, listed.values(), line_texts(view, list(listed.values())))
    return h("ol.best-moves", lines, aria_label=_("The best moves, each with its chance to win"))
