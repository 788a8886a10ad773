"""Start the app, and turn the page's events into its actions: one listener for each kind."""

import gc
from typing import Any

import js
from pyodide.ffi import JsException

from app import routes
from app.browser import grid, keys
from app.browser.archive import IndexedArchive
from app.browser.dom import attribute, closest, listen
from app.browser.host import BrowserHost
from app.browser.local_storage import LocalStorage
from app.browser.second_tap import SecondTap
from app.browser.tooltip import Tooltip
from app.platform.i18n import _
from app.platform.storage import FILED, Store
from app.ui.shell import App

MAX_FILE_MIB = 32


class EventRouter:
    def __init__(self) -> None:
        self.tooltip = Tooltip(lambda topic: self.app.screen.explain(topic))
        self.second_tap = SecondTap()
        self.host = BrowserHost(self.tooltip)
        self.storage = LocalStorage()
        self.app: App = App(self.host, Store(self.storage, IndexedArchive()), routes)

    async def start(self) -> None:
        early = js.keltis.pending  # drawing the first screen may change that control
        action = (attribute(early, "data-action"), attribute(early, "data-value")) if early else None
        await self.app.start(js.location.hash[1:])
        self._listen()
        if (late := js.keltis.pending) and late != early:
            action = attribute(late, "data-action"), attribute(late, "data-value")
        if action:
            self.act(*action)
        js.keltis.ready()
        gc.freeze()  # What the start has made stays, so no collection need look at it during a tap.
        gc.enable()

    def _listen(self) -> None:
        listen(js.document, "click", self.clicked)
        listen(js.document, "change", self.changed)
        listen(js.document, "keydown", self.key_pressed)
        listen(js.window, "popstate", self.navigated)  # a new "#" fires it too
        listen(js.window, "storage", self.stored)
        listen(js.window, "keltis-status", lambda _event: self.app.refresh())
        listen(js.window, "keltis-action", lambda event: self.act(event.detail.action, event.detail.value))
        listen(self.host.wide, "change", lambda _event: self.app.refresh())
        listen(js.window, "pageshow", self.shown_again)
        listen(js.document, "visibilitychange", lambda _event: self.app.refresh())  # it may be another day

    def act(self, action: str, value: Any = "") -> None:
        """An event may come from a control whose screen has gone: a field reports as it is removed."""
        if self.app.handles(action):
            self.app.dispatch(action, value)

    def clicked(self, event: Any) -> None:
        control = closest(event, "[data-action], [data-move]")
        if not control:
            self.tooltip.tapped(event)
            return
        if self.second_tap.is_repeat(event, control):
            return
        self.tooltip.dismiss(event)
        meaning = self.second_tap.before(control)
        if move := attribute(control, "data-move"):
            control.blur()  # if it stays, as the control of another move, it must not keep the focus
            self.act("move", move)
        else:
            self.act(meaning[0], attribute(control, "data-value"))
        self.second_tap.used(event, control, meaning)

    def changed(self, event: Any) -> None:
        if not (owner := closest(event, "[data-change]")):
            return
        self.host.field_edited()
        action, field = attribute(owner, "data-change"), event.target
        if field.type == "file":
            self.app.spawn(self.read_file(action, field))
        else:
            self.act(action, "" if field.type == "checkbox" and not field.checked else field.value)
            js.keltis.resetFields()  # the app may have refused the change

    async def read_file(self, action: str, field: Any) -> None:
        if not field.files.length:  # not the file itself: Pyodide takes one of size 0 for false
            return
        file = field.files.item(0)
        try:
            data = (await file.arrayBuffer()).to_bytes() if file.size <= MAX_FILE_MIB << 20 else None
        except JsException:
            self.app.report(_("This file could not be read. It may have been moved or deleted."))
            return
        finally:
            field.value = ""  # so that the same file can be chosen again
        if data is None:
            self.app.report(_("This file is larger than {n} MiB, so it is not one of ours.", n=MAX_FILE_MIB))
            return
        while self.app.is_busy:  # unlike a tap, the file was not meant for one screen only
            await self.host.pause(0)
        self.act(action, data)

    def key_pressed(self, event: Any) -> None:
        if not (key := getattr(event, "key", "")):
            return
        if self.second_tap.is_second_press(event, self.host.given_focus) and closest(event, "button"):
            event.preventDefault()
            return
        if key == "Escape":
            self.tooltip.dismiss()
            self.act("close" if self.app.dialog else "escape")
            return
        if event.ctrlKey or event.metaKey or event.altKey or closest(event, "input, select, textarea"):
            return
        if grid.move_focus(event, key):
            return
        if self.app.settings.is_on("shortcuts") and (meant := keys.shortcut(key, event.code)):
            wanted = f'[aria-keyshortcuts~="{meant}" i]:not([inert] *, :disabled)'
            if (control := js.document.querySelector(wanted)) and not (event.repeat and len(meant) == 1):
                event.preventDefault()
                control.click()

    def navigated(self, _event: Any) -> None:
        self.tooltip.dismiss()
        is_ours, left_a_dialog = self.host.history.moved()
        if not left_a_dialog:
            self.app.arrive(js.location.hash[1:], again=is_ours)
            return
        self.host.set_fragment(self.app.screen.fragment, push=False)
        if self.app.dialog:
            self.act("close")
        else:  # the dialog was closed earlier, and its entry was only left over
            js.history.back()

    def shown_again(self, event: Any) -> None:
        """Back from the browser's page cache: the game may have gone on, and a hand may lie open."""
        if event.persisted:
            self.app.arrive(js.location.hash[1:], again=True)

    def stored(self, event: Any) -> None:
        key = event.key or ""
        if not key:  # the site's data has been cleared
            self.app.store.forget_all()
            key = self.storage.prefix + FILED
        if key.startswith(self.storage.prefix):
            self.host.spawn(self.app.follow_other_tab(key.removeprefix(self.storage.prefix)))


def start() -> None:
    page = EventRouter()
    page.host.spawn(page.start())
