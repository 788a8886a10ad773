"""Editing what the tile game's tiles show."""

from app.games.kit import pieces, words
from app.games.kit.canvas import Brush, Canvas, Size, whole_number
from app.platform.html import Child, Html, h
from app.platform.i18n import _
from app.play.boards.draft import Draft
from app.ui.widgets import field as labelled
from keltis_core.boards.board import MAX_TABLE
from keltis_core.notation import CARDS, COLOUR_OF, NUMBER_OF, NUMBERS

MAX_POINTS = 99


class TilesCanvas(Canvas):
    brush = "stone"
    rows_are_counts = True
    points = 2

    def sizes(self) -> list[Size]:
        return [Size("rows", _("Entries"), len(self.editor.board["rows"]), range(1, MAX_TABLE + 1))]

    def set_extra(self, typed: str) -> None:
        self.points = whole_number(typed, 1, MAX_POINTS)
        self.take("points")

    def brushes(self) -> dict[str, Brush]:
        faces = {brush: self._face(brush) for brush in ("stone", "clover", "points")}
        shown = {brush: Brush(pieces.token(face), words.tile_name(face)) for brush, face in faces.items()}
        return shown | {"plain": Brush(h("span.blank"), _("plain"))}

    def extras(self) -> Child:
        box = h(
            "input",
            type="number",
            min=1,
            max=MAX_POINTS,
            value=self.points,
            id="points",
            data_change="extra",
        )
        return labelled(_("Bonus points"), box, "points-field")

    def hint(self) -> str:
        return _("Tap a tile to set its face: {face}.", face=self.brushes()[self.brush].label)

    def headings(self) -> tuple[str, str]:
        return _("Points for a row, by its length"), _("Points by number of wishing stones")

    def draw(self) -> Html:
        places = {tile: (COLOUR_OF[tile], len(NUMBERS) - NUMBER_OF[tile]) for tile in CARDS}
        faces = self.editor.board["faces"]
        tiles = (
            h("button", pieces.tile(tile, faces.get(tile, "")), **control)
            for tile, control in self.controls(places).items()
        )
        return h("div.tile-sheet", tiles, role="group", aria_label=_("Tiles"))

    def describe(self, field: str) -> str:
        face = self.editor.board["faces"].get(field)
        return f"{words.card_name(field)}: {words.tile_name(face) if face else _('plain')}"

    def tap(self, field: str) -> None:
        self.editor.edit(_paint, field, self._face(self.brush))

    def _face(self, brush: str) -> str:
        return {"points": f"+{self.points}", "plain": ""}.get(brush, brush)


def _paint(board: Draft, tile: str, face: str) -> None:
    """A tile that already shows this face becomes plain."""
    if board["faces"].pop(tile, "") != face and face:
        board["faces"][tile] = face


CANVAS = TilesCanvas
