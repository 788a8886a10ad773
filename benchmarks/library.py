"""What a long history costs: the main thread's work with an empty library, a small one and a large one.

python -m benchmarks.library [--games N] [--tables N] [--friends N] [--paired] [--rounds N]
"""

import argparse
import json
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from itertools import cycle
from pathlib import Path
from random import Random

from playwright.sync_api import Page, Playwright, sync_playwright

from benchmarks.startup import thread_seconds
from e2e import driver, friends
from e2e.harness import SCREENS, Host, chromium_options, go, visit
from keltis_core import Game
from keltis_core.bots.ladder import RUNGS
from keltis_core.link import link_of
from keltis_core.rules import GAMES
from keltis_tools.site.build import build_site

TEN_YEARS = 10 * 365 * 86_400
SMALL = 24  # games: enough to fill the first page of "My games"
QUIET_MS = 700  # for what a step does in the background
_BECOME_SOMEBODY_ELSE = """() => Object.keys(localStorage)
  .filter((key) => /:(identity$|friend:)/.test(key))
  .forEach((key) => localStorage.removeItem(key))"""


def export_of(count: int) -> bytes:
    """A few real games, each stored under many seeds. No step replays them."""
    chance, samples = Random(1), [driver.played_out(Game.new(name, ["", "Finn"], 1)) for name in GAMES]
    records, games = [(game, game.record()) for game in samples], {}
    for number, (game, record) in zip(range(count), cycle(records), strict=False):
        bots = [None, chance.choice(RUNGS)]
        table = {"id": f"old{number}", "bots": bots}
        link = link_of(record | {"seed": chance.getrandbits(128), "table": table})
        summary = {"game": game.name, "players": game.players, "bots": bots, "moves": len(game.history)}
        ending = {"scores": game.scores(), "winners": game.winners(), "to_move": None}
        ended = time.time() - TEN_YEARS * (count - number) / count
        plain = {"v": 1, "seat": None, "kind": "", "practice": False}
        games[table["id"]] = plain | summary | ending | {"link": link, "updated": ended}
    return json.dumps({"keltis_export": 1, "games": games}).encode()


def import_games(page: Page, count: int) -> None:
    file = {"name": "games.json", "mimeType": "application/json", "buffer": export_of(count)}
    go(page, "/games")
    began = time.monotonic()
    page.set_input_files("[type=file]", file)
    page.wait_for_selector(f"#toast:has-text('{count} games imported')", timeout=600_000)
    print(f"Importing {count} games took {time.monotonic() - began:.1f} s by the clock.")


def open_tables(page: Page, guest: Page, running: int, friend_count: int) -> None:
    """A game with each friend. So many still run, and in every second one it is this player's turn."""
    for number in range(max(running, friend_count)):
        if number < friend_count:
            guest.evaluate(_BECOME_SOMEBODY_ELSE)
        go(page, "/invite/base")
        go(guest, page.get_attribute("[data-invitation]", "data-invitation").partition("#")[2])
        guest.click("[data-join]")
        friends.play(page, turns=1)
        if number >= running:
            guest.click("#menu"), guest.click("[data-value=resign]"), guest.click("[data-action=resign]")
            page.wait_for_selector("[data-checked=yes]")
        elif number % 2:
            friends.play(guest, turns=1)
        for each in (page, guest):
            each.evaluate("clearInterval(window.player)")
            each.wait_for_timeout(QUIET_MS)
            go(each, "")


def pair(page: Page) -> None:
    go(page, "/devices")
    page.click("[data-pair]")
    page.wait_for_selector("[data-in-step]")


def one_round(page: Page, url: str, seed: int) -> dict[str, float]:
    """Milliseconds of work, by step."""
    devtools, work = page.context.new_cdp_session(page), {}
    devtools.send("Performance.enable")

    def timed(name: str, step: Callable[[], object], quiet_ms: int = QUIET_MS) -> None:
        before = thread_seconds(devtools)
        step()
        page.wait_for_timeout(quiet_ms)
        work[name] = 1000 * (thread_seconds(devtools) - before)

    def resign() -> None:
        page.dispatch_event("[data-action=resign]", "click")
        page.wait_for_selector("#rating")

    page.goto("about:blank")
    timed("A start", lambda: visit(page, url), 3 * QUIET_MS)
    record = Game.new("tiles", ["", "Finn"], seed).record()
    go(page, link_of(record | {"table": {"id": f"new{seed}", "bots": [None, "medium"]}}))
    page.wait_for_timeout(3 * QUIET_MS)  # the worker starts
    timed("Six moves", lambda: driver.play(page, 6))
    page.click("#menu"), page.click("[data-value=resign]")
    timed("A rated result", resign)
    timed("The start screen", lambda: go(page, ""))
    timed("My games", lambda: go(page, "/games"))
    timed("Statistics", lambda: go(page, "/stats"))
    return work


def new_profile(playwright: Playwright, stack: ExitStack, url: str) -> Page:
    folder = stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
    options = chromium_options() | SCREENS["phone"] | {"reduced_motion": "reduce", "locale": "en-GB"}
    profile = stack.enter_context(playwright.chromium.launch_persistent_context(Path(folder), **options))
    profile.set_default_timeout(120_000)
    return visit(profile.pages[0], url)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--tables", type=int, default=30)
    parser.add_argument("--friends", type=int, default=50)
    parser.add_argument("--paired", action="store_true", help="the large library's device is paired")
    parser.add_argument("--rounds", type=int, default=5)
    args = parser.parse_args()

    with sync_playwright() as playwright, ExitStack() as stack:
        relay = friends.Relay()
        stack.callback(relay.kill)
        url = Host(build_site(relays=[relay.url])).url
        pages = {name: new_profile(playwright, stack, url) for name in ("empty", "small", "large")}
        import_games(pages["small"], SMALL)
        import_games(pages["large"], args.games)
        with ExitStack() as visit_of_a_friend:
            open_tables(
                pages["large"], new_profile(playwright, visit_of_a_friend, url), args.tables, args.friends
            )
        if args.paired:
            pair(pages["large"])
        rounds: dict[str, list[dict[str, float]]] = {name: [] for name in pages}
        for seed in range(args.rounds + 1):
            for name, page in pages.items():
                rounds[name].append(one_round(page, url, seed))
                page.goto("about:blank")
    large_has = f"{args.games} games, {args.tables} running tables and {args.friends} friends"
    print(f"Work in ms, medians of {args.rounds} rounds. Large: {large_has}.")
    print(f"{'':18}{'empty':>8}{f'{SMALL} games':>10}{'large':>8}{'large / empty':>15}{'large / small':>15}")
    for step in rounds["empty"][0]:
        empty, small, large = (statistics.median(each[step] for each in rounds[name][1:]) for name in pages)
        print(f"{step:18}{empty:8.0f}{small:10.0f}{large:8.0f}{large / empty:15.2f}{large / small:15.2f}")


if __name__ == "__main__":
    main()
