"""The real `Attention`: the tab's icon, notifications, and the screen's sleep."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException

from app.browser.dom import listen, plain

TURN_ICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 32 32'%3E"
    "%3Crect width='32' height='32' rx='7' fill='%23f4c84a'/%3E"
    "%3Cpath d='M11 7v18l15-9z' fill='%2323402b'/%3E%3C/svg%3E"
)


class BrowserAttention:
    def __init__(self, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._spawn = spawn
        self._icon = js.document.querySelector("link[rel=icon]")
        self._usual_icon = self._icon.href
        self._games = 0
        self._notes: dict[str, Any] = {}  # by tag
        self._wants_awake = False
        self._lock: Any = None  # a promise of it
        listen(js.document, "click", lambda _event: self._ask_for_lock(), capture=True)

    def is_hidden(self) -> bool:
        return bool(js.document.hidden)

    def follow(self, changed: Callable[[], None], closing: Callable[[], None]) -> None:
        listen(js.document, "visibilitychange", lambda _event: changed())
        listen(js.window, "online", lambda _event: changed())
        listen(js.window, "pagehide", lambda _event: closing())

    def beckon(self, games: int) -> None:
        if games != self._games:
            self._games, self._icon.href = games, TURN_ICON if games else self._usual_icon
            if hasattr(js.navigator, "setAppBadge"):
                js.Promise.allSettled(js.Array.of(js.navigator.setAppBadge(games)))

    def permission(self) -> str:
        return str(js.Notification.permission) if hasattr(js, "Notification") else ""

    async def ask_permission(self) -> None:
        with suppress(JsException, AttributeError):
            await js.Notification.requestPermission()

    def notify(self, title: str, text: str, tag: str) -> None:
        options = plain({"body": text, "tag": tag, "renotify": True, "icon": self._usual_icon})

        async def by_service_worker() -> None:
            with suppress(JsException, AttributeError):
                await (await js.navigator.serviceWorker.getRegistration()).showNotification(title, options)

        try:
            note = js.Notification.new(title, options)
        except JsException:  # on a phone, only the service worker may
            self._spawn(by_service_worker())
        else:
            note.onclick = js.window.focus.bind(js.window)
            self._notes[tag] = note

    def dismiss(self, tag: str) -> None:
        async def by_service_worker() -> None:
            with suppress(JsException, AttributeError):
                registration = await js.navigator.serviceWorker.getRegistration()
                for note in await registration.getNotifications(plain({"tag": tag})):
                    note.close()

        if tag in self._notes:
            self._notes.pop(tag).close()
        elif self.permission() == "granted":
            self._spawn(by_service_worker())

    def is_iphone_app(self) -> bool:
        return getattr(js.navigator, "standalone", False) is True

    def keep_awake(self, is_wanted: bool) -> None:
        if is_wanted != self._wants_awake:
            self._wants_awake, lock, self._lock = is_wanted, self._lock, None
            if lock:
                self._spawn(self._release(lock))
            self._ask_for_lock()

    def _ask_for_lock(self) -> None:
        """At once, as WebKit grants the first one only within a tap. After a refusal, the next tap asks."""

        async def forget_if_refused(lock: Any) -> None:
            try:
                await lock
            except JsException:
                self._lock = None if self._lock is lock else self._lock

        if self._wants_awake and not self._lock and hasattr(js.navigator, "wakeLock"):
            self._lock = js.navigator.wakeLock.request("screen")
            self._spawn(forget_if_refused(self._lock))

    async def _release(self, lock: Any) -> None:
        with suppress(JsException):
            await (await lock).release()
