"""The main thread's work from a tap to the painted frame, beside chessground's; or the frames dropped.

python -m benchmarks.latency [CASE ...] [--parts] [--frames]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import cos, sin
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import chessground
from e2e import driver
from e2e.harness import SCREENS, TIMEOUT_MS, Host, chromium_options, visit
from keltis_core import Game, to_link
from keltis_core.boards import current
from keltis_core.rules import GAMES
from keltis_tools.site.build import build_site

MOVES = 20
LOOK_SECONDS, WALK_SECONDS = 0.2, 0.3  # a quick player looks before each tap, and watches each move
FRAME_SECONDS = 1 / 60
# Times chessground's median, at the median. At the 95th percentile they are twice that.
TARGETS = {"pick": 1.5, "move": 3, "step": 3}
PARTS = ("UpdateLayoutTree", "Layout", "PrePaint", "Paint", "Layerize")
Traced = dict[str, Any]  # an event of the browser's trace

# Stamps the browser's trace at each tap, and again once the frame that shows its result is painted.
STAMP_TAPS = """() => {
  let count = 0;
  const kinds = {
    chess: "#move", pick: "[data-action=pick]", move: "[data-move]", step: "#step-next", other: "*",
  };
  const stamp = ({ target }) => {
    const name = `${Object.keys(kinds).find((kind) => target.closest(kinds[kind]))} ${++count}`;
    console.timeStamp(name);
    const again = () => console.timeStamp(name);
    requestAnimationFrame(() => scheduler.postTask(again, { priority: "user-blocking" }));
  };
  addEventListener("click", stamp, true);
}"""


class Case(NamedTuple):
    game: str
    players: int = 2
    screen: str = "phone"
    is_analysis: bool = False


CASES = {
    **{name: Case(name) for name in GAMES},
    "four-seats": Case("base", players=4),
    "desktop": Case("base", screen="desktop"),
    "analysis": Case("base", is_analysis=True),
}


class Tap(NamedTuple):
    """In milliseconds of the main thread's own time, which a busy machine disturbs less than the clock's."""

    kind: str
    work: float
    parts: dict[str, float]
    later: list[float]  # each timer from the painted frame to the next tap: saving, flights, preparing picks


def address_of(case: Case) -> str:
    game = Game.new(case.game, ["Ann", "Ben", "Cas", "Dee"][: case.players], seed=1, board=current(case.game))
    whole = driver.played_out(game)
    start = max(0, len(whole.history) - 2 * MOVES)
    return f"#/analysis/{to_link(whole)}/{start}" if case.is_analysis else f"#{to_link(whole.cut(start))}"


@contextmanager
def page_at(browser: Browser, address: str, screen: str = "phone") -> Iterator[Page]:
    """Animations are on. People share the screen, so that every pick and move is a tap."""
    with browser.new_context(**SCREENS[screen], service_workers="block") as profile:
        profile.set_default_timeout(TIMEOUT_MS)
        yield visit(profile.new_page(), address)


def taps_in(trace: bytes) -> list[Tap]:
    threads: dict[tuple[int, int], list[Traced]] = {}
    for event in sorted(json.loads(trace)["traceEvents"], key=lambda event: event["ts"]):
        threads.setdefault((event["pid"], event["tid"]), []).append(event)
    return [tap for events in threads.values() for tap in taps_of_thread(events)]


def taps_of_thread(events: list[Traced]) -> Iterator[Tap]:
    stamps: dict[str, list[Traced]] = {}
    for event in events:
        if event["name"] == "TimeStamp":
            stamps.setdefault(event["args"]["data"]["message"], []).append(event)

    def times(part: str, first: int, last: int) -> list[float]:
        own = (event for event in events if event["name"] == part and first <= event["ts"] < last)
        return [event.get("tdur", 0) / 1000 for event in own]

    starts = [*(pair[0]["ts"] for pair in stamps.values()), events[-1]["ts"]]
    for (name, pair), next_start in zip(stamps.items(), starts[1:], strict=True):
        if len(pair) < 2:  # the trace ended before its frame
            continue
        tapped, painted = pair
        parts = {part: sum(times(part, tapped["ts"], painted["ts"])) for part in PARTS}
        work = (painted["tts"] - tapped["tts"]) / 1000
        yield Tap(name.split()[0], work, parts, times("TimerFire", painted["ts"], next_start))


def middle_of(page: Page, selector: str) -> tuple[float, float]:
    """Both boards are tapped at a point. A tap by selector would add Playwright's own checks to the work."""
    box = page.locator(selector).first.bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def measure(browser: Browser, url: str, case: Case, chess: Page) -> list[Tap]:
    """Each move is followed by one on chessground, so that both meet the machine in the same state."""
    with page_at(browser, url + address_of(case), case.screen) as page:

        def press(selector: str) -> None:
            middle = middle_of(page, selector)
            time.sleep(LOOK_SECONDS)
            (page.touchscreen.tap if case.screen == "phone" else page.mouse.click)(*middle)
            time.sleep(LOOK_SECONDS)  # until then, what the driver asks of the page would count as the tap's
            if "move" in selector or "step" in selector:
                time.sleep(WALK_SECONDS - LOOK_SECONDS)
                chess.touchscreen.tap(*chessground.BUTTON)

        if case.is_analysis:
            page.wait_for_selector("html[data-analysed=yes]")
        page.evaluate(STAMP_TAPS)
        browser.start_tracing(categories=["devtools.timeline"])
        for _ in range(MOVES):
            press("#step-next") if case.is_analysis else driver.play(page, moves=1, press=press)
        time.sleep(WALK_SECONDS)
        return taps_in(browser.stop_tracing())


