"""The fixed drawing of a board: a landscape, and stones in rows with ways between them.

Places are given in lanes and rows; `styles/board.css` stretches them over whatever room there is.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from app.games.kit import pieces
from app.games.kit.offers import Light, Lights
from app.platform.html import Child, Html, classes, h
from app.platform.i18n import _
from app.ui.widgets import icon, number, signed
from keltis_core.boards.board import GOAL_ROWS, Board

SCALE_STEPS = 8  # of a longer table for wishing stones, the tooltip has the rest
AnyBoard = TypeVar("AnyBoard", bound=Board)


class Cell(NamedTuple):
    name: str
    lane: float  # from 0, left to right
    row: int  # from 1, bottom to top
    colour: str
    content: Html | None = None
    style: str = ""
    carved: str = ""  # what the words call it: 4, or A3


class Way(NamedTuple):
    lane: float
    row: float
    to_lane: float
    to_row: float
    colour: str = ""
    is_direct: bool = False  # it leads over the stones between, not around them
    is_run: bool = False  # it joins two stones of one colour

    def between_stones(self) -> "Way":
        """Its middle, for a mark that must not cover what the two stones say."""
        if self.to_row - self.row > 1:
            return self
        aside = (self.to_lane - self.lane) * 0.22
        return Way(self.lane + aside, self.row + 0.3, self.to_lane - aside, self.to_row - 0.3, self.colour)


@dataclass(frozen=True, eq=False)
class Land:
    values: tuple[int, ...]  # by row
    cells: Sequence[Cell]
    ways: Sequence[Way]
    plaque: Child = None  # on the horizon: see `scale`
    scenery: Child = None  # behind the stones: see `horizon` and `decor`
    slab: str = "slab"  # the stones' four sprites begin with this
    style: str = "winding"  # or branching

    @cached_property
    def lanes(self) -> int:
        return int(max(cell.lane for cell in self.cells) + 1.5)

    @cached_property
    def places(self) -> dict[str, tuple[float, int]]:
        return {cell.name: (cell.lane, cell.row) for cell in self.cells}


def per_board(make: Callable[[AnyBoard], Land]) -> Callable[[AnyBoard], Land]:
    """Keep the latest board's land, so that it is made and drawn once."""
    cached: list[tuple[AnyBoard, Land]] = []

    def land_of(board: AnyBoard) -> Land:
        if not cached or (cached[0][0] is not board and cached[0][0] != board):
            cached[:] = [(board, make(board))]
        return cached[0][1]

    return land_of


def at(lane: float, row: float) -> str:
    """The style that puts an element on a place."""
    return f"--x:{lane:.3g};--y:{row:.3g}"


def horizon(skyline: str, monument: str) -> Html:
    """The far end of the landscape, from two sprites."""
    return h("div.horizon", icon(skyline, "skyline"), icon(monument, "monument"))


def decor(sprites: Iterable[tuple[str, float, float]]) -> Html:
    """Things that stand about, each with its lane and row."""
    things = (h(f"svg.{name}", h("use", href=f"#{name}"), style=at(lane, row)) for name, lane, row in sprites)
    return h("div.decor", things, aria_hidden=True)


def draw(land: Land, *over: Child, head: Child = None, lights: Lights | None = None) -> Html:
    """`over` lies on the stones, `head` on the horizon. A stone with a light, by its name, is a button."""
    lit = lights or {}
    ground = h(
        "div.ground",
        ways(land, land.ways, "all"),
        h("div.start-stone"),
        [_cell(cell, land.slab, lit.get(cell.name)) for cell in land.cells],
    )
    return h(
        f"div.landscape.{land.style}",
        h("div.fixed", h("div.goal-area"), land.scenery, ground),
        _values(land.values),
        h("div.head", head, land.plaque),
        h("div.ground.live", over, data_stacked=True) if over else None,
        style=f"--lanes:{land.lanes};--rows:{len(land.values)}",
    )


