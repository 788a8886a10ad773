"""The app: one current screen, perhaps a dialog and a message, and the dispatch of actions to them."""

from collections.abc import Callable, Coroutine
from types import CoroutineType
from typing import Any, NamedTuple, Protocol

from app.platform.host import Host
from app.platform.html import Html, h, join
from app.platform.i18n import _
from app.platform.settings import KEY as SETTINGS_KEY
from app.platform.settings import Settings
from app.platform.storage import Store
from app.ui.actions import actions_of
from app.ui.regions import Region, RegionCache
from app.ui.screen import BackgroundService, Dialog, Screen, Shell
from app.ui.widgets import button, icon_button
from keltis_core import KeltisError

ROOT = "app"  # the element that the shell fills


class Router(Protocol):
    def screen(self, app: Shell, address: str, again: bool = False) -> Screen | None:
        """The screen at an address, if there is one. `again`: the tab's own history led there."""

    def dialog(self, app: Shell, name: str) -> Dialog: ...


class Toast(NamedTuple):
    text: str
    label: str  # of the button beside it, if any
    act: Callable[[], None] | None
    is_error: bool


class App:
    """The `Shell` that screens see, and the browser's way in."""

    screen: Screen

    def __init__(self, host: Host, store: Store, router: Router) -> None:
        self.host = host
        self.store = store
        self.settings = Settings(store)
        self.dialog: Dialog | None = None
        self.message: Toast | None = None
        self.service: BackgroundService | None = None
        self._router = router
        self._regions = RegionCache()
        self._deferred: dict[Callable[[], None], None] = {}
        self._dismissed: set[str] = set()
        self._focus_next: list[str] = []
        self._opener = ""
        self.apply_look()

    @property
    def is_starting(self) -> bool:
        return not hasattr(self, "screen")

    # From the browser

    def arrive(self, fragment: str, again: bool = False) -> None:
        """Show what the address bar names: at the start, for a new link, or `again` after Back."""
        self.run_deferred()
        is_first = self.is_starting
        try:
            self._follow(fragment, push=False, again=again)
        except KeltisError as error:
            if is_first:
                self._follow("", push=False)
            self.host.set_fragment(self.screen.fragment, push=False)
            self.report(error)
        if is_first and not self.dialog:  # the player may be filling in the start screen
            self._focus_next = []
        self.refresh()

    def handles(self, action: str) -> bool:
        return self._handler(action) is not None

    def dispatch(self, action: str, value: Any = "") -> None:
        self.run_deferred()
        if not (handler := self._handler(action)):
            raise LookupError(f"{type(self.screen).__name__} has no action {action!r}")
        if action != "toast":
            self.message = None
        try:
            result = handler(value)
            if isinstance(result, CoroutineType):
                self.spawn(result)
        except KeltisError as error:
            self.report(error)
        self.refresh()

    def storage_changed(self, key: str) -> None:
        if key == SETTINGS_KEY:
            self.settings = Settings(self.store)
            self.apply_look()
        if self.service:
            self.service.storage_changed(key)
        self.screen.storage_changed(key)
        self.refresh()

    def run_deferred(self) -> None:
        """Do the work that `after_paint` deferred."""
        problem = self.store.problem
        while self._deferred:
            work = next(iter(self._deferred))
            del self._deferred[work]
            work()
        if self.store.problem != problem:
            self.refresh()

    # For screens: see `Shell`

    def go(self, address: str, push: bool = True) -> None:
        self._follow(address, push)

    def show(self, screen: Screen, push: bool = True) -> None:
        self.run_deferred()
        self.screen, self.dialog, self.message = screen, None, None
        self.host.hush()
        self.host.set_fragment(screen.fragment, push)
        self._focus_next = ["h1"]
        screen.opened()

    def open_dialog(self, dialog: Dialog | str) -> None:
        if not self.dialog:
            self._opener = self.host.focused()
            self.host.hold_back()
        self.dialog = self._router.dialog(self, dialog) if isinstance(dialog, str) else dialog
        self._focus_next = [".dialog [data-focus]", ".dialog h2"]

    def close_dialog(self) -> None:
        if self.dialog:
            self.dialog = None
            self._focus_next = [self._opener] if self._opener else []

    def apply_look(self) -> None:
        self.host.apply_look(self.settings.choice("language"), self.settings.choice("theme"))

    def focus(self, *selectors: str) -> None:
        self._focus_next = list(selectors)

    def toast(self, text: str, label: str = "", act: Callable[[], None] | None = None) -> None:
        self.message = Toast(text, label, act, False)
        self.host.announce(text)

    def report(self, error: KeltisError | str) -> None:
        text = error if isinstance(error, str) else error.describe(_)
        self.message = Toast(text, "", None, True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        async def run() -> None:
            try:
                await work
            except KeltisError as error:
                self.report(error)
            self.refresh()

        self.host.spawn(run())

    def after_paint(self, work: Callable[[], None]) -> None:
        self._deferred[work] = None
        self.host.after_paint(self.run_deferred)

    def refresh(self) -> None:
        screen = h(
            f"div.{self.screen.style}",
            self._banner(),
            self.screen.render(),
            id="screen",
            inert=bool(self.dialog),
        )
        root = Region(ROOT, join, (screen, self._dialog(), self._toast()))
        regions = self._regions.changes((root, *self.screen.regions()))
        title = self.screen.title()
        self.host.show(regions, self.screen.page_data(), self.service.drawn(title) if self.service else title)
        fallback = [".dialog h2"] if self.dialog else self.screen.focus_targets()
        self.host.focus(self._focus_next + fallback, always=bool(self._focus_next))
        self._focus_next = []

    def _follow(self, address: str, push: bool, again: bool = False) -> None:
        if screen := self._router.screen(self, address, again):
            self.show(screen, push)
        else:
            self._follow("", push)
            self.report(_("This address leads to no page, and to no game that is saved in this browser."))

    def _handler(self, action: str) -> Callable[[Any], object] | None:
        return actions_of((self, self.screen, *self.screen.parts(), self.dialog)).get(action)

    # Actions

    def on_go(self, address: str) -> None:
        self.go(address)

    def on_dialog(self, name: str) -> None:
        self.open_dialog(name)

    def on_close(self, _value: str) -> None:
        self.close_dialog()

    def on_toast(self, pressed: str) -> None:
        message, self.message = self.message, None
        if pressed and message and message.act:
            message.act()

    def on_dismiss(self, banner: str) -> None:
        self._dismissed.add(banner)

    def on_update(self, _value: str) -> None:
        self.host.apply_update()

    def _banner(self) -> Html | None:
        problem = self.store.problem
        if problem and problem not in self._dismissed:
            name, act = problem, button(_("My games"), "go", "/games")
            if problem == "full":
                text = _("The browser’s storage is full, so nothing more is saved. Export or delete games.")
            else:
                text = _("The browser’s storage is turned off, so games last only while this tab is open.")
        elif self.host.status().update_ready and "update" not in self._dismissed:
            name, act = "update", button(_("Update"), "update", style="primary")
            text = _("A new version is ready. Your game is kept.")
        else:
            return None
        later = icon_button("i-close", _("Close"), "dismiss", name)
        return h("aside.banner", h("p", text, role="status"), act, later, id="banner", aria_label=_("Notice"))

    def _dialog(self) -> Html | None:
        if not self.dialog:
            return None
        heading = h("h2", self.dialog.title(), id="dialog-title", tabindex=-1)
        head = h("div.dialog-head", heading, icon_button("i-close", _("Close"), "close", id="dialog-close"))
        body = h("div.dialog-body", self.dialog.body(), tabindex=0, id=f"body-{type(self.dialog).__name__}")
        box = h("div.dialog", head, body, role="dialog", aria_modal=True, aria_labelledby="dialog-title")
        return h("div.overlay", h("div.backdrop", data_action="close"), box, id="overlay")

    def _toast(self) -> Html | None:
        if not (message := self.message):
            return None
        return h(
            "div.toast.error" if message.is_error else "div.toast",
            h("p", message.text),
            button(message.label, "toast", "act", id="toast-act") if message.label else None,
            icon_button("i-close", _("Close"), "toast"),
            id="toast",
            role="alert" if message.is_error else "status",
        )
