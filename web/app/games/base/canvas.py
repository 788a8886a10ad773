"""Editing which stones get a tile."""

from app.games.kit import words
from app.games.kit.path_canvas import SPOT, PathCanvas
from app.platform.html import Html
from app.platform.i18n import _, ngettext
from app.play.boards.draft import Draft
from keltis_core.boards.base import SPOTS
from keltis_core.notation import COLOURS


class BaseCanvas(PathCanvas):
    unfinished = ("spot_count",)

    def tidy(self, board: Draft) -> None:
        board["spots"] = {colour: sorted(board["spots"].get(colour, [])) for colour in COLOURS}

    def hint(self) -> str:
        count = sum(map(len, self.editor.board["spots"].values()))
        return ngettext(
            "Tap the spaces that get a tile, the last ones included. {n} of {total} is marked.",
            "Tap the spaces that get a tile, the last ones included. {n} of {total} are marked.",
            count,
            total=SPOTS,
        )

    def cell(self, field: str) -> tuple[Html | None, bool]:
        return (SPOT, True) if self._is_spot(field) else (None, False)

    def describe(self, field: str) -> str:
        return f"{words.card_name(field)}: {_('spot for a tile') if self._is_spot(field) else _('plain')}"

    def tap(self, field: str) -> None:
        self.editor.edit(_toggle_spot, field)

    def _is_spot(self, field: str) -> bool:
        return int(field[1:]) in self.editor.board["spots"][field[0]]


def _toggle_spot(board: Draft, stone: str) -> None:
    colour = stone[0]
    board["spots"][colour] = sorted(set(board["spots"][colour]) ^ {int(stone[1:])})


CANVAS = BaseCanvas
