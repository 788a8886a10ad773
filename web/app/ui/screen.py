"""Screens and dialogs: state that renders to markup, and methods that controls call by name.

A click on `data-action="rename" data-value="x"` calls `on_rename("x")`. A field with
`data-change="rename"` calls it with the new value: "on" or "" for a checkbox, bytes for a file.
The app, the screen, its `parts` and the dialog share one table of actions. Afterwards the page is redrawn.
A handler may be async, and a `KeltisError` that it raises is shown to the player.
"""

from abc import ABC, abstractmethod
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import Any, Protocol

from app.platform.host import Host
from app.platform.html import Child, Html
from app.platform.settings import Settings
from app.platform.storage import Store
from app.ui.regions import Region
from keltis_core import KeltisError

Address = str | Awaitable[str]  # one that has yet to be looked up is waited for


class BackgroundService(Protocol):
    """Work that goes on behind every screen."""

    def storage_changed(self, key: str) -> None: ...
    def drawn(self, title: str) -> str:
        """The page is drawn, perhaps with another screen. Gives the title that the tab should have."""


class Shell(Protocol):
    """What a screen may ask of the app that holds it."""

    host: Host
    store: Store
    settings: Settings
    screen: "Screen"
    service: BackgroundService | None

    @property
    def is_starting(self) -> bool:
        """Whether the page has just been loaded, and has no screen yet."""

    def go(self, address: Address, push: bool = True) -> None:
        """Show what an address names: nothing for the start screen, a route such as /games, or a link.

        The screen changes a moment later, once the archive has answered.
        """

    def show(self, screen: "Screen", push: bool = True) -> None: ...
    def open_dialog(self, dialog: "Dialog | str") -> None: ...
    def close_dialog(self) -> None: ...
    def apply_look(self) -> None: ...
    def refresh(self) -> None: ...
    def storage_changed(self, key: str) -> None: ...
    def report(self, error: KeltisError | str) -> None: ...

    def toast(self, text: str, label: str = "", act: Callable[[], None] | None = None) -> None:
        """A short message, perhaps with a button such as Undo. It stays until the next action."""

    def focus(self, *selectors: str) -> None:
        """Move the focus once the page is drawn again."""

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run work in the background, and draw the page when it is done."""

    def after_paint(self, work: Callable[[], None]) -> None:
        """Put work off until the frame is painted. It is done before any other action, and only once."""


class Screen(ABC):
    style = ""  # a class for the element that holds it
    fragment = ""  # what the address bar holds after the "#"

    def __init__(self, app: Shell) -> None:
        self.app = app

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def render(self) -> Html: ...

    def regions(self) -> Iterable[Region]:
        """What fills the slots that `render` leaves. It is asked right after `render`."""
        return ()

    def parts(self) -> Iterable[object]:
        """Other objects whose actions this screen offers."""
        return ()

    def page_data(self) -> dict[str, str]:
        """The `data-` attributes of `<html>`."""
        return {}

    def focus_targets(self) -> list[str]:
        """Selectors, best first, for where a lost focus goes."""
        return ["h1"]

    def explain(self, topic: str) -> str:
        """The tooltip of an element with `data-tip`. By default the attribute is the text itself."""
        return topic

    async def read(self) -> None:  # noqa: B027
        """Wait for what the screen needs from the archive. It is shown afterwards."""

    def opened(self) -> None:  # noqa: B027
        """Called once the screen is the current one. Background work ends when it no longer is."""

    def storage_changed(self, key: str) -> None:  # noqa: B027
        """Another tab wrote this key of the store. `FILED` tells of this tab's archive too."""


class Dialog(ABC):
    def __init__(self, app: Shell) -> None:
        self.app = app

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def body(self) -> Child: ...
