"""Editing the dice game's special fields."""

import re

from app.games.dice.coast import TOKENS, shores
from app.games.kit import pieces, words
from app.games.kit.canvas import Brush
from app.games.kit.land import Cell, Land
from app.games.kit.path_canvas import PathCanvas
from app.platform.html import Html, h
from app.platform.i18n import _
from app.play.boards.draft import Draft
from keltis_core import KeltisError
from keltis_core.boards.dice import CLOVER, PLAIN


class DiceCanvas(PathCanvas):
    brush = CLOVER
    unfinished = ("last_field_forbidden", "path_blocked")

    def is_unfinished(self, board: Draft, fault: KeltisError) -> bool:
        """The engine stops at the first blocked path, so the later ones are still unchecked."""
        return super().is_unfinished(board, fault) and all(
            isinstance(path, str) and re.fullmatch(r"[.cskx]{9}", path) for path in board["paths"].values()
        )

    def brushes(self) -> dict[str, Brush]:
        special = {kind: Brush(pieces.token(token), words.tile_name(token)) for kind, token in TOKENS.items()}
        return special | {PLAIN: Brush(h("span.blank"), _("plain"))}

    def hint(self) -> str:
        return _("Tap a space to set it to: {kind}.", kind=self.brushes()[self.brush].label)

    def cell(self, field: str) -> tuple[Html | None, bool]:
        token = self._token(field)
        return pieces.token(token) if token else None, token == "forbidden"

    def land(self, values: tuple[int, ...], cells: list[Cell]) -> Land:
        return Land(values, cells, (), scenery=shores(), slab="basalt")

    def draw(self) -> Html:
        return h("div.game-dice", super().draw())

    def describe(self, field: str) -> str:
        token = self._token(field)
        return f"{words.card_name(field)}: {words.tile_name(token) if token else _('plain')}"

    def tap(self, field: str) -> None:
        self.editor.edit(_paint, field, self.brush)

    def _token(self, field: str) -> str:
        return TOKENS.get(self.editor.board["paths"][field[0]][int(field[1:]) - 1], "")


def _paint(board: Draft, field: str, kind: str) -> None:
    """A field that already is of this kind becomes plain."""
    path, index = board["paths"][field[0]], int(field[1:]) - 1
    board["paths"][field[0]] = path[:index] + (PLAIN if path[index] == kind else kind) + path[index + 1 :]


CANVAS = DiceCanvas
