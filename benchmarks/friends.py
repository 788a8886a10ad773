"""Time from a turn's last tap to the friend's screen through a relay on loopback, and the bytes of a game.

python -m benchmarks.friends [GAME ...] [--beside CHECKOUT] [--turns N]
"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

from playwright.sync_api import Browser, sync_playwright

from e2e import friends
from e2e.harness import SCREENS, Host, chromium_options
from keltis_core.rules import GAMES
from keltis_tools.site.build import build_site

PAUSE_MS = 150  # between taps, so that a page has finished with one before the next
# Stamps the browser's trace along a turn's way, and counts the socket's bytes.
WATCH = """
const stamp = (name) => console.timeStamp(`turn ${name}`);
const isMessage = (text) => text.startsWith('["EVENT"') && text.includes('"kind":36429');
window.bytes = { sent: 0, received: 0 };
addEventListener("click", () => stamp("tap"), true);
window.WebSocket = class extends WebSocket {
  constructor(url) {
    super(url);
    this.addEventListener("message", ({ data }) => {
      bytes.received += data.length;
      if (isMessage(data)) stamp("received");
    });
  }
  send(text) {
    bytes.sent += text.length;
    if (isMessage(text)) stamp("sent");
    super.send(text);
  }
};
new MutationObserver(() => {
  requestAnimationFrame(() => scheduler.postTask(() => stamp("shown"), { priority: "user-blocking" }));
}).observe(document, { subtree: true, attributeFilter: ["data-moves"] });
"""


class Turn(NamedTuple):
    """Milliseconds by the clock, and of work on the two main threads. A busy machine stretches the first."""

    clock: float
    work: float


def turns_in(trace: list[dict[str, Any]]) -> list[Turn]:
    stamps = sorted((event for event in trace if event["name"] == "TimeStamp"), key=lambda event: event["ts"])
    taps: dict[int, dict[str, Any]] = {}
    way: list[dict[str, Any]] = []  # of the turn that is travelling: tap, sent, received
    turns = []
    for stamp in stamps:
        name, tab = stamp["args"]["data"]["message"], stamp["pid"]
        if name == "turn tap":
            taps[tab] = stamp
        elif name == "turn sent" and tab in taps:
            way = [taps.pop(tab), stamp]
        elif name == "turn received" and len(way) == 2 and tab != way[0]["pid"]:
            way.append(stamp)
        elif name == "turn shown" and len(way) == 3 and tab == way[2]["pid"]:
            (tap, sent, received), way = way, []
            work = sent["tts"] - tap["tts"] + stamp["tts"] - received["tts"]
            turns.append(Turn((stamp["ts"] - tap["ts"]) / 1000, work / 1000))
    return turns


def whole_game(browser: Browser, url: str, game: str, turns: int) -> tuple[list[Turn], dict[str, int]]:
    """Two phones with reduced motion, on which a whole turn appears at once."""
    options = SCREENS["phone"] | {"base_url": url, "reduced_motion": "reduce"}
    with browser.new_context(**options) as first, browser.new_context(**options) as second:
        for profile in (first, second):
            profile.add_init_script(f"delete Navigator.prototype.serviceWorker; {WATCH}")
        ann, ben = first.new_page(), second.new_page()
        friends.join(ben, friends.invite(ann, game=game)).wait_for_selector("#connection")
        browser.start_tracing(page=ann, categories=["devtools.timeline"])
        friends.play(ann, ben, turns=turns, pause=PAUSE_MS)
        return turns_in(json.loads(browser.stop_tracing())["traceEvents"]), ann.evaluate("bytes")


def site_of(checkout: str, relay: str) -> dict[str, bytes]:
    """As another checkout builds it."""
    with tempfile.TemporaryDirectory() as folder:
        site = Path(folder, "site")
        command = [sys.executable, "-m", "keltis_tools", "build", str(site), "--relay", relay]
        subprocess.run(command, cwd=checkout, check=True, stdout=subprocess.DEVNULL)
        return {
            path.relative_to(site).as_posix(): path.read_bytes() for path in site.rglob("*") if path.is_file()
        }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", metavar="GAME", nargs="*", default=list(GAMES))
    parser.add_argument("--beside", metavar="CHECKOUT", help="measure this checkout too, after each game")
    parser.add_argument("--turns", type=int, default=-1, help="for each player; default: the whole game")
    args = parser.parse_args()

    relay = friends.Relay()
    hosts = {"": Host(build_site(relays=[relay.url]))}
    if args.beside:
        hosts["  beside"] = Host(site_of(args.beside, relay.url))
    print(f"{'':10}{'turns':>6}{'clock p50':>12}{'p95':>6}{'work p50':>12}{'p95':>6}   kB sent  received")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        for name, (label, host) in product(args.names, hosts.items()):
            turns, counted = whole_game(browser, host.url, name, args.turns)
            clock, work = (statistics.quantiles(times, n=20) for times in zip(*turns, strict=True))
            times = f"{clock[9]:12.0f}{clock[18]:6.0f}{work[9]:12.0f}{work[18]:6.0f}"
            sizes = f"{counted['sent'] / 1000:10.0f}{counted['received'] / 1000:10.0f}"
            print(f"{label or name:10}{len(turns):6}{times}{sizes}", flush=True)
    relay.kill()


if __name__ == "__main__":
    main()
