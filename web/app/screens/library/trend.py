"""The player's accuracy, game by game, against that of the computer players."""

from collections.abc import Sequence

from app.platform.html import Child, Html, h
from app.platform.i18n import _, ngettext
from app.play.coach.progress import Loss
from app.play.game.opponents import OPPONENTS
from app.table.coaching import accuracy_text, loss_text
from keltis_core.coach.levels import LOSSES, accuracy

RECENT = 5  # games that tell the present level
LABEL_GAP = 9  # percent of the chart's height


def panel(game: str, losses: Sequence[Loss], are_the_latest: bool, more: Child) -> Html:
    """`losses` are by game, the latest first. `more` is what to do about games that are not analysed."""
    if not losses:
        about = _(
            "The coach can tell how close your moves come to the best ones, and which "
            "computer player plays like that."
        )
        return h("section.panel.stack", h("h2", _("Your accuracy")), h("p", about), more, id="trend")
    recent = losses[:RECENT]
    lead = ngettext("Your last game:", "Your last {n} games:", len(recent))
    if not are_the_latest:
        lead = ngettext("Your last analysed game:", "Your last {n} analysed games:", len(recent))
    note = _(
        "Higher is better: 100 means the best move every time. Games with help are left out, "
        "and so are moves made when a game was as good as decided."
    )
    return h(
        "section.panel.stack",
        h("h2", _("Your accuracy")),
        h("p", h("b", lead), " ", loss_text(game, Loss.total(recent)), id="level"),
        _chart(game, losses[::-1]),
        h("p.muted", note),
        more,
        id="trend",
    )


def _chart(game: str, losses: Sequence[Loss]) -> Html:
    levels = {level: LOSSES[game][level] for level in reversed(LOSSES[game])}
    lowest = accuracy(max(*levels.values(), *(loss.mean for loss in losses))) // 10 * 10

    def x(index: int) -> float:
        return round(100 * (index + 0.5) / len(losses), 1)

    def y(mean: float) -> float:
        return round(100 * (100 - accuracy(mean)) / (100 - lowest), 1)

    lines, free = [], 0.0
    for level, mean in levels.items():
        if y(mean) >= free:  # else its name would cover that of a stronger level
            lines.append(
                h("span", h("small", f"{OPPONENTS[level].name} {accuracy(mean)}"), style=f"top:{y(mean)}%")
            )
            free = y(mean) + LABEL_GAP
    points = " ".join(f"{x(index)},{y(loss.mean)}" for index, loss in enumerate(losses))
    dots = (
        h("li", h("span.sr-only", said), style=f"left:{x(index)}%;top:{y(loss.mean)}%", data_tip=said)
        for index, loss in enumerate(losses)
        for said in [accuracy_text(accuracy(loss.mean))]
    )
    curve = h(
        "svg",
        h("polyline", points=points),
        viewBox="0 0 100 100",
        preserveAspectRatio="none",
        aria_hidden=True,
    )
    return h("div.trend", h("div", lines, aria_hidden=True), curve, h("ol", dots))
