"""Cards that travel and points that float up. Python places them; `styles/effects.css` moves them."""

from collections.abc import Sequence

import js

from app.browser.dom import closest, listen
from app.platform.host import Effect
from app.platform.html import h

Point = tuple[float, float]


def _centre(element_id: str) -> Point | None:
    element = js.document.getElementById(element_id)
    if not element:
        return None
    box = element.getBoundingClientRect()
    return (box.x + box.width / 2, box.y + box.height / 2) if box.width else None


class Effects:
    def __init__(self) -> None:
        self._layer = js.document.getElementById("effects")
        self._waiting: list[tuple[Effect, Point | None]] = []
        for ending in ("animationend", "animationcancel"):
            listen(
                self._layer, ending, lambda event: (effect := closest(event, ".effect")) and effect.remove()
            )

    def prepare(self, effects: Sequence[Effect]) -> None:
        """Note where they start, before the page changes."""
        if js.document.hidden:
            return
        for effect in effects:  # a piece that has just been dropped goes on from where it was let go
            dropped = _centre("carried") if effect.to and not self._waiting else None
            self._waiting.append((effect, dropped or _centre(effect.origin)))

    def launch(self) -> None:
        waiting, self._waiting = self._waiting, []
        for effect, noted in waiting:
            start = noted or _centre(effect.origin)
            end = _centre(effect.to) if effect.to else start
            if start and end:
                style = f"--x0:{start[0]:.0f}px;--y0:{start[1]:.0f}px;--x1:{end[0]:.0f}px;--y1:{end[1]:.0f}px"
                kind = "travels" if effect.to else "floats"
                element = h(f"div.effect.{kind}.{effect.style}", effect.content, style=style)
                self._layer.insertAdjacentHTML("beforeend", str(element))
