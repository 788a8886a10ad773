"""The app: one current screen, perhaps a dialog and a message, and the dispatch of actions to them."""

from collections.abc import Callable, Coroutine
from types import CoroutineType
from typing import Any, NamedTuple, Protocol

from app.platform.host import Host
from app.platform.html import Html, h, join
from app.platform.i18n import _
from app.platform.settings import KEY as SETTINGS_KEY
from app.platform.settings import Settings
from app.platform.storage import FILED, Store
from app.ui.actions import actions_of
from app.ui.regions import Region, RegionCache
from app.ui.screen import Address, BackgroundService, Dialog, Screen, Shell
from app.ui.widgets import button, icon_button
from keltis_core import KeltisError

ROOT = "app"  # the element that the shell fills


class Router(Protocol):
    async def read(self, app: Shell, address: str) -> None:
        """Fetch from the archive what the screen at an address needs."""

    def screen(self, app: Shell, address: str, again: bool = False) -> Screen | None:
        """The screen at an address, if there is one. `again`: the tab's own history led there."""

    def dialog(self, app: Shell, name: str) -> Dialog: ...
    async def open_library(self, store: Store) -> None: ...
    async def file(self, store: Store) -> None:
        """Move to the archive what belongs there."""

    async def reread(self, store: Store, key: str) -> bool:
        """Another tab has written a key. Returns whether the archive had to be read again for it."""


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
        self._opener = self._title = ""
        self._awaited: object = None  # stands for the address that is being read
        self._filings_due = self._storage_changes = 0
        store.wants_filing = self._file_soon
        self.apply_look()

    @property
    def is_starting(self) -> bool:
        return not hasattr(self, "screen")

    @property
    def is_busy(self) -> bool:
        """Whether the next screen is being read."""
        return self._awaited is not None

    # From the browser

    async def start(self, fragment: str) -> None:
        """Show the first screen."""
        await self._router.open_library(self.store)
        try:
            await self._follow(self._await_another(), fragment, push=False)
        except KeltisError as error:
            await self._follow(self._await_another(), "", push=False)
            self.report(error)
        if not self.dialog:  # the player may be filling in the start screen
            self._focus_next = []
        self.refresh()

    def arrive(self, fragment: str, again: bool = False) -> None:
        """Show what the address bar names: a new link, or `again` after Back."""
        self.run_deferred()
        self.go(fragment, push=False, again=again)
        self.refresh()

    def handles(self, action: str) -> bool:
        return self._handler(action) is not None

    def dispatch(self, action: str, value: Any = "") -> None:
        self.run_deferred()
        if self.is_busy:  # the control's screen is about to go
            return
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
        self._storage_changes += 1
        if key == SETTINGS_KEY:
            self.settings = Settings(self.store)
            self.apply_look()
        if self.service:
            self.service.storage_changed(key)
        self.screen.storage_changed(key)
        self.refresh()

    async def follow_other_tab(self, key: str) -> None:
        self.storage_changed(key)
        if await self._router.reread(self.store, key):
            self.storage_changed(key)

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

    def go(self, address: Address, push: bool = True, again: bool = False) -> None:
        self.message = None
        self.spawn(self._follow(self._await_another(), address, push, again))

    def show(self, screen: Screen, push: bool = True) -> None:
        self.run_deferred()
        self.screen, self.dialog = screen, None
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
        if self.is_starting:
            return
        if self.is_busy:  # the screen is about to go, so drawing it again would only delay the next
            self.host.show({}, {"busy": "yes"}, self._title)
            return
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
        self._title = self.service.drawn(title) if self.service else title
        self.host.show(regions, self.screen.page_data(), self._title)
        fallback = [".dialog h2"] if self.dialog else self.screen.focus_targets()
        self.host.focus(self._focus_next + fallback, always=bool(self._focus_next))
        self._focus_next = []

    def changes_of_pick(self, token: str) -> dict[str, Html]:
        """The markup that a pick would change, by region. Nothing is changed by asking."""
        return self._regions.differences(self.screen.regions_after_pick(token))

    def _await_another(self) -> object:
        self._awaited = object()
        return self._awaited

    async def _follow(self, awaited: object, address: Address, push: bool, again: bool = False) -> None:
        """It gives up if another address is asked for while the archive is being read."""
        changes = self._storage_changes
        try:
            screen = await self._screen_at(awaited, address, again)
        except KeltisError:
            if self._awaited is awaited and not self.is_starting:
                self._awaited = None
                self.host.set_fragment(self.screen.fragment, push=False)
            raise
        if self._awaited is not awaited:
            return
        if screen:
            self._awaited = None
            self.show(screen, push)
            if self._storage_changes != changes:  # it may have read what is outdated by now
                screen.storage_changed(FILED)
        else:
            await self._follow(awaited, "", push)
            self.report(_("This address leads to no page, and to no game that is saved in this browser."))

    async def _screen_at(self, awaited: object, address: Address, again: bool) -> Screen | None:
        address = address if isinstance(address, str) else await address
        await self._router.read(self, address)
        self.run_deferred()
        screen = self._router.screen(self, address, again) if self._awaited is awaited else None
        if screen:
            await screen.read()
        return screen

    def _file_soon(self) -> None:
        self._filings_due += 1
        if self._filings_due == 1:
            self.host.spawn(self._file())

    async def _file(self) -> None:
        while due := self._filings_due:
            await self._router.file(self.store)
            self._filings_due -= due
        if not self.is_starting:
            self.storage_changed(FILED)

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