def to_edit(land: Land, lights: Lights) -> Html:
    return h("section.board", draw(land, lights=lights), id="board", aria_label=_("Board"), tabindex=0)


def _cell(cell: Cell, slab: str, light: Light | None) -> Html:
    attributes: dict[str, Any] = {"id": f"field-{cell.name}", "data_tip": f"field {cell.name}"}
    if light:
        return stone(cell, slab, f"button.{light.style}", **{**attributes, **light.attributes})
    return stone(cell, slab, **attributes, aria_hidden=True)


def stone(cell: Cell, slab: str, selector: str = "div", **attributes: Any) -> Html:
    shape = round(cell.lane) * 5 + cell.row * 7
    return h(
        f"{selector}.cell.{pieces.colour_class(cell.colour)}.{cell.style}",
        icon(f"{slab}-{shape % 4}", f"slab.turn-{shape % 3}"),
        h("span.carving", pieces.symbol(cell.colour), data_name=cell.carved or None),
        cell.content,
        style=at(cell.lane, cell.row),
        **attributes,
    )


def _values(values: tuple[int, ...]) -> Html:
    labels = (
        h(
            "span.goal" if row > len(values) - GOAL_ROWS else "span.minus" if value < 0 else "span",
            h("b", signed(value)),
            data_tip=f"value {row}",
        )
        for row, value in enumerate(values, 1)
    )
    return h("div.values", labels, aria_hidden=True)


def scale(sign: Html, stones: tuple[int, ...], extra: Child = None) -> Html:
    """The points for wishing stones."""
    last = len(stones) - 1
    steps = (
        h("span", h("small", count, "+" * (count == last)), h("b", number(value)))
        for count, value in enumerate(stones[:SCALE_STEPS])
    )
    more = "…" if last >= SCALE_STEPS else None
    return h("div.scale", sign, steps, more, extra, data_tip="scale", aria_hidden=True)


def ways(land: Land, drawn: Iterable[Way], style: str) -> Html:
    """Ways as one picture: an edge under them all, and each in its colour."""
    rows = len(land.values)
    outlines: dict[str, str] = {}
    for way in sorted(drawn, key=lambda way: not way.is_run):
        look = f"{pieces.colour_class(way.colour) if way.colour else ''}{classes(run=way.is_run)}"
        outlines[look] = outlines.get(look, "") + _outline(way, rows)
    paths = (h(f"path.{look}", d=outline) for look, outline in outlines.items())
    return h(
        f"svg.ways.{style}",
        h("path.edge", d="".join(outlines.values())),
        paths,
        viewBox=f"0 0 {land.lanes} {rows + 1}",
        preserveAspectRatio="none",
        aria_hidden=True,
    )


def _outline(way: Way, rows: int) -> str:
    """A way as SVG path data, in lanes from the left and rows from the top."""
    x0, y0, x1, y1 = way.lane + 0.5, rows + 0.5 - way.row, way.to_lane + 0.5, rows + 0.5 - way.to_row
    start, end = f"M{x0:.3g} {y0:.3g}", f"{x1:.3g} {y1:.3g}"
    if way.to_row - way.row > 1 and not way.is_direct:  # it keeps to the gap beside a lane
        gap = x0 + (0.5 if x1 > x0 else -0.48)
        leave, enter = y0 - 0.5, y1 + 0.5
        return (
            f"{start}Q{x0:.3g} {leave:.3g} {(x0 + gap) / 2:.3g} {leave:.3g}T{gap:.3g} {leave - 0.3:.3g}"
            f"V{enter + 0.3:.3g}Q{gap:.3g} {enter:.3g} {(gap + x1) / 2:.3g} {enter:.3g}T{end}"
        )
    # The farther a way leads aside, the more it keeps to the gap between the two rows.
    rise = min(0.7, abs(x1 - x0) * 0.45) * (y0 - y1) ** 2
    return f"{start}C{x0:.3g} {y0 - rise:.3g} {x1:.3g} {y1 + rise:.3g} {end}"
