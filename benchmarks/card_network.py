"""How fast the card games' network runs here and in Chromium, and its layers beside plain lists.

python -m benchmarks.card_network
"""

from random import Random
from time import perf_counter

from keltis_core import Game, choose_move
from keltis_core.bots import family
from keltis_core.bots.cards import lookahead
from keltis_core.bots.cards.layers import NARROW, WIDE, product
from keltis_core.bots.cards.turns import Planner
from keltis_core.bots.effort import Effort


def best_rate(work, runs):
    """Units of work a second, in the run that other programs disturbed least."""
    rates = []
    for run in range(runs):
        started = perf_counter()
        rates.append(work(run) / (perf_counter() - started))
    return max(rates)


def layer_rates():
    matrix, chance = family("base").profile.weights.shipped().second_from_first, Random(0)
    columns = list(zip(*map(NARROW.unpack, matrix), strict=True))
    entries = [chance.randint(-(2**20), 2**20) for _ in matrix]
    vector = WIDE.pack(entries)

    def plain():
        hidden = [max(0, entry) >> 10 for entry in entries]
        return [sum(a * b for a, b in zip(hidden, column, strict=True)) for column in columns]

    def lanes():
        return product(WIDE, WIDE.relu(vector), matrix)

    assert plain() == list(NARROW.unpack(lanes()))
    return {
        f"64 × 32 layers a second, {name}": best_rate(lambda _, way=way: len([way() for _ in range(50)]), 20)
        for name, way in (("lists", plain), ("lanes", lanes))
    }


def search_rates(name):
    """Each run has a position of its own, so that caches help no more than in a game."""
    games = [Game.new(name, ["", ""], seed) for seed in range(12)]
    for game in games:
        while len(game.history) < 60 or not game.history[-1].move.startswith("draw"):
            game.play(choose_move(game.view(game.to_move), "medium"))
    planners = [Planner(game.view(game.to_move), family(name).profile, Effort()) for game in games]
    plans = {}

    def plan(run):
        plans[run] = planners[run].plans()[0]
        return planners[run].evaluations

    def play_on(run):
        worlds = [planners[run].view.sample(Random(seed)) for seed in range(4)]
        return len([lookahead.a_round_later(planners[run], world, plans[run], 0) for world in worlds])

    return {
        f"{name}: evaluations a second": best_rate(plan, len(games)),
        f"{name}: look-ahead rounds a second": best_rate(play_on, len(games)),
    }


def measure():
    return layer_rates() | search_rates("base") | search_rates("new-ways")


def main():
    from pathlib import Path

    from playwright.sync_api import sync_playwright

    from e2e.harness import Host, chromium_options, run_python, visit
    from keltis_tools.site.build import build_site

    here, host = measure(), Host(build_site())
    with sync_playwright() as playwright:
        page = visit(
            playwright.chromium.launch(**chromium_options()).new_page(service_workers="block"), host.url
        )
        there = run_python(page, Path(__file__).read_text().partition("def main")[0] + "result = measure()")
    host.stop()
    print(f"{'':44}{'CPython':>10}{'Chromium':>10}")
    for name, figure in here.items():
        print(f"{name:44}{figure:10,.0f}{there[name]:10,.0f}")


if __name__ == "__main__":
    main()
