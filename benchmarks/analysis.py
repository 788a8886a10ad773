"""The analysis board by the clock, in Chromium, for two-player games of `hard` against `medium`.

python -m benchmarks.analysis [GAME ...] [--games N]
"""

import argparse
from statistics import median, quantiles

from playwright.sync_api import Page, sync_playwright

from benchmarks.coach import played
from e2e.harness import SCREENS, Host, chromium_options, visit
from keltis_core import Game, to_link
from keltis_core.rules import GAMES
from keltis_tools.site.build import build_site

STEPS = 20
LOOK_MS = 400  # between two steps
# Each time is in milliseconds, up to the frame that shows the result. `stall` is the page's longest task.
MEASURE = """async ([link, steps, look]) => {
  const root = document.documentElement, find = (selector) => document.querySelector(selector);
  const frame = () => new Promise(requestAnimationFrame);
  const timed = async (act, isDone) => {
    const start = performance.now();
    act();
    do await frame(); while (!isDone());
    return performance.now() - start;
  };
  const hasChances = () => find(".best-moves") || find("#step-next[aria-disabled=true]");
  const tap = async (element, times) => {
    const before = root.dataset.moves, click = new MouseEvent("click", { bubbles: true });
    const time = await timed(() => element.dispatchEvent(click), hasChances);
    if (root.dataset.moves !== before) times.push(time);
  };
  const rest = () => new Promise((done) => setTimeout(done, look));

  const opened = performance.now();
  const first = await timed(() => (location.hash = `/analysis/${link}/0`), () => find(".best-moves"));
  let stall = 0;
  const watcher = new PerformanceObserver((list) => {
    stall = Math.max(stall, ...list.getEntries().map((task) => task.duration));
  });
  watcher.observe({ type: "longtask" });
  await timed(() => {}, () => root.dataset.analysed === "yes");
  const whole = performance.now() - opened, next = [], jumps = [];
  await rest();
  watcher.disconnect();
  for (let n = 0; n < steps; n++) await tap(find("#step-next"), next), await rest();
  for (let n = 0; n < steps; n++) {
    const columns = document.querySelectorAll(".curves rect");
    await tap(columns[Math.floor((columns.length - 1) * (1 - (n + 1) / (steps + 1)))], jumps);
    await rest();
  }
  await timed(() => (location.hash = ""), () => find("#home"));
  return { first, whole, stall, next, jumps };
}"""


def spread(times: list[float]) -> str:
    slow = quantiles(times, n=20, method="inclusive")[-1]
    return f"{median(times):.0f} ms (95% of {len(times)} within {slow:.0f})"


def measure(page: Page, games: list[Game]) -> str:
    """The first game includes the worker's start; the others find it running, as after a game with `hard`."""
    cold, *warm = (page.evaluate(MEASURE, [to_link(game), STEPS, LOOK_MS]) for game in games)
    steps, jumps = ([time for run in (cold, *warm) for time in run[part]] for part in ("next", "jumps"))
    return (
        f"chances after a step {spread(steps)}, after a tap on the graph {spread(jumps)}; "
        f"a whole game at most {max(run['whole'] for run in warm) / 1000:.1f} s, "
        f"with the worker's start {cold['whole'] / 1000:.1f} s (first chances {cold['first'] / 1000:.1f} s); "
        f"the page's longest task meanwhile {max(run['stall'] for run in (cold, *warm)):.0f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--games", type=int, default=2, help="after the one that starts the worker")
    args = parser.parse_args()
    host = Host(build_site())
    with sync_playwright() as playwright, playwright.chromium.launch(**chromium_options()) as browser:
        for name in args.names:
            games = [played(name, seed) for seed in range(1 + max(1, args.games))]
            with browser.new_context(**SCREENS["phone"], service_workers="block") as profile:
                print(f"{name}: {measure(visit(profile.new_page(), host.url), games)}", flush=True)
    host.stop()


if __name__ == "__main__":
    main()
