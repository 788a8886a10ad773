"""The whole game from one seat: its level, its costliest decisions, the strokes of luck, and their sum."""

from collections.abc import Sequence

from app.games.kit import pieces
from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.coach.analysis import Analysis
from app.play.coach.progress import Loss
from app.table.coaching import change, loss_text, percent
from app.table.phrases import move_text, swing_text
from app.ui.widgets import button, icon
from keltis_core.coach.review import Review

LISTED = 6  # decisions, and strokes of luck


def progress(done: int, turns: int, has_failed: bool) -> Html:
    if has_failed:
        return h("p.problem", _("The coach could not go through the rest of this game."))
    return h(
        "div.working",
        h("label", _("The coach is going through the game…"), for_="analysis-progress"),
        h("progress", id="analysis-progress", value=done, max=turns),
    )


def whole(analysis: Analysis, seat: int, names: Sequence[str], colours: Sequence[int], puzzle: str) -> Child:
    if not analysis.turns:
        return None
    tabs = (
        button(
            (pieces.figure(colours[other]), h("span", name)),
            "seat",
            str(other),
            id=f"seat-{other}",
            aria_pressed=other == seat,
        )
        for other, name in enumerate(names)
    )
    practise = icon("i-learn"), _("Practise my mistakes")
    return (
        h("h2", _("The whole game")),
        h("div.tabs", tabs, role="group", aria_label=_("Player")),
        h("p", loss_text(analysis.game.name, Loss.of(analysis.review, seat)), id="level"),
        _mistakes(analysis, seat),
        button(practise, "go", f"/puzzle/{puzzle}", "primary", id="practise") if puzzle else None,
        _luck(analysis, names),
        _ledger(analysis.review, seat),
    )


def _moment(moves: int, turn: int, what: str, figure: str) -> Html:
    parts = h("b", _("Turn {n}", n=turn)), h("span", what), h("b.amount", figure)
    return h("li", h("button", parts, type="button", data_action="visit", data_value=moves))


def _mistakes(analysis: Analysis, seat: int) -> Child:
    """The smaller costs make up the rest, so that the list adds up to the ledger's figure."""
    game, review = analysis.game, analysis.review
    listed = review.costliest(seat)[:LISTED]
    lines = [
        _moment(n, analysis.turn_of[n], move_text(game.cut(n).view(seat), move), change(-cost))
        for n, _seat, move, _chance, cost in listed
    ]
    others = sum(each.seat == seat and each.cost > 0 for each in review.verdicts) - len(listed)
    rest = round(review.splits[-1][seat].own, 2) + sum(round(each.cost, 2) for each in listed)
    smaller = ngettext("{n} smaller loss", "{n} smaller losses together", others)
    return (
        h("h3", h("i.dot.mistake"), _("Costliest decisions")),
        h("ol.moments", lines, id="mistakes")
        if lines
        else h("p.flawless", icon("i-check"), _("No clear mistake. Well played!")),
        h("p.rest", smaller, h("b.amount", change(rest))) if others and rest < -0.005 else None,
    )


def _luck(analysis: Analysis, names: Sequence[str]) -> Child:
    """Each figure is the change for whoever had the luck."""
    greatest = sorted(analysis.review.swings, key=lambda swing: -abs(swing.change))[:LISTED]
    lines = [
        _moment(
            swing.number, analysis.turn_of[swing.number - 1], swing_text(swing, names), change(swing.change)
        )
        for swing in sorted(greatest)
    ]
    heading = h("h3", h("i.dot.luck"), _("Greatest strokes of luck"))
    return (heading, h("ol.moments", lines, id="luck")) if lines else None


def _ledger(review: Review, seat: int) -> Child:
    start, end, split = review.chances[0][seat], review.chances[-1][seat], review.splits[-1][seat]
    own, rivals = round(split.own, 2), round(split.rivals, 2)
    entries = {
        _("Chance at the start"): percent(start),
        _("Own decisions"): change(own),
        _("Others’ decisions"): change(rivals),
        # Luck is the rest, also of the rounded figures, so that the sum on the page is right.
        _("Luck"): change(round(end, 2) - round(start, 2) - own - rivals),
        _("At the end"): percent(end),
    }
    lines = (h("div", h("dt", name), h("dd.amount", figure)) for name, figure in entries.items())
    note = (
        h("p.muted", _("Gains and losses add up over the whole game.")) if max(map(abs, split)) > 1 else None
    )
    return h("h3", _("Skill and luck")), h("dl.ledger", lines), note
