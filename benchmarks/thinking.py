"""How fast the bots think in Chromium, each beside its plain version or beside CPython.

python -m benchmarks.thinking
"""

from contextlib import contextmanager
from pathlib import Path
from time import process_time

from playwright.sync_api import sync_playwright

from benchmarks import thinking_trials as trials
from e2e.harness import Host, chromium_options, run_python, visit
from keltis_core import Game
from keltis_core.boards import current
from keltis_core.rules import GAMES
from keltis_tools.site.build import build_site


def timed(work, game):
    started = process_time()
    return work(game), process_time() - started


def slowest_move(name):
    """The position with the slowest move in a game of four experts."""
    game, times = Game.new(name, [""] * 4, 1, board=current(name)), []
    trials.expert_move(game)  # loads the weights
    while not game.is_over:
        move, seconds = timed(trials.expert_move, game)
        game.play(move)
        times.append(seconds)
    return game.cut(times.index(max(times)))


class Browser:
    """Times work by the page's processor time, so that other programs disturb it little."""

    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)
        self.session.send("Performance.enable", {"timeDomain": "threadTicks"})
        source = Path(trials.__file__).read_text(encoding="utf-8")
        run_python(page, f"import builtins; builtins.trials = {{}}; exec({source!r}, trials)")

    def seconds(self):
        metrics = self.session.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    def timed(self, work, game):
        run_python(self.page, f"trials['game'] = trials['Game']({game.record()!r})")
        started = self.seconds()
        answer = run_python(self.page, f"result = trials[{work.__name__!r}](trials['game'])")
        return answer, self.seconds() - started


def show(label, here, there):
    print(f"{label:52}{here:10,.0f}{there:10,.0f}", flush=True)


def compare(there):
    print(f"{'':52}{'CPython':>10}{'Chromium':>10}")
    rates = run_python(there.page, "result = trials['rates']()")
    for label, figure in trials.rates().items():
        show(label, figure, rates[label])
    for name in GAMES:
        slowest = slowest_move(name)
        there.timed(trials.expert_move, slowest.cut(0))  # loads the weights
        (answer, seconds), (same, seconds_there) = (
            way(trials.expert_move, slowest) for way in (timed, there.timed)
        )
        assert answer == same, f"{name}: the browser disagrees with CPython"
        show(f"{name}: slowest move, ms", 1000 * seconds, 1000 * seconds_there)


@contextmanager
def browser():
    host = Host(build_site())
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(**chromium_options())
        page = visit(chromium.new_page(service_workers="block"), host.url)
        page.set_default_timeout(0)
        yield Browser(page)
    host.stop()


def main():
    with browser() as there:
        compare(there)


if __name__ == "__main__":
    main()
