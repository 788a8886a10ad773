"""The real `Host`: the page in a browser."""

import asyncio
import json
from collections.abc import Callable, Coroutine, Mapping, Sequence
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import JsException

import app
from app.browser import sounds
from app.browser.announcer import Announcer
from app.browser.attention import BrowserAttention
from app.browser.back import History
from app.browser.dom import attribute, crash, guarded, plain
from app.browser.effects import Effects
from app.browser.relays import BrowserNetwork
from app.browser.tooltip import Tooltip
from app.browser.worker_client import WorkerClient
from app.platform import i18n
from app.platform.attention import Attention
from app.platform.host import Effect, Result, Status, shared_address
from app.platform.html import Html
from app.platform.network import Network

LOCALES = Path(app.__file__).parent.parent / "locales"
WIDE = "(min-aspect-ratio: 6/5) and (min-width: 35em) and (min-height: 37.5em)"  # as in styles/table.css
LOST = "body, [data-park], [inert] *, :disabled"


class BrowserHost:
    def __init__(self, tooltip: Tooltip) -> None:
        self._tooltip = tooltip
        place = js.location
        self.address = shared_address(place.protocol, place.host, place.pathname, js.keltis.publicUrl)
        self.can_share = hasattr(js.navigator, "share")
        self.licences = str(getattr(js.keltis, "licencesUrl", "licences.txt"))
        self._root = js.document.documentElement
        self._announcer = Announcer()
        self._reduced_motion = js.matchMedia("(prefers-reduced-motion: reduce)")
        self.wide = js.matchMedia(WIDE)
        self._effects = Effects()
        self._worker_client = WorkerClient()
        self._tasks: set[asyncio.Task[None]] = set()
        self._page_data: dict[str, str] = {}
        self._title = ""
        self._deferred: Callable[[], None] = lambda: None
        self._painted = guarded(self._after_frame)
        self.history = History()
        self._edited = False
        self.given_focus: Any = None  # the element that the page, not the player, focused last
        self._network = BrowserNetwork(self.spawn)
        self._attention = BrowserAttention(self.spawn)

    def show(self, regions: Mapping[str, Html], page_data: dict[str, str], title: str) -> None:
        if regions:
            js.keltis.patch(*(str(text) for pair in regions.items() for text in pair))
            self._tooltip.update()
        if title != self._title:
            js.document.title = self._title = title
        for name in self._page_data.keys() - page_data.keys():
            self._root.removeAttribute(f"data-{name}")
        for name, value in page_data.items() - self._page_data.items():
            self._root.setAttribute(f"data-{name}", value)
        self._page_data = page_data

    def after_paint(self, work: Callable[[], None]) -> None:
        self._deferred = work
        js.keltis.afterPaint(self._painted)

    def _after_frame(self) -> None:
        """Flights and announcements wait too: before the frame, each would cost a layout of its own."""
        self._effects.launch()
        self._announcer.flush()
        work, self._deferred = self._deferred, lambda: None
        work()

    def field_edited(self) -> None:
        """The focus may be on its way somewhere."""
        self._edited = True

    def focus(self, selectors: Sequence[str], always: bool = False) -> None:
        active, edited, self._edited = js.document.activeElement, self._edited, False
        if not always and (edited or (active and not active.matches(LOST))):
            return
        for selector in selectors:
            target = js.document.querySelector(f":is({selector}):not([inert] *, :disabled)")
            if target:
                self.given_focus = target
                target.focus(plain({"preventScroll": not always or selector != "h1"}))
                return

    def focused(self) -> str:
        active = js.document.activeElement
        for name in ("id", "data-value", "data-action"):
            if active and (value := attribute(active, name)):
                return f"[{name}={json.dumps(value)}]"
        return ""

    def announce(self, text: str, is_private: bool = False) -> None:
        self._announcer.say(text, is_private)
        js.keltis.afterPaint(self._painted)

    def hush(self) -> None:
        self._announcer.hush()

    def animate(self, effects: Sequence[Effect]) -> None:
        if not self.prefers_reduced_motion():
            self._effects.prepare(effects)
            js.keltis.afterPaint(self._painted)

    def sound(self, name: str) -> None:
        sounds.play(name)

    def prefers_reduced_motion(self) -> bool:
        return bool(self._reduced_motion.matches)

    def is_wide(self) -> bool:
        return bool(self.wide.matches)

    def apply_look(self, language: str, theme: str) -> None:
        wanted = [language, *(tag[:2].lower() for tag in js.navigator.languages), "en"]
        language = next(code for code in wanted if code in i18n.LANGUAGES)
        catalogue = LOCALES / f"{language}.mo"
        i18n.use(language, catalogue.read_bytes() if catalogue.exists() else None)
        self._root.lang = language
        self._root.setAttribute("data-theme", theme)

    def set_fragment(self, fragment: str, push: bool) -> None:
        self.history.set_fragment(fragment, push)

    def hold_back(self) -> None:
        self.history.hold_back()

    def status(self) -> Status:
        offline = "outdated" if js.keltis.updateFailed else str(js.keltis.offline)
        return Status(offline, bool(js.keltis.updateReady))

    def apply_update(self) -> None:
        js.keltis.applyUpdate()

    def restart(self, fragment: str) -> None:
        self.set_fragment(fragment, push=False)
        js.location.reload()

    def form(self, form_id: str) -> dict[str, str]:
        form = js.document.getElementById(form_id)
        return dict(json.loads(js.JSON.stringify(js.Array.from_(js.FormData.new(form))))) if form else {}

    def download(self, filename: str, text: str) -> None:
        link = js.document.createElement("a")
        kind = "text/csv" if filename.endswith(".csv") else "application/json"
        link.href = js.URL.createObjectURL(js.Blob.new(js.Array.of(text), plain({"type": kind})))
        link.download = filename
        link.click()
        js.setTimeout(js.URL.revokeObjectURL, 60_000, link.href)

    def qr(self, text: str) -> Html:
        return Html(js.keltis.qr(text))

    async def copy(self, text: str) -> bool:
        try:
            await js.navigator.clipboard.writeText(text)
        except (JsException, AttributeError):  # no permission, or no secure context
            return False
        return True

    async def share(self, text: str) -> bool:
        try:
            await js.navigator.share(plain({"text": text}))
        except JsException as error:
            return "AbortError" in str(error)  # the player closed the sheet
        return True

    def network(self) -> Network:
        return self._network

    def attention(self) -> Attention:
        return self._attention

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            crash(error)

    async def pause(self, seconds: float) -> None:
        await asyncio.sleep(max(seconds, 0.001))

    def warm_up(self) -> None:
        self._worker_client.warm_up()

    async def think(
        self, function: Callable[..., Result], *args: Any, brief: tuple[Any, ...] | None = None
    ) -> Result:
        return await self._worker_client.run(function, *args, brief=brief)
