"""Time from a tap to the updated page, and frames dropped, late in four-player games at phone size.

python -m benchmarks.latency [GAME ...]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import product
from math import cos, sin
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from e2e import driver
from e2e.harness import SCREENS, TIMEOUT_MS, Host, chromium_options, visit
from keltis_core import Game, to_link
from keltis_core.boards import current
from keltis_tools.site.build import build_site

GAMES = ["base", "new-ways", "tiles", "dice"]
MOVES = 50
SLOWED = 4  # times, as on a phone
FRAME_SECONDS = 1 / 60
# Stamps the browser's trace at each tap, and again once the frame that shows its result is painted.
STAMP_TAPS = """() => {
  let count = 0;
  const stamp = () => {
    const name = `tap ${++count}`;
    console.timeStamp(name);
    const again = () => console.timeStamp(name);
    requestAnimationFrame(() => scheduler.postTask(again, { priority: "user-blocking" }));
  };
  addEventListener("click", stamp, true);
}"""


class Tap(NamedTuple):
    """Milliseconds by the clock, and of work on the main thread. A busy machine stretches the first."""

    clock: float
    work: float


def whole_game(name: str) -> Game:
    game = Game.new(name, players=["Ann", "Ben", "Cas", "Dee"], seed=1, board=current(name))
    while not game.is_over:
        game.play(driver.sound_move(game))
    return game


@contextmanager
def table_at(browser: Browser, url: str, position: Game) -> Iterator[Page]:
    """Four people at one screen, so that every pick, move and curtain is a tap. Animations are on."""
    with browser.new_context(**SCREENS["phone"], service_workers="block") as profile:
        profile.set_default_timeout(TIMEOUT_MS)
        yield visit(profile.new_page(), f"{url}#{to_link(position)}")


def taps_on(browser: Browser, page: Page, slowed: int) -> list[Tap]:
    page.evaluate(STAMP_TAPS)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowed})
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    driver.play(page, moves=MOVES, press=page.tap)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    starts, taps = {}, []
    for event in sorted((e for e in events if e["name"] == "TimeStamp"), key=lambda e: e["ts"]):
        start = starts.setdefault(event["args"]["data"]["message"], event)
        if start is not event:
            taps.append(Tap((event["ts"] - start["ts"]) / 1000, (event["tts"] - start["tts"]) / 1000))
    return taps


def frames_of(browser: Browser, page: Page, happening: Callable[[Page], None]) -> str:
    """The frames that the compositor dropped, of those that it drew or dropped."""
    browser.start_tracing(page=page, categories=["disabled-by-default-devtools.timeline.frame"])
    happening(page)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    dropped, drawn = (
        {event["args"]["frameSeqId"] for event in events if event["name"] == name}
        for name in ("DroppedFrame", "DrawFrame")
    )
    return f"{len(dropped)}/{len(dropped | drawn)}"


def animate(page: Page) -> None:
    """Make moves, and let each one's flights and walks run out."""

    def press(selector: str) -> None:
        page.dispatch_event(selector, "click")
        time.sleep(1)

    driver.play(page, moves=10, press=press)


def drag(page: Page) -> None:
    """Lift a piece, carry it round the table for four seconds, and let it slide back."""
    time.sleep(1)  # a tile may still be turning over
    piece = page.locator("[data-drag]").last.bounding_box()
    assert piece
    page.mouse.move(piece["x"] + piece["width"] / 2, piece["y"] + piece["height"] / 2)
    page.mouse.down()
    start = time.monotonic()
    for step in range(240):
        page.mouse.move(180 + 140 * sin(step / 20), 370 + 280 * cos(step / 20))
        time.sleep(max(0, start + step * FRAME_SECONDS - time.monotonic()))
    page.keyboard.press("Escape")
    page.mouse.up()
    time.sleep(0.3)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=GAMES)
    names = parser.parse_args().names

    host = Host(build_site())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        late = {name: (game := whole_game(name)).cut(max(0, len(game.history) - MOVES)) for name in names}
        print(f"{'ms':16}{'taps':>6}{'clock p50':>12}{'p95':>7}{'work p50':>12}{'p95':>7}")
        for (name, position), slowed in product(late.items(), (1, SLOWED)):
            with table_at(browser, host.url, position) as page:
                taps = taps_on(browser, page, slowed)
            clock, work = (statistics.quantiles(times, n=20) for times in zip(*taps, strict=True))
            figures = f"{clock[9]:12.1f}{clock[18]:7.1f}{work[9]:12.1f}{work[18]:7.1f}"
            print(f"{name:10}CPU/{slowed:<2}{len(taps):6}{figures}", flush=True)
        print(f"\n{'frames dropped':16}{'animation':>12}{'dragging':>12}")
        for name, position in late.items():
            with table_at(browser, host.url, position) as page:
                animated = frames_of(browser, page, animate)
                while not driver.current_game(page).is_over and not page.query_selector("[data-drag]"):
                    driver.play(page, moves=1)
                dragged = frames_of(browser, page, drag) if page.query_selector("[data-drag]") else "–"
            print(f"{name:16}{animated:>12}{dragged:>12}", flush=True)


if __name__ == "__main__":
    main()
