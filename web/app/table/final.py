"""The end of a game: a score sheet with a line for each player, and what to do next."""

from collections.abc import Sequence
from typing import Any

from app.games.kit import pieces, words
from app.games.kit.drawing import Drawing
from app.games.kit.scene import Scene
from app.platform.html import Html, classes, h
from app.platform.i18n import _, ngettext
from app.table import count
from app.table.count import CountStep
from app.table.results import Result
from app.ui.widgets import button, icon, number, signed, spoken
from keltis_core.rules.tableau import ScoreLine


def render(drawing: Drawing[Any], scene: Scene[Any], result: Result, counted: int | None) -> Html:
    """While the count runs, `counted` is the number of its steps that are on the sheet.

    The words and buttons of the result keep their room meanwhile, so that the table does not jump.
    """
    steps, is_done = count.steps(drawing, scene), counted is None
    waits = {} if is_done else {"inert": True}
    winners = (pieces.figure(scene.colours[seat], "large") for seat in result.crowned)
    verdict = h("h2", result.headline, id="verdict", tabindex=-1, data_focus=is_done)
    now = (steps[counted - 1].picture, steps[counted - 1].label) if counted else result.cause
    skip = button(_("Skip the count"), "skip_count", id="skip-count", data_pick="next", data_focus=True)
    return h(
        f"section.final{classes(counting=not is_done)}",
        h(
            "div.outcome-words",
            h("div", h("div.podium", winners), verdict, h("p.cause", result.cause), result.note, **waits),
            None if is_done else h("div.meanwhile", h("h2", _("The final count")), h("p.cause", now)),
        ),
        _sheet(drawing, scene, result, steps, counted),
        h(
            "div.ways-on",
            None if is_done else h("div.meanwhile", skip),
            h("div.next-steps", result.buttons, id="next-steps", **waits),
        ),
        id="final",
        aria_label=_("Result"),
    )


def _sheet(
    drawing: Drawing[Any], scene: Scene[Any], result: Result, steps: Sequence[CountStep], counted: int | None
) -> Html:
    heads = (
        h("th", step.picture, spoken(step.label), scope="col", title=step.label, data_now=counted == n)
        for n, step in enumerate(steps, 1)
    )
    series = (h("th.running", standing.label, scope="col") for standing in result.standings)
    total = _("This game") if result.standings else _("Total")
    head = h("tr", h("td"), heads, h("th.total", total, scope="col"), series)

    def line(seat: int) -> Html:
        crowned, cells = counted is None and seat in result.crowned, []
        for n, step in enumerate(steps):
            place = {"id": f"sum-{seat}-{n}", "data_now": counted == n + 1}
            is_counted = counted is None or n < counted
            cells.append(_cell(drawing, scene.colours[seat], step, seat, is_counted, **place))
        running = (
            h("td.running", h("span.heading", each.label), h("b", number(each.scores[seat])))
            for each in result.standings
        )
        total = _total(scene, seat, steps, counted)
        return h(f"tr{classes(winner=crowned)}", _who(scene, seat, crowned), cells, total, running)

    lines = map(line, range(len(scene.names)))
    return h(
        f"table.sum{classes(series=result.standings)}",
        h("thead", head),
        h("tbody", lines),
        style=f"--steps:{len(steps)}",
    )


def _who(scene: Scene[Any], seat: int, is_crowned: bool) -> Html:
    crown = icon("i-crown") if is_crowned else None
    who = h("span.who", pieces.figure(scene.colours[seat]), crown, h("span", scene.names[seat]))
    return h("th", who, scope="row")


def _cell(
    drawing: Drawing[Any], colour: int, step: CountStep, seat: int, is_counted: bool, **attributes: Any
) -> Html:
    if (line := step.lines[seat]) is None or not is_counted:
        return h("td", h("span.none", "–") if is_counted else None, **attributes)
    doubles = pieces.figure(colour, "large") if line.kind == "large" else None
    points = h("b", spoken(_what(drawing, line)), doubles, signed(line.points))
    amount = (
        h("small", line.amount, pieces.stone(), aria_hidden=True)
        if line.kind in ("stones", "colours")
        else None
    )
    picture = h("span.heading", step.picture)  # for large type, at which the sheet has no head
    return h(f"td{classes(minus=line.points < 0)}", amount, picture, points, **attributes)


def _what(drawing: Drawing[Any], line: ScoreLine) -> str:
    if line.kind in ("small", "large"):
        return f"{words.figure_name(line.kind)}, {drawing.field_name(line.where)}: "
    if line.kind == "row":
        colour = words.colour_name(line.where)
        if drawing.has_hands:
            return ngettext("{colour}, {n} card", "{colour}, {n} cards", line.amount, colour=colour) + ": "
        return ngettext("{colour}, {n} tile", "{colour}, {n} tiles", line.amount, colour=colour) + ": "
    return "" if line.kind == "bonus" else f"{line.amount}: "


def _total(scene: Scene[Any], seat: int, steps: Sequence[CountStep], counted: int | None) -> Html:
    """The true total is there from the start, for screen readers and for programs, which need a hyphen."""
    score = scene.scores[seat]
    if counted is None and score >= 0:
        return h("td.total", h("b", score, data_final_score=seat))
    so_far = (
        score
        if counted is None
        else sum(line.points for step in steps[:counted] if (line := step.lines[seat]))
    )
    shown = h("b.so-far", number(so_far), id=f"so-far-{seat}-{counted}", aria_hidden=True)
    return h("td.total", h("b.sr-only", score, data_final_score=seat), shown)
