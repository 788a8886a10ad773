"""One seat's game at a glance: its accuracy, the turning point, its best move and its worst."""

from app.games.kit import pieces
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.coach.analysis import Analysis
from app.play.coach.progress import Loss
from app.screens.analysis.graph import Seats
from app.table.coaching import change, level_text, percent
from app.table.phrases import move_text, swing_text
from app.ui.widgets import button, icon
from keltis_core.coach.levels import accuracy
from keltis_core.coach.review import Point, Swing, TurningPoint, Verdict


def progress(done: int, turns: int, has_failed: bool) -> Html:
    if has_failed:
        return h("p.problem", _("The coach could not go through the rest of this game."))
    return h(
        "div.working",
        h("label", _("The coach is going through the game…"), for_="analysis-progress"),
        h("progress", id="analysis-progress", value=done, max=turns),
    )


def summary(analysis: Analysis, seats: Seats, puzzle: str, is_opening: bool) -> Child:
    if not analysis.turns:
        return None
    review, seat = analysis.review, seats.chosen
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
    turning = review.turning_point(seat, None if analysis.is_resigned else analysis.end(seat))
    finest, worst = review.finest(seat)[:1], review.costliest(seat)[:1]
    moments = (
        _turning(analysis, seats, turning) if turning else _nothing(_("No single turn decided this game.")),
        [
            _decision(analysis, _("Best move, against a weaker player’s"), each, each.gain, "best-move")
            for each in finest
        ]
        or _nothing(_("No move stood out as hard to find.")),
        [_decision(analysis, _("Worst move"), each, -each.cost, "worst-move") for each in worst]
        or _nothing(_("No mistakes. Well played!")),
    )
    practise = icon("i-learn"), _("Practise my mistakes")
    return (
        h("h2", _("Summary")),
        h("div.tabs", tabs, role="group", aria_label=_("Player")),
        _accuracy(analysis.game.name, Loss.of(review, seat)),
        h("ol.moments.highlights", moments),
        h(
            "div.buttons",
            button(_("Go through the game"), "visit", "0", "primary", id="begin") if is_opening else None,
            button(practise, "go", f"/puzzle/{puzzle}", id="practise") if puzzle else None,
        ),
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


def played_move(analysis: Analysis, verdict: Verdict) -> str:
    return move_text(analysis.game.cut(verdict.number).view(verdict.seat), verdict.move)


def _decision(analysis: Analysis, title: str, verdict: Verdict, figure: float, name: str) -> Html:
    return _moment(analysis, title, verdict, played_move(analysis, verdict), change(figure), name)


def _turning(analysis: Analysis, seats: Seats, turning: TurningPoint) -> Html:
    before, after, cause = turning
    said = _(
        "{whose} went from {before} to {after}.",
        whose=seats.chance_name(seats.chosen),
        before=percent(before.chance),
        after=percent(after.chance),
    )
    if isinstance(cause, Swing):
        why = swing_text(cause, seats.names)
    elif cause:
        why = _(
            "Most of that was one move. {name}: “{move}” ({change})",
            change=change(-cause.cost),
            name=seats.names[cause.seat],
            move=played_move(analysis, cause),
        )
    return _moment(
        analysis,
        _("Turning point"),
        cause or before,
        (said, h("br"), why) if cause else said,
        "",
        "turning-point",
    )


def _moment(
    analysis: Analysis, title: str, event: Point | Swing | Verdict, words: Child, figure: str, name: str
) -> Html:
    turn = analysis.turn_at(event)
    head = h("strong", title, h("small", " · ", _("Turn {n}", n=turn)))
    parts = h("span", head, words), h("b.amount", figure) if figure else None
    return h("li", h("button", parts, type="button", id=name, data_action="visit", data_value=event.number))


def _nothing(words: str) -> Html:
    return h("li", h("div", words))
