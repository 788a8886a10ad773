"""One gesture, one decision: what has just appeared under the pointer, or just got the focus, ignores the
second half of a double tap, click or Enter. Anything elsewhere, and a control that stays, answers at once."""

from typing import Any

import js

from app.browser.dom import attribute, listen

TAP_MS, KEY_MS = 320, 250


def _meaning(control: Any) -> tuple[str, str]:
    return attribute(control, "data-action"), attribute(control, "id") or attribute(control, "data-value")


class SecondTap:
    def __init__(self) -> None:
        """The shield is an unseen disc that takes taps at the last one's spot."""
        self._shield = js.document.createElement("div")
        self._shield.id, self._shield.hidden = "shield", True
        js.document.body.append(self._shield)
        listen(self._shield, "click", lambda event: event.stopPropagation())
        listen(self._shield, "mousedown", lambda event: event.preventDefault())  # the focus stays
        self._timer = 0
        self._lower = js.Reflect.set.bind(None, self._shield, "hidden", True)
        self._last: Any = None  # the control that was used last, if it is still the same one
        self._entered_at = -float(KEY_MS)

    def is_repeat(self, event: Any, control: Any) -> bool:
        """The system counts a double click for longer than the shield stays."""
        return bool(
            event.detail > 1
            and getattr(event, "pointerType", "") == "mouse"
            and not control.isSameNode(self._last)
        )

    def before(self, control: Any) -> tuple[str, str]:
        return _meaning(control)

    def used(self, event: Any, control: Any, meaning: tuple[str, str]) -> None:
        """The page has been drawn after a click. A move never stays, as another may take its place."""
        stays = bool(meaning[0]) and control.isConnected and _meaning(control) == meaning
        self._last = control if stays and not control.closest("[inert]") else None
        is_by_hand = event.isTrusted or event.detail  # `scripts/drag.js` clicks for a finger that slid
        if not is_by_hand or self._last:
            return
        if not event.detail:
            self._entered_at = event.timeStamp
            return
        self._shield.style.translate = f"{event.clientX}px {event.clientY}px"
        self._shield.hidden = False
        js.clearTimeout(self._timer)
        self._timer = js.setTimeout(self._lower, TAP_MS)

    def is_second_press(self, event: Any, given_focus: Any) -> bool:
        """Whether an Enter or Space is held down, or follows another at once where the page put the focus."""
        if event.key not in ("Enter", " "):
            self._entered_at = -float(KEY_MS)
            return False
        is_soon = event.timeStamp - self._entered_at < KEY_MS
        return bool(event.repeat or (is_soon and event.target.isSameNode(given_focus)))
