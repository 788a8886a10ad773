"""Time from a tap to the updated page, early and late in four-player games at phone size.

python -m benchmarks.latency [--games N] [GAME ...]
"""

import argparse
import statistics

from playwright.sync_api import Browser, sync_playwright

from e2e import driver
from e2e.harness import SCREENS, Host, chromium_options, visit
from keltis_tools.site.build import build_site

GAMES = ["base", "new-ways", "tiles", "dice"]
# For each tap: milliseconds until the DOM is patched, and until the frame that shows it is drawn.
TIME_TAPS = """() => {
  window.taps = [];
  addEventListener("click", ({ timeStamp }) => {
    const patched = performance.now() - timeStamp;
    requestAnimationFrame(() => {
      const afterFrame = new MessageChannel();
      afterFrame.port1.onmessage = () => taps.push([patched, performance.now() - timeStamp]);
      afterFrame.port2.postMessage(null);
    });
  });
}"""


def taps_of_one_game(browser: Browser, url: str, game: str) -> list[list[float]]:
    """Four people at one screen, so that every move is a tap. Animations are on."""
    with browser.new_context(**SCREENS["phone"], service_workers="block") as profile:
        page = visit(profile.new_page(), url)
        driver.start_game(page, game, seats=["person"] * 4)
        page.evaluate(TIME_TAPS)
        driver.play_to_end(page, press=page.tap)
        return list(page.evaluate("taps"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=GAMES)
    parser.add_argument("--games", type=int, default=1, help="how many of each")
    args = parser.parse_args()

    host = Host(build_site())
    print(f"{'ms':16}{'taps':>6}{'patched p50':>13}{'p95':>6}{'drawn p50':>12}{'p95':>6}")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        for name in args.names:
            games = [taps_of_one_game(browser, host.url, name) for _ in range(args.games)]
            early = [tap for taps in games for tap in taps[: len(taps) // 3]]
            late = [tap for taps in games for tap in taps[-(len(taps) // 3) :]]
            for third, taps in (("early", early), ("late", late)):
                patched, drawn = (statistics.quantiles(times, n=20) for times in zip(*taps, strict=True))
                figures = f"{patched[9]:13.0f}{patched[18]:6.0f}{drawn[9]:12.0f}{drawn[18]:6.0f}"
                print(f"{name:10}{third:6}{len(taps):6}{figures}", flush=True)


if __name__ == "__main__":
    main()
