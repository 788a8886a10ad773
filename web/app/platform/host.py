"""What the app needs from a browser. `browser/` provides it in the page; tests provide a fake."""

from collections.abc import Callable, Coroutine, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from app.platform.attention import Attention
from app.platform.html import Html
from app.platform.network import Network

Result = TypeVar("Result")


class Effect(NamedTuple):
    """Something that travels from one element to another, or floats up from one. They are named by id."""

    content: Html
    origin: str
    to: str = ""
    style: str = ""  # a class


class Status(NamedTuple):
    offline: str = "unavailable"  # or preparing, ready, failed, or outdated (an update failed)
    update_ready: bool = False


def shared_address(protocol: str, host: str, path: str, public_url: str) -> str:
    """Where links lead: to this page, or to the build's `--public-url` if only this computer can open it."""
    name = host.rstrip("0123456789").removesuffix(":") if ":" in host else host
    is_local = name in ("localhost", "127.0.0.1", "[::1]", "0.0.0.0") or name.endswith(".localhost")
    return public_url if protocol == "file:" or is_local else f"{protocol}//{host}{path}"


class Host(Protocol):
    address: str  # where a friend can open this site; "" on localhost or from a file
    can_share: bool  # the system has a share sheet
    licences: str  # the address of the licences of what we redistribute

    def show(self, regions: Mapping[str, Html], page_data: dict[str, str], title: str) -> None:
        """Patch the changed regions, outermost first, and the `data-` attributes of `<html>`."""

    def after_paint(self, work: Callable[[], None]) -> None:
        """Call once the next frame is painted, or sooner if the tab is hidden or closed."""

    def focus(self, selectors: Sequence[str], always: bool = False) -> None:
        """Focus the first selector that matches: always, or only if the focus is lost or parked."""

    def focused(self) -> str:
        """A selector for the focused element, or ""."""

    def announce(self, text: str, is_private: bool = False) -> None:
        """Say something to a screen reader."""

    def hush(self) -> None:
        """Remove the private announcements from the page."""

    def animate(self, effects: Sequence[Effect]) -> None:
        """Start effects together with the next `show`."""

    def sound(self, name: str) -> None: ...
    def prefers_reduced_motion(self) -> bool: ...
    def is_wide(self) -> bool:
        """Whether the window is a desktop's, or a tablet's on its side."""

    def apply_look(self, language: str, theme: str) -> None: ...
    def set_fragment(self, fragment: str, push: bool) -> None: ...

    def hold_back(self) -> None:
        """A dialog has opened: the browser's Back should close it, and not leave the screen."""

    def status(self) -> Status: ...
    def apply_update(self) -> None: ...
    def restart(self, fragment: str) -> None:
        """Load the page anew, at this address."""

    def form(self, form_id: str) -> dict[str, str]:
        """The present values of a form's named fields."""

    def download(self, filename: str, text: str) -> None: ...
    def qr(self, text: str) -> Html: ...
    async def copy(self, text: str) -> bool: ...
    async def share(self, text: str) -> bool: ...

    def network(self) -> Network:
        """For games with distant friends. Nothing is loaded or connected by asking for it."""

    def attention(self) -> Attention: ...

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Run a coroutine in the background."""

    async def pause(self, seconds: float) -> None:
        """Wait; even 0 lets the browser draw."""

    def warm_up(self) -> None:
        """Start the worker, because `think` will be needed."""

    async def think(
        self, function: Callable[..., Result], *args: Any, brief: tuple[Any, ...] | None = None
    ) -> Result:
        """Call a module-level function in the worker; with no worker, here, with `brief` arguments."""
