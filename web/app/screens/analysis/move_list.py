"""Every turn of the game with its moves and their marks. Each turn is a region, so a step redraws two."""

from collections.abc import Iterator, Sequence

from app.games.kit import pieces
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.coach.analysis import Analysis
from app.screens.analysis.graph import Seats
from app.screens.analysis.opinion import GRADES
from app.table.phrases import move_text
from app.ui.regions import Region, slot
from app.ui.widgets import spoken
from keltis_core.coach.review import Grade, grade

MARKS: dict[Grade, str] = {"small_mistake": "?!", "mistake": "?", "big_mistake": "??"}


def regions(analysis: Analysis, seats: Seats, shown: int | None) -> Iterator[Region]:
    """The move that follows the first `shown` is the current one."""
    costs = {verdict.number: verdict.cost for verdict in analysis.review.verdicts}
    yield Region("move-list", _list, (analysis.turns,))
    for turn, span in enumerate(analysis.spans, 1):
        current = shown if shown in span else None
        own_costs = [costs.get(number, 0) for number in span]
        yield Region(f"turn-{turn}", _turn, (analysis, turn, seats.names, seats.colours, own_costs, current))


def _list(turns: int) -> Html:
    return h("ol", (slot("li", f"turn-{turn}") for turn in range(1, turns + 1)))


def _turn(
    analysis: Analysis,
    turn: int,
    names: Sequence[str],
    colours: Sequence[int],
    costs: Sequence[float],
    current: int | None,
) -> Child:
    span = analysis.spans[turn - 1]
    seat = analysis.views[span.start].seat
    stops = [(number, cost) for number, cost in zip(span, costs, strict=True) if number in analysis.stops]
    moves = (_move(analysis, number, grade(cost), number == current) for number, cost in stops)
    return h("small", turn), pieces.figure(colours[seat]), spoken(names[seat]), h("div", moves)


def _move(analysis: Analysis, number: int, graded: Grade, is_current: bool) -> Html:
    words = move_text(analysis.views[number], analysis.game.history[number].move)
    mark = h("b", MARKS[graded], role="img", aria_label=_(GRADES[graded])) if graded in MARKS else None
    return h(
        f"button.{graded}",
        words,
        mark,
        h("keep-in-sight") if is_current else None,
        type="button",
        id=f"move-{number}",
        data_action="visit",
        data_value=str(number),
        aria_current="step" if is_current else None,
    )
