"""Start-up time and first-visit size, beside empty pages on stock PyScript and on our runtime.

python -m benchmarks.startup [--rounds N]
"""

import argparse
import gzip
import shutil
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import CDPSession, Page, Playwright, sync_playwright

from e2e.harness import Host, chromium_options, visit
from keltis_tools.site import node
from keltis_tools.site.build import MEDIA_TYPES, Site, build_site
from keltis_tools.site.sources import WEB

STOCK_PAGE = b"""<!doctype html>
<html data-state="loading">
<link rel="icon" href="data:,">
<link rel="stylesheet" href="assets/pyscript/core.css">
<script type="module" src="assets/pyscript/core.js"></script>
<script type="py" config='{"interpreter": "./assets/pyodide/pyodide.mjs"}'>
from pyscript import document
document.documentElement.dataset.state = "ready"
</script>
"""
NOTE_WHEN_READY = """
new MutationObserver(() => {
  if (document.documentElement.dataset.state === "ready") window.readyAt ??= performance.now();
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""


def stock_site() -> Site:
    """npm's PyScript and Pyodide as they come. Under assets/ they get the same cache headers as our files."""
    MEDIA_TYPES[".mjs"] = MEDIA_TYPES[".js"]
    folders = {"pyscript": node.modules() / "@pyscript/core/dist", "pyodide": node.modules() / "pyodide"}
    files = {
        f"assets/{name}/{path.name}": path for name, folder in folders.items() for path in folder.iterdir()
    }
    return {"index.html": STOCK_PAGE} | {name: path.read_bytes() for name, path in files.items()}


def empty_site() -> Site:
    """Our page and precompiled runtime, with a Python that starts nothing: the floor."""
    with tempfile.TemporaryDirectory() as folder:
        web = shutil.copytree(WEB, Path(folder, "web"))
        script = web / "scripts/python.js"
        source, start = script.read_text("utf-8"), "from app.browser.main import start"
        assert start in source
        script.write_text(source.replace(start, "import js; start = js.keltis.ready"), "utf-8")
        return build_site(web=web)


def thread_seconds(devtools: CDPSession) -> float:
    metrics = devtools.send("Performance.getMetrics")["metrics"]
    return next(float(metric["value"]) for metric in metrics if metric["name"] == "ThreadTime")


def time_visit(page: Page, devtools: CDPSession, url: str) -> tuple[float, float]:
    """Seconds to `ready` by the clock, and of work on the main thread. A busy machine stretches the first."""
    page.goto("about:blank")
    before = thread_seconds(devtools)
    visit(page, url)
    work = thread_seconds(devtools) - before
    page.wait_for_function("!window.keltis || keltis.offline === 'ready'")
    return float(page.evaluate("readyAt")) / 1000, work


def one_round(playwright: Playwright, host: Host) -> tuple[float, float, float]:
    """A first visit in a new profile, and the third visit: by then the browser's caches have settled."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        profile = playwright.chromium.launch_persistent_context(Path(folder), **chromium_options())
        profile.add_init_script(NOTE_WHEN_READY)
        page = profile.pages[0]
        devtools = profile.new_cdp_session(page)
        devtools.send("Performance.enable")
        (cold, _), _, (warm, warm_work) = [time_visit(page, devtools, host.url) for _ in range(3)]
        profile.close()
    return cold, warm, warm_work


def megabytes_gzipped(host: Host) -> float:
    """Everything that the browser asked for, the offline copy included, each file once."""
    names = {path.removeprefix("/") or "index.html" for path in host.requests}
    return sum(len(gzip.compress(host.site[name], 6)) for name in names & host.site.keys()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    hosts = {
        "stock PyScript": Host(stock_site()),
        "our runtime": Host(empty_site()),
        "Keltis": Host(build_site()),
    }
    with sync_playwright() as playwright:
        rounds = [
            {name: one_round(playwright, host) for name, host in hosts.items()} for _ in range(args.rounds)
        ]
    rows = {
        name: [*map(statistics.median, zip(*(r[name] for r in rounds), strict=True)), megabytes_gzipped(host)]
        for name, host in hosts.items()
    }
    for name in ("our runtime", "Keltis"):
        rows[f"{name} / stock"] = [
            own / stock for own, stock in zip(rows[name], rows["stock PyScript"], strict=True)
        ]
    print(f"Medians of {args.rounds} rounds")
    print(f"{'':20}{'cold s':>11}{'warm s':>11}{'warm work':>11}{'MB gzip':>11}")
    for name, figures in rows.items():
        print(f"{name:20}" + "".join(f"{figure:11.2f}" for figure in figures))
    print("warm ratio by round:", *(f"{r['Keltis'][1] / r['stock PyScript'][1]:.2f}" for r in rounds))


if __name__ == "__main__":
    main()
