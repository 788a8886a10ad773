"""The dialogs of any table: its menu, resigning, and the table as text."""

from collections.abc import Callable
from typing import Any, NamedTuple

from app.games.kit.drawing import Drawing
from app.games.kit.scene import Scene
from app.platform.html import Child, h
from app.platform.i18n import _
from app.play.game.active import ActiveGame
from app.play.game.flow import Flow
from app.table import scoring
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button, icon
from keltis_core import Game


class MenuItem(NamedTuple):
    """A line of the menu."""

    icon: str
    label: str
    action: str
    value: str
    is_rare: bool = False  # it stands behind "More"


def menu_entries(flow: Flow) -> list[MenuItem]:
    may_resign = flow.local and flow.active.info.mode.is_saved and not flow.active.is_over
    return [
        MenuItem("i-log", _("All moves"), "log", ""),
        *([MenuItem("i-flag", _("Resign"), "table_dialog", "resign")] if may_resign else []),
        MenuItem("i-settings", _("Settings"), "dialog", "settings"),
        MenuItem("i-home", _("Start screen"), "go", ""),
        MenuItem(
            "i-info", _("The game as text, and keyboard shortcuts"), "table_dialog", "text", is_rare=True
        ),
    ]


class MenuDialog(Dialog):
    def __init__(self, app: Shell, game: Game, entries: Callable[[], list[MenuItem]]) -> None:
        super().__init__(app)
        self._game, self._entries, self._shows_more = game, entries, False

    def title(self) -> str:
        return _("More") if self._shows_more else _("Menu")

    def on_more(self, _value: str) -> None:
        self._shows_more = True
        self.app.focus(".dialog .menu .button")

    def body(self) -> Child:
        entries = self._entries()
        if sum(entry.is_rare for entry in entries) > 1:
            more = [] if self._shows_more else [MenuItem("i-next", _("More"), "more", "")]
            entries = [entry for entry in entries if entry.is_rare == self._shows_more] + more
        buttons = (button((icon(entry.icon), entry.label), entry.action, entry.value) for entry in entries)
        game = self._game
        note = _("This game is played on an edited board. {name}", name=game.view(0).tableau.board.name)
        is_edited = isinstance(game.record().get("board"), dict)
        return h("div.menu", buttons), h("p.muted", note) if is_edited else None


class ResignDialog(Dialog):
    def __init__(self, app: Shell, active: ActiveGame) -> None:
        super().__init__(app)
        self._active = active

    def title(self) -> str:
        return _("Resign")

    def body(self) -> Child:
        active = self._active

        def label(seat: int) -> str:
            return _("I resign") if seat == active.you else _("{name} resigns", name=active.names[seat])

        return h(
            "div.stack",
            h("p", _("The game ends now, for everyone. Of the others, the highest score wins.")),
            h("p", _("The series ends with it.")) if active.info.series else None,
            button(_("Play on"), "close", style="primary"),
            (button(label(seat), "resign", str(seat), "danger") for seat in active.local),
        )


class TextDialog(Dialog):
    """It follows the game, which bots may carry on behind it."""

    def __init__(self, app: Shell, drawing: Drawing[Any], scene: Callable[[], Scene[Any]]) -> None:
        super().__init__(app)
        self.drawing, self.scene = drawing, scene

    def title(self) -> str:
        return _("The game as text")

    def body(self) -> Child:
        text = scoring.as_text(self.drawing, self.scene())
        parts = {"hand": _("Hand"), "scores": _("Scores"), "board": _("Board")}
        keys = {
            "1–8": _("Choose a card, die or figure; 1–6 also draw from a pile or move on a path"),
            "P, D": _("Play or discard the card; D also draws from the deck"),
            "W": _("Take the wishing stone for the two chosen cards"),
            "S, L": _("Enter a small or the large figure; S also skips"),
            "F, K, L": _("Flip, keep or leave a tile"),
            "R, K": _("Reroll or keep the dice"),
            "U, H, N": _("Undo, hint, not yet seen"),
            "B, C, T": _("Have a screen reader say the board, the hand or the scores"),
            "M, ?": _("Menu, rules"),
            "←, →": _("Step through a replay"),
            "X": _("Try my mistakes again"),
            "Esc": _("Drop the choice, or close a dialog"),
        }
        lists = [(h("h3", name), h("ul", (h("li", line) for line in text[at]))) for at, name in parts.items()]
        shortcuts = ((h("dt", key), h("dd", meaning)) for key, meaning in keys.items())
        return lists, h("h3", _("Keyboard shortcuts")), h("dl.keys", shortcuts)
