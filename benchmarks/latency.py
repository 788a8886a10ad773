"""The main thread's work from a tap to the painted frame, beside chessground's, and the frames dropped.

python -m benchmarks.latency [GAME ...] [--players N] [--no-frames] [--parts]
"""

import argparse
import json
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import cos, sin
from typing import NamedTuple

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import chessground
from e2e import driver
from e2e.harness import SCREENS, TIMEOUT_MS, Host, chromium_options, visit
from keltis_core import Game, to_link
from keltis_core.boards import current
from keltis_tools.site.build import build_site

GAMES = ["base", "new-ways", "tiles", "dice"]
MOVES = 40
FRAME_SECONDS = 1 / 60
TARGETS = {
    "pick": 3,
    "move": 5,
}  # times chessground's median, at the median; twice that at the 95th percentile
PARTS = ("UpdateLayoutTree", "Layout", "PrePaint", "Paint", "Layerize", "Commit")

# Stamps the browser's trace at each tap, and again once the frame that shows its result is painted.
STAMP_TAPS = """() => {
  let count = 0;
  const stamp = ({ target }) => {
    const isPick = target.closest("[data-action=pick]"), isMove = target.closest("[data-move]");
    const name = `${isPick ? "pick" : isMove ? "move" : "other"} ${++count}`;
    console.timeStamp(name);
    const again = () => console.timeStamp(name);
    requestAnimationFrame(() => scheduler.postTask(again, { priority: "user-blocking" }));
  };
  addEventListener("click", stamp, true);
}"""


class Tap(NamedTuple):
    """In milliseconds of the main thread's own time, which a busy machine disturbs less than the clock's."""

    kind: str
    work: float
    parts: dict[str, float]


def late_position(name: str, players: int) -> Game:
    game = Game.new(name, ["Ann", "Ben", "Cas", "Dee"][:players], seed=1, board=current(name))
    whole = driver.played_out(game)
    return whole.cut(max(0, len(whole.history) - MOVES))


@contextmanager
def phone_at(browser: Browser, address: str) -> Iterator[Page]:
    """Animations are on. People share the screen, so that every pick and move is a tap."""
    with browser.new_context(**SCREENS["phone"], service_workers="block") as profile:
        profile.set_default_timeout(TIMEOUT_MS)
        yield visit(profile.new_page(), address)


def taps_of(browser: Browser, page: Page, tapping: Callable[[Page], object]) -> list[Tap]:
    page.evaluate(STAMP_TAPS)
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    tapping(page)
    events = sorted(json.loads(browser.stop_tracing())["traceEvents"], key=lambda event: event["ts"])
    starts, taps = {}, []
    for event in (event for event in events if event["name"] == "TimeStamp"):
        name = event["args"]["data"]["message"]
        if (start := starts.setdefault(name, event)) is not event:
            within = [e for e in events if e["tid"] == event["tid"] and start["ts"] <= e["ts"] < event["ts"]]
            parts = {
                part: sum(e.get("tdur", 0) for e in within if e["name"] == part) / 1000 for part in PARTS
            }
            work = (event["tts"] - start["tts"]) / 1000
            taps.append(Tap(name.split()[0], work, parts))
    return taps


def tap_and_rest(page: Page) -> Callable[[str], None]:
    """As a player does, who looks at what a move has done."""

    def press(selector: str) -> None:
        page.tap(selector)
        time.sleep(0.6 if "move" in selector else 0.15)

    return press


def report(name: str, taps: list[Tap], yardstick: float, shows_parts: bool) -> None:
    for kind, target in TARGETS.items():
        if len(own := [tap for tap in taps if tap.kind == kind]) < 2:
            continue
        median, high = statistics.quantiles([tap.work for tap in own], n=20, method="inclusive")[9::9]
        figures = f"{median:8.1f}{high:7.1f}{median / yardstick:8.1f}{high / yardstick:7.1f}"
        means = (f"{part} {statistics.fmean(tap.parts[part] for tap in own):.1f}" for part in PARTS)
        print(
            f"{name:12}{kind:6}{len(own):5}{figures}{target:5},{2 * target:3}",
            *(means if shows_parts else ()),
        )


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
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--no-frames", action="store_true")
    parser.add_argument("--parts", action="store_true", help="the browser's stages; the rest is script")
    args = parser.parse_args()
    host, yardstick = Host(build_site()), Host(chessground.site(), headers=False)
    late = {name: f"{host.url}#{to_link(late_position(name, args.players))}" for name in args.names}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        with phone_at(browser, yardstick.url) as page:
            taps = taps_of(browser, page, lambda page: [tap_and_rest(page)("#move") for _ in range(24)])
        chess = statistics.median(tap.work for tap in taps)
        print(f"{'':18}{'taps':>5}{'ms p50':>8}{'p95':>7}{'× p50':>8}{'p95':>7}{'target':>9}")
        report("chessground", taps, chess, args.parts)
        for name, address in late.items():
            with phone_at(browser, address) as page:
                taps = taps_of(browser, page, lambda page: driver.play(page, MOVES, press=tap_and_rest(page)))
            report(name, taps, chess, args.parts)
        if args.no_frames:
            return
        print(f"\n{'frames dropped':16}{'animation':>12}{'dragging':>12}")
        for name, address in late.items():
            with phone_at(browser, address) as page:
                animated = frames_of(browser, page, animate)
                while not driver.current_game(page).is_over and not page.query_selector("[data-drag]"):
                    driver.play(page, moves=1)
                dragged = frames_of(browser, page, drag) if page.query_selector("[data-drag]") else "–"
            print(f"{name:16}{animated:>12}{dragged:>12}", flush=True)


if __name__ == "__main__":
    main()
