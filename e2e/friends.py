"""For the tests and the benchmark of games with distant friends: a real relay, and quick players."""

import json
import subprocess
import sys

from e2e.harness import visit
from keltis_core import from_link
from keltis_tools.site.sources import ROOT

_RELAY = """
import sys
from keltis_tools.site.relays import LoopbackRelay
relay = LoopbackRelay(int(sys.argv[1]))
print(relay.port, flush=True)
sys.stdin.read()
"""
# Presses whatever brings the end nearer, by the page's hooks alone, for so many of its own turns.
_PLAYER = """([turns, pause]) => {
  const wishes = ['="draw deck"', "=keep", "=flip", "^=play", "^=move", "^=step", "^=enter", "^=discard", ""];
  const wanted = [...wishes.map((wish) => `[data-move${wish}]`), "[data-pick]:not([aria-pressed=true])"];
  let isInTurn = false;
  clearInterval(window.player);
  window.player = setInterval(() => {
    if (isInTurn && document.querySelector("#connection:is(.sent, .waiting)")) {
      if (!document.querySelector("[data-move], [data-pick]")) [isInTurn, turns] = [false, turns - 1];
    }
    const control = turns && wanted.map((selector) => document.querySelector(selector)).find(Boolean);
    isInTurn ||= Boolean(control);
    if (control) control.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    window.hasPlayed = !turns || Boolean(document.querySelector("[data-final-score]"));
  }, pause);
  window.hasPlayed = false;
}"""
_PROGRESS = """before => {
  const moves = Number(document.documentElement.dataset.moves);
  return (hasPlayed || moves > before + 9) && [moves];
}"""


class Relay:
    """nostr-sdk's relay on loopback, in a process of its own so that it can be killed."""

    def __init__(self):
        self.port = 0
        self.start()
        self.url = f"ws://127.0.0.1:{self.port}"

    def start(self):
        command = [sys.executable, "-c", _RELAY, str(self.port)]
        self._process = subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.port = int(self._process.stdout.readline())

    def kill(self):
        with self._process:
            self._process.kill()


def invite(page, as_board=False, **form):
    """Press "Invite a friend" with these values in the start screen's form, and return the invitation."""
    stored = {"setup": {"seat1": "person"} | form}
    page.add_init_script(
        f"""for (const [key, value] of Object.entries({json.dumps(stored)})) {{
            if (location.protocol === "http:") localStorage[`keltis:/:${{key}}`] ??= JSON.stringify(value);
        }}"""
    )
    visit(page).click("#invite")
    if as_board:
        page.click("#as-board")
        page.wait_for_selector(".for-board")
    return page.get_attribute("[data-invitation]", "data-invitation")


def join(page, invitation, name=""):
    visit(page, invitation).fill("#own-name", name)
    page.click("[data-join]")
    return page


def play(*pages, turns=-1, pause=15):
    """Let each page's person play so many turns, or to the end, with `pause` ms between presses."""
    for page in pages:
        page.evaluate(_PLAYER, [turns, pause])
    for page in pages:
        moves = -1
        while not page.evaluate("hasPlayed"):  # only a game that stands still runs out of time
            moves = page.wait_for_function(_PROGRESS, arg=moves, polling=100).json_value()[0]


def same_moves(mover, *others):
    """The number of moves that all these pages show, once the first of them is to move."""
    mover.wait_for_selector("[data-move], [data-pick]")
    moves = mover.get_attribute("html", "data-moves")
    for page in others:
        page.wait_for_selector(f"html[data-moves='{moves}']")
    return int(moves)


def finished_game(*pages):
    """The one game that all these pages show at its end, with the engine's totals."""
    games = []
    for page in pages:
        page.wait_for_function("document.querySelector('[data-final-score]') && keltis.isSettled()")
        page.wait_for_function("location.hash.startsWith('#klt')")  # the deal is open
        page.evaluate("clearInterval(window.player)")
        games.append(game := from_link(page.evaluate("location.href")))
        totals = [page.text_content(f"[data-final-score='{seat}']") for seat in range(len(game.players))]
        assert game.is_over and [int(total.replace("−", "-")) for total in totals] == game.scores()
        assert page.get_attribute("html", "data-moves") == str(len(game.history))
    assert all(game.record() == games[0].record() for game in games)
    return games[0]