def report(name: str, taps: list[Tap], shows_parts: bool) -> None:
    yardstick = statistics.median(tap.work for tap in taps if tap.kind == "chess")
    for kind, target in TARGETS.items():
        if len(own := [tap for tap in taps if tap.kind == kind]) < 2:
            continue
        median, high = statistics.quantiles([tap.work for tap in own], n=20, method="inclusive")[9::9]
        figures = f"{yardstick:7.1f}{median:8.1f}{high:7.1f}{median / yardstick:8.1f}{high / yardstick:7.1f}"
        later = statistics.median(sum(tap.later) for tap in own)
        longest = statistics.median(max(tap.later, default=0) for tap in own)
        means = (f"{part} {statistics.fmean(tap.parts[part] for tap in own):.1f}" for part in PARTS)
        line = f"{name:12}{kind:6}{len(own):5}{figures}{target:5g},{2 * target:3g}{later:10.1f}{longest:9.1f}"
        print(line, *(means if shows_parts else ()), flush=True)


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


def report_taps(browser: Browser, url: str, names: list[str], shows_parts: bool) -> None:
    heading = f"{'taps':>23}{'chess':>7}{'ms p50':>8}{'p95':>7}{'× p50':>8}{'p95':>7}{'target':>9}"
    print(f"{heading}{'ms later':>10}{'longest':>9}")
    with page_at(browser, Host(chessground.site(), headers=False).url) as chess:
        chess.evaluate(STAMP_TAPS)
        for name in names:
            report(name, measure(browser, url, CASES[name], chess), shows_parts)


def report_frames(browser: Browser, url: str, names: list[str]) -> None:
    print(f"{'frames dropped':16}{'animation':>12}{'dragging':>12}")
    for name in names:
        with page_at(browser, url + address_of(CASES[name]), CASES[name].screen) as page:
            animated = frames_of(browser, page, animate)
            while not driver.current_game(page).is_over and not page.query_selector("[data-drag]"):
                driver.play(page, moves=1)
            dragged = frames_of(browser, page, drag) if page.query_selector("[data-drag]") else "–"
        print(f"{name:16}{animated:>12}{dragged:>12}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="CASE", nargs="*", help=", ".join(CASES))
    parser.add_argument("--frames", action="store_true", help="count dropped frames instead")
    parser.add_argument("--parts", action="store_true", help="the browser's stages; the rest is script")
    args = parser.parse_args()
    host = Host(build_site())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        if args.frames:
            report_frames(browser, host.url, args.names or list(GAMES))
        else:
            report_taps(browser, host.url, args.names or list(CASES), args.parts)


if __name__ == "__main__":
    main()
