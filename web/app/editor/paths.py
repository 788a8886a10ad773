"""Editing the two boards of five straight paths: the base game's and the dice game's."""

from abc import abstractmethod

from app.editor import edits
from app.editor.canvas import Brush, Canvas
from app.games import board, paths, pieces, words
from app.games.dice import TOKENS
from app.html import Html, h
from app.i18n import _
from keltis_core.boards.base import SPOTS
from keltis_core.boards.dice import CLOVER, PLAIN
from keltis_core.notation import INDEX

SPOT = h("span.token.spot")


class PathCanvas(Canvas):
    @abstractmethod
    def cell(self, field: str) -> tuple[Html | None, bool]:
        """What lies on a field, and whether it is dark."""

    def headings(self) -> tuple[str, str]:
        return _("Points for a figure, by row"), _("Points by number of wishing stones")

    def draw(self) -> Html:
        places = {field: (INDEX[field[0]], int(field[1:])) for field in paths.FIELDS}
        cells = [
            board.Cell(field, *places[field], field[0], content, "dark" if dark else "")
            for field, (content, dark) in zip(places, map(self.cell, places), strict=True)
        ]
        lights = {field: board.Light("", "", control) for field, control in self.controls(places).items()}
        return board.draw(tuple(self.bench.board["rows"]), cells, paths.WAYS, lights=lights)


class BaseCanvas(PathCanvas):
    def hint(self) -> str:
        count = sum(map(len, self.bench.board["spots"].values()))
        return _(
            "Tap the stones that get a tile, end stones included. {count} of {total} are marked.",
            count=count,
            total=SPOTS,
        )

    def provenance(self) -> str:
        return _("Which 20 stones are dark is our own layout, because the rulebook’s text does not say.")

    def cell(self, field: str) -> tuple[Html | None, bool]:
        return (SPOT, True) if self._is_spot(field) else (None, False)

    def describe(self, field: str) -> str:
        return f"{words.card_name(field)}: {_('spot for a tile') if self._is_spot(field) else _('plain')}"

    def tap(self, field: str) -> None:
        self.bench.edit(edits.toggle_spot, field)

    def _is_spot(self, field: str) -> bool:
        return int(field[1:]) in self.bench.board["spots"][field[0]]


class DiceCanvas(PathCanvas):
    brush = CLOVER

    def brushes(self) -> dict[str, Brush]:
        special = {kind: Brush(pieces.token(token), words.tile_name(token)) for kind, token in TOKENS.items()}
        return special | {PLAIN: Brush(h("span.blank"), _("plain"))}

    def hint(self) -> str:
        return _("Tap a field to set it to: {kind}.", kind=self.brushes()[self.brush].label)

    def provenance(self) -> str:
        return _(
            "The rulebook’s text names only the clover on pink 7. "
            "The other special fields of both sides are our own layout."
        )

    def cell(self, field: str) -> tuple[Html | None, bool]:
        token = self._token(field)
        return pieces.token(token) if token else None, token == "forbidden"

    def describe(self, field: str) -> str:
        token = self._token(field)
        return f"{words.card_name(field)}: {words.tile_name(token) if token else _('plain')}"

    def tap(self, field: str) -> None:
        self.bench.edit(edits.paint_dice_field, field, self.brush)

    def _token(self, field: str) -> str:
        return TOKENS.get(self.bench.board["paths"][field[0]][int(field[1:]) - 1], "")
