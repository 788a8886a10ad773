"""What the browser tests stand on: a host for the site, watched browser profiles, and axe-core."""

import json
import shutil
import threading
from functools import cache
from textwrap import dedent
from urllib.parse import urlsplit

from playwright.sync_api import expect

from keltis_tools.site import node
from keltis_tools.site.server import SiteServer

SCREENS = {
    "phone": {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True},
    "sideways": {"viewport": {"width": 740, "height": 360}, "has_touch": True, "is_mobile": True},
    "tablet": {"viewport": {"width": 820, "height": 1180}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1280, "height": 800}},
}
# Generous, as only a failing test waits this long, and a busy machine must not make one fail.
TIMEOUT_MS = 60_000


def chromium_options():
    """How to launch the system's Chromium if there is one, else Playwright's."""
    path = shutil.which("chromium")
    return {"executable_path": path} if path else {"channel": "chromium"}


class Host(SiteServer):
    """A running static host.

    `site` may be replaced, which is a deployment. `faults` maps part of a file's name to the
    `(status, headers, body)` to send instead. `held` maps part of a name to an `Event` that its answer
    waits for, and `is_holding` is set once one does. `requests` lists the paths asked for.
    """

    def __init__(self, site, folder="/", headers=True):
        super().__init__(site, port=0)
        self.folder, self.sends_headers = folder, headers
        self.faults, self.held, self.requests = {}, {}, []
        self.is_holding = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def url(self):
        return super().url + self.folder[1:]

    def answer(self, path):
        self.requests.append(path)
        for part, event in list(self.held.items()):
            if part in path:
                self.is_holding.set()
                event.wait()
        for part, fault in self.faults.items():
            if part in path:
                return fault
        if not path.startswith(self.folder):
            return 404, {}, b""
        status, headers, body = super().answer(path[len(self.folder) - 1 :])
        return status, headers if self.sends_headers else {"Content-Type": headers["Content-Type"]}, body

    def stop(self):
        for event in self.held.values():
            event.set()
        self.shutdown()
        self.server_close()


class Profile:
    """A browser profile, and everything that went wrong in any of its tabs."""

    def __init__(self, browser, screen, url, allowed_errors=(), ntfy="", **options):
        defaults = {"base_url": url, "locale": "en-GB", "reduced_motion": "reduce"}
        context = browser.new_context(**defaults | SCREENS[screen] | options | {"service_workers": "allow"})
        if options.get("service_workers") != "allow":
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        self.context, self.allowed_errors = context, allowed_errors
        self.problems, self.origins = [], (urlsplit(url)[:2], urlsplit(ntfy)[:2])
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", lambda message: message.type == "error" and self._error(message.text))
        context.on("weberror", lambda event: self._error(f"Uncaught: {event.error}"))
        context.on("request", self._request)
        context.on("page", lambda page: page.on("websocket", self._socket))

    def _error(self, text):
        if not any(allowed in text for allowed in self.allowed_errors):
            self.problems.append(f"Console error: {text}")

    def _socket(self, socket):
        if urlsplit(socket.url).hostname != "127.0.0.1":
            self.problems.append(f"Socket to another host: {socket.url}")

    def _request(self, request):
        address = urlsplit(request.url)
        if address.scheme not in ("blob", "data") and address[:2] not in self.origins:
            self.problems.append(f"Request to another origin: {request.url}")


def wait_until_ready(page):
    """Wait for Python to be up. If the page fails instead, so does the test, with the page's reason."""
    page.wait_for_selector("html:not([data-state=loading])", state="attached")
    assert page.get_attribute("html", "data-state") == "ready", page.text_content("#boot")
    return page


def visit(page, address=""):
    """Open the site and wait until it is ready. `address` may be `#code`, or a whole URL."""
    page.goto(address if "://" in address else f"./{address}")
    return wait_until_ready(page)


def reload(page):
    page.reload()
    return wait_until_ready(page)


def wait_until_offline_ready(page):
    page.wait_for_function("keltis.offline === 'ready' && navigator.serviceWorker.controller")


def go(page, address):
    """Follow a link in the open page, which spares starting Python again."""
    page.evaluate("address => { location.hash = address }", address)
    page.wait_for_function("!document.documentElement.dataset.busy")


def archived(page, prefix):
    """The entries of the archive whose keys start so."""
    return dict(
        json.loads(page.evaluate("json => keltis.archive('find', json)", json.dumps([[prefix], None])))
    )


def clear_storage(page):
    """As the browser's settings do, which tell an open page of it."""
    rows = [[key, "", []] for key in archived(page, "")]
    page.evaluate("json => keltis.archive('write', json)", json.dumps([rows, {}]))
    page.evaluate("localStorage.clear(), dispatchEvent(new StorageEvent('storage'))")


def quick_press(page):
    """A `press` for the driver that does not wait for controls to stand still."""
    return lambda selector: page.dispatch_event(selector, "click")


def run_python(page, code):
    """Run code in the page's own Python and return its JSON-safe `result`. The code may use `await`."""
    script = f"""
import ast, js, json, traceback
try:
    names = {{}}
    running = eval(compile({dedent(code)!r}, "<test>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT), names)
    running and await running
    js.answerTest(json.dumps([names.get("result"), None]))
except BaseException:
    js.answerTest(json.dumps([None, traceback.format_exc()]))
"""
    page.evaluate(
        """(text) => {
            window.testAnswer = null;
            window.answerTest = (answer) => { window.testAnswer = answer };
            const script = Object.assign(document.createElement("script"), { type: "py", text });
            script.setAttribute("target", "#effects");
            document.body.append(script);
        }""",
        script,
    )
    result, error = json.loads(page.wait_for_function("testAnswer").json_value())
    assert error is None, error
    return result


@cache
def _axe_source():
    return (node.modules() / "axe-core/axe.min.js").read_text(encoding="utf-8")


def axe_violations(page):
    """What axe-core finds against WCAG 2.2 AA in the page as it stands, one line for each element."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {_axe_source()} }}")
    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    found = page.evaluate(
        """async (runOnly) =>
            (await axe.run({ runOnly, resultTypes: ["violations"], preload: false })).violations""",
        tags,
    )
    return [
        f"{rule['id']} at {element['target'][0]}: {element['failureSummary']}"
        for rule in found
        for element in rule["nodes"]
    ]


expect.set_options(timeout=TIMEOUT_MS)
