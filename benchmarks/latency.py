"""Time from a tap to the updated page, early and late in four-player games at phone size.

python -m benchmarks.latency [GAME ...]
"""

import argparse
import json
import statistics
from typing import NamedTuple

from playwright.sync_api import Browser, sync_playwright

from e2e import driver
from e2e.harness import SCREENS, Host, chromium_options, visit
from keltis_core import Game, to_link
from keltis_tools.site.build import build_site

GAMES = ["base", "new-ways", "tiles", "dice"]
MOVES = 50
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
    game = Game.new(name, players=["Ann", "Ben", "Cas", "Dee"], seed=1)
    while not game.is_over:
        game.play(driver.sound_move(game))
    return game


def taps_from(browser: Browser, url: str, position: Game) -> list[Tap]:
    """Four people at one screen, so that every pick, move and curtain is a tap. Animations are on."""
    with browser.new_context(**SCREENS["phone"], service_workers="block") as profile:
        page = visit(profile.new_page(), f"{url}#{to_link(position)}")
        page.evaluate(STAMP_TAPS)
        browser.start_tracing(page=page, categories=["devtools.timeline"])
        driver.play(page, moves=MOVES, press=page.tap)
        events = json.loads(browser.stop_tracing())["traceEvents"]
    starts, taps = {}, []
    for event in sorted((e for e in events if e["name"] == "TimeStamp"), key=lambda e: e["ts"]):
        start = starts.setdefault(event["args"]["data"]["message"], event)
        if start is not event:
            taps.append(Tap((event["ts"] - start["ts"]) / 1000, (event["tts"] - start["tts"]) / 1000))
    return taps


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=GAMES)
    names = parser.parse_args().names

    host = Host(build_site())
    print(f"{'ms':16}{'taps':>6}{'clock p50':>12}{'p95':>6}{'work p50':>12}{'p95':>6}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        for name in names:
            game = whole_game(name)
            for stage, start in (("early", 0), ("late", max(0, len(game.history) - MOVES))):
                taps = taps_from(browser, host.url, game.cut(start))
                clock, work = (statistics.quantiles(times, n=20) for times in zip(*taps, strict=True))
                figures = f"{clock[9]:12.0f}{clock[18]:6.0f}{work[9]:12.0f}{work[18]:6.0f}"
                print(f"{name:10}{stage:6}{len(taps):6}{figures}", flush=True)


if __name__ == "__main__":
    main()
