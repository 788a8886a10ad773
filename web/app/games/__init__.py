"""The registry of the page's games. Each has one package, whose parts are loaded when first needed.

| Module | Holds | Needed for |
|---|---|---|
| `__init__` | `ENTRY` | every game |
| `drawing` | `DRAWING`, a `Drawing` | every game |
| `rules` | `page(board)` | the extra `rules` |
| `tutorial` | `TUTORIAL` | the extra `tutorial` |
| `canvas` | `CANVAS`, a `Canvas` class | the extra `editor`, which needs `rules` too |
| `strategy` | `strategy()` | the extra `strategy`, which needs `coach` too |
| `*.css` | its styles, which the build puts after the shared ones | |

The extra `coach` (hints, analysis and puzzles) has no module here, but one in `keltis_core/coach/`.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any, cast

from app.games import base, card_game, dice, new_ways, tiles
from app.games.kit.entry import Extra
from app.platform.i18n import _

if TYPE_CHECKING:
    from app.games.kit.canvas import Canvas
    from app.games.kit.drawing import Drawing
    from app.games.kit.rules_page import RulesPage
    from app.games.kit.strategy import Lesson
    from app.games.kit.tutorial import Tutorial
    from keltis_core.boards.board import Board

ENTRIES = {
    "base": base.ENTRY,
    "new-ways": new_ways.ENTRY,
    "tiles": tiles.ENTRY,
    "dice": dice.ENTRY,
    "card-game": card_game.ENTRY,
}


def game_name(game: str) -> str:
    return _(ENTRIES[game].name)


def has_extra(game: str, extra: Extra) -> bool:
    return game in ENTRIES and extra in ENTRIES[game].extras


def games_with(extra: Extra) -> list[str]:
    return [game for game in ENTRIES if has_extra(game, extra)]


def drawing_of(game: str) -> "Drawing[Any]":
    return cast("Drawing[Any]", _part(game, "drawing").DRAWING)


def rules_of(game: str, board: "Board") -> "RulesPage":
    return cast("RulesPage", _part(game, "rules").page(board))


def tutorial_of(game: str) -> "Tutorial":
    return cast("Tutorial", _part(game, "tutorial").TUTORIAL)


def strategy_of(game: str) -> "tuple[Lesson, ...]":
    return cast("tuple[Lesson, ...]", _part(game, "strategy").strategy())


def canvas_of(game: str) -> "type[Canvas]":
    return cast("type[Canvas]", _part(game, "canvas").CANVAS)


def _part(game: str, module: str) -> Any:
    return import_module(f"{ENTRIES[game].package}.{module}")
