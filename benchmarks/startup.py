"""Start-up time and first-visit size, beside an empty stock PyScript page in the same run.

python -m benchmarks.startup [--rounds N] [--slowdown N]
"""

import argparse
import gzip
import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Page, Playwright, sync_playwright

from e2e.harness import Host, chromium_options, visit
from keltis_tools.site import node
from keltis_tools.site.build import MEDIA_TYPES, Site, build_site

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


def seconds_to_ready(page: Page, url: str) -> float:
    page.goto("about:blank")
    visit(page, url)
    seconds = float(page.evaluate("readyAt")) / 1000
    page.wait_for_function("!window.keltis || keltis.offline === 'ready'")
    page.goto("about:blank")
    return seconds


def one_round(playwright: Playwright, host: Host, slowdown: int) -> tuple[float, float]:
    """A first visit in a new profile, and the third visit: by then the browser's caches have settled."""
    with tempfile.TemporaryDirectory() as folder:
        profile = playwright.chromium.launch_persistent_context(Path(folder), **chromium_options())
        profile.add_init_script(NOTE_WHEN_READY)
        page = profile.pages[0]
        profile.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        cold, _, warm = (seconds_to_ready(page, host.url) for _ in range(3))
        profile.close()
    return cold, warm


def megabytes_gzipped(host: Host) -> float:
    """Everything that the browser asked for, the offline copy included, each file once."""
    names = {path.removeprefix("/") or "index.html" for path in host.requests}
    return sum(len(gzip.compress(host.site[name], 6)) for name in names & host.site.keys()) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--slowdown", type=int, default=1, help="slow the page's CPU by this factor")
    args = parser.parse_args()

    hosts = {"stock PyScript": Host(stock_site()), "Keltis": Host(build_site())}
    with sync_playwright() as playwright:
        rounds = [
            {name: one_round(playwright, host, args.slowdown) for name, host in hosts.items()}
            for _ in range(args.rounds)
        ]
    rows = {
        name: [*map(statistics.median, zip(*(r[name] for r in rounds), strict=True)), megabytes_gzipped(host)]
        for name, host in hosts.items()
    }
    rows["ratio"] = [ours / stock for stock, ours in zip(*rows.values(), strict=True)]
    print(f"Medians of {args.rounds} rounds\n{'':16}{'cold s':>9}{'warm s':>9}{'MB gzip':>9}")
    for name, figures in rows.items():
        print(f"{name:16}" + "".join(f"{figure:9.2f}" for figure in figures))
    print("warm ratio by round:", *(f"{r['Keltis'][1] / r['stock PyScript'][1]:.2f}" for r in rounds))


if __name__ == "__main__":
    main()
