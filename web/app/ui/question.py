"""The question before something that cannot be taken back."""

from collections.abc import Callable

from app.platform.html import Child, h
from app.platform.i18n import _
from app.ui.screen import Dialog, Shell
from app.ui.widgets import button


class QuestionDialog(Dialog):
    def __init__(self, app: Shell, title: str, text: str, label: str, act: Callable[[], None]) -> None:
        super().__init__(app)
        self._title, self._text, self._label, self._act = title, text, label, act

    def title(self) -> str:
        return self._title

    def body(self) -> Child:
        confirm = button(self._label, "confirm", style="danger", id="confirm")
        return h("div.stack", h("p", self._text), button(_("Not now"), "close", style="primary"), confirm)

    def on_confirm(self, _value: str) -> None:
        self.app.close_dialog()
        self._act()
