"""The live region that a screen reader follows."""

import js

from app.platform.html import Html, h, join

MAX_LINES = 12


class Announcer:
    def __init__(self) -> None:
        self._element = js.document.getElementById("announcer")
        self._waiting: list[tuple[Html, bool]] = []
        self._holds_private = False

    def say(self, text: str, is_private: bool) -> None:
        self._waiting.append((h("p", text, data_private=is_private), is_private))

    def flush(self) -> None:
        waiting, self._waiting = self._waiting, []
        if waiting:
            self._holds_private |= any(is_private for _line, is_private in waiting)
            self._element.insertAdjacentHTML("beforeend", str(join(line for line, _private in waiting)))
            for _ in range(self._element.childElementCount - MAX_LINES):
                self._element.firstElementChild.remove()

    def hush(self) -> None:
        self._waiting = [(line, is_private) for line, is_private in self._waiting if not is_private]
        if self._holds_private:
            self._holds_private = False
            for line in self._element.querySelectorAll("[data-private]"):
                line.remove()
