"""Memory of one tab while it plays many games against a bot, each of the games in turn.

python -m benchmarks.memory [--games N]
"""

import argparse

from playwright.sync_api import CDPSession, Page, sync_playwright

from e2e import driver
from e2e.harness import SCREENS, Host, chromium_options, quick_press, run_python, visit
from keltis_core.rules import GAMES
from keltis_tools.site.build import build_site

IN_PYTHON = """
import gc, pyodide_js
gc.collect()
result = [pyodide_js._module.HEAP8.length / 2**20, len(gc.get_objects())]
"""
COLUMNS = ("games", "wasm MiB", "Py objects", "JS MiB", "DOM nodes", "listeners")


def measure(page: Page, devtools: CDPSession) -> list[float]:
    """On the start screen, after both garbage collectors have run."""
    wasm, objects = run_python(page, IN_PYTHON)
    devtools.send("HeapProfiler.collectGarbage")
    metrics = {
        metric["name"]: metric["value"] for metric in devtools.send("Performance.getMetrics")["metrics"]
    }
    return [wasm, objects, metrics["JSHeapUsedSize"] / 2**20, metrics["Nodes"], metrics["JSEventListeners"]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=50)
    total = parser.parse_args().games

    host = Host(build_site())
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(**chromium_options()).new_page(**SCREENS["phone"])
        # No pauses, but with animations, which could leak.
        page.add_init_script("""localStorage["keltis:/:settings"] = '{"speed": "instant"}'""")
        devtools = page.context.new_cdp_session(visit(page, host.url))
        devtools.send("Performance.enable")
        print(*(f"{column:>11}" for column in COLUMNS))
        for played in range(1, total + 1):
            driver.start_game(page, list(GAMES)[played % len(GAMES)])
            # Not `play_to_end`: it takes a handle on the final screen, which would keep that in memory.
            assert driver.play(page, press=quick_press(page)).is_over
            page.get_by_role("button", name="New game").click()
            if played in (4, total) or played % 10 == 0:
                print(
                    *(f"{round(figure, 1):11g}" for figure in [played, *measure(page, devtools)]), flush=True
                )


if __name__ == "__main__":
    main()
