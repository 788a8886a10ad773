"""One seat's game at a glance: its story, its accuracy, and the ways into it."""

from app.games.kit import pieces
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.coach.analysis import Analysis
from app.play.coach.progress import Loss
from app.screens.analysis import story
from app.screens.analysis.graph import Seats
from app.table.coaching import level_text
from app.ui.widgets import button
from keltis_core.coach.advice import Advice
from keltis_core.coach.levels import accuracy


def progress(done: int, turns: int, has_failed: bool) -> Html:
    if has_failed:
        return h("p.problem", _("The coach could not go through the rest of this game."))
    return h(
        "div.working",
        h("label", _("The coach is going through the game…"), for_="analysis-progress"),
        h("progress", id="analysis-progress", value=done, max=turns),
    )


def summary(analysis: Analysis, seats: Seats, advice: Advice | None) -> Child:
    """The `advice` is on the seat's lesson, once it has come."""
    seat = seats.chosen
    tabs = (
        button(
            (pieces.figure(seats.colours[other]), h("span", name)),
            "seat",
            str(other),
            id=f"seat-{other}",
            aria_pressed=other == seat,
        )
        for other, name in enumerate(seats.names)
    )
    again = button(_("Try my mistakes again"), "mistake", id="again")
    return (
        h("div.tabs", tabs, role="group", aria_label=_("Player")),
        story.story(analysis, seats, advice),
        h(
            "div.buttons",
            button(_("Go through the game"), "visit", "0", "primary", id="begin"),
            again if story.mistakes(analysis, seat) else None,
        ),
        _accuracy(analysis.game.name, Loss.of(analysis.review, seat)),
    )


def _accuracy(game: str, loss: Loss) -> Html:
    if not loss.is_telling:
        return h("p", level_text(game, loss), id="level")
    figure = accuracy(loss.mean)
    return h(
        "div.accuracy",
        h("b", str(figure), id="accuracy", style=f"--share:{figure}%"),
        h(
            "p",
            h("strong", _("Accuracy, from 0 to 100")),
            h("span", level_text(game, loss), " ", _("100 means the best move every time.")),
        ),
        id="level",
    )
