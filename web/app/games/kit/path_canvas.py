"""Editing the two boards of five paths: the base game's and the dice game's."""

from abc import abstractmethod

from app.games.kit import land, paths
from app.games.kit.canvas import Canvas
from app.games.kit.land import Cell, Land
from app.games.kit.offers import Light
from app.platform.html import Html, h
from app.platform.i18n import _
from keltis_core.notation import INDEX

SPOT = h("span.token.any-tile")


class PathCanvas(Canvas):
    @abstractmethod
    def cell(self, field: str) -> tuple[Html | None, bool]:
        """What lies on a field, and whether it is dark."""

    def headings(self) -> tuple[str, str]:
        return _("Points for a figure, by stage"), _("Points by number of wishing stones")

    def land(self, values: tuple[int, ...], cells: list[Cell]) -> Land:
        return Land(values, cells, paths.WAYS)

    def draw(self) -> Html:
        places = {field: (INDEX[field[0]], int(field[1:])) for field in paths.FIELDS}
        cells = [
            cell._replace(content=content, style="dark" if dark else "")
            for cell in paths.cells()
            for content, dark in [self.cell(cell.name)]
        ]
        lights = {field: Light("", "", control) for field, control in self.controls(places).items()}
        return land.to_edit(self.land(tuple(self.editor.board["rows"]), cells), lights)
