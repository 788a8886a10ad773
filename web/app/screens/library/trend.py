"""The winning chance lost per decision, game by game, against what each bot level loses."""

from collections.abc import Sequence
from math import ceil, sqrt

from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.coach.progress import Loss
from app.play.game.opponents import OPPONENTS
from app.table.coaching import fine_percent, loss_text
from keltis_core.coach.levels import LOSSES

RECENT = 5  # games that tell the present level
LABEL_GAP = 9  # percent of the chart's height


def panel(game: str, losses: Sequence[Loss], more: Child) -> Html:
    """`losses` are by game, the latest first. `more` is what to do about games that are not analysed."""
    if not losses:
        about = _(
            "The coach can tell how much winning chance you lose per decision, and which bot plays like that."
        )
        return h("section.panel.stack", h("h2", _("Your level")), h("p", about), more, id="trend")
    recent = losses[:RECENT]
    lead = ngettext("Your last game:", "Your last {n} games:", len(recent))
    note = _(
        "Higher is better. Games with hints, and decisions in a game that was as good as over, are left out."
    )
    return h(
        "section.panel.stack",
        h("h2", _("Your level")),
        h("p", h("b", lead), " ", loss_text(game, Loss.total(recent)), id="level"),
        _chart(game, losses[::-1]),
        h("p.muted", note),
        more,
        id="trend",
    )


def _chart(game: str, losses: Sequence[Loss]) -> Html:
    levels = {level: LOSSES[game][level] for level in reversed(LOSSES[game])}
    worst = ceil(200 * max(*levels.values(), *(loss.mean for loss in losses))) / 200

    def x(index: int) -> float:
        return round(100 * (index + 0.5) / len(losses), 1)

    def y(mean: float) -> float:
        """By the root, as the strong levels lie close together."""
        return round(100 * sqrt(mean / worst), 1)

    lines, free = [], 0.0
    for level, mean in levels.items():
        if y(mean) >= free:  # else its name would cover that of a stronger level
            lines.append(h("span", h("small", OPPONENTS[level].name), style=f"top:{y(mean)}%"))
            free = y(mean) + LABEL_GAP
    points = " ".join(f"{x(index)},{y(loss.mean)}" for index, loss in enumerate(losses))
    dots = (
        h("li", h("span.sr-only", said), style=f"left:{x(index)}%;top:{y(loss.mean)}%", data_tip=said)
        for index, loss in enumerate(losses)
        for said in [fine_percent(loss.mean)]
    )
    curve = h(
        "svg",
        h("polyline", points=points),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
        aria_hidden=True,
    )
    return h("div.trend", h("div", lines, aria_hidden=True), curve, h("ol", dots))
