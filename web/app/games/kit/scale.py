"""A scoring scale as a track: a step for each number of things, with its points."""

from collections.abc import Sequence
from typing import Any

from app.games.kit import pieces
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _
from app.ui.widgets import signed
from keltis_core.boards.board import Board

STEPS = 10  # of a longer scale, those around the mark are shown


def track(
    values: Sequence[int], first: int, reached: int = -1, mark: Child = None, **attributes: Any
) -> Html:
    """`values` begin at `first` things. The steps up to `reached` hold a `mark`, the others their number."""
    last = first + len(values) - 1
    here = min(reached, last)
    start = max(first, min(here - STEPS // 2, last - STEPS + 1))
    steps = []
    for count, value in enumerate(values[start - first :][:STEPS], start):
        top = mark if 0 < count <= here else h("small", count, "+" * (count == last))
        steps.append(
            h(f"span.step{classes(here=count == here, minus=value < 0)}", top, h("b", signed(value)))
        )
    return h("div.track", steps, aria_hidden=True, **attributes)


def scales(row_sign: Html, board: Board) -> Html:
    """Both scales of a game in which a row scores by its length."""
    both = (
        (row_sign, _("Points by a row’s length"), track(board.rows, 1), "lengths"),
        (pieces.stone(), _("Points by number of wishing stones"), track(board.stones, 0), "scale"),
    )
    drawn = (
        h("div", sign, h("p", name, aria_hidden=True), steps, data_tip=tip) for sign, name, steps, tip in both
    )
    return h("div.scales", drawn)
