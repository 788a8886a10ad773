"""Make moves by handling the pieces, with the browser's own mouse or touch input."""

import time
from contextlib import contextmanager

from e2e.driver import picks_for

# The middle of the first such element that a pointer can reach there.
_REACH = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect(), middle = [x + width / 2, y + height / 2];
    return element.contains(document.elementFromPoint(...middle)) && middle;
}).find(Boolean)"""
_MIDDLE = """(selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""

# Notes each action and move that reaches the page, and keeps moves from being made.
_RECORD = """() => {
  const until = new AbortController(), options = { capture: true, signal: until.signal };
  Object.assign(window, { used: [], stopRecording: () => until.abort() });
  addEventListener("keltis-action", ({ detail }) => used.push(`${detail.action} ${detail.value}`), options);
  document.addEventListener("click", (event) => {
    const { move, action, value } = event.target.closest("[data-move], [data-action]")?.dataset ?? {};
    used.push(move ?? `${action} ${value}`);
    if (action !== "pick") event.stopImmediatePropagation();
  }, options);
}"""


@contextmanager
def recorded(page):
    """Gives a function that returns the actions and moves since it was last called. Only picks are made."""
    page.evaluate(_RECORD)
    yield lambda: page.evaluate("used.splice(0)")
    page.evaluate("stopRecording()")


class Hand:
    """`kind` is mouse or touch."""

    def __init__(self, page, kind):
        self.page, self.kind, self.drags = page, kind, 0
        self._browser = page.context.new_cdp_session(page)

    def tap(self, selector):
        spot = self._find(_REACH, selector)
        self._send("down", *spot)
        self._send("up", *spot)

    def tap_picture(self, selector):
        """Touch the middle of what is drawn, whichever control lies there."""
        spot = self._find(_MIDDLE, selector)
        self._send("down", *spot)
        self._send("up", *spot)

    def lift(self, piece):
        x, y = self._find(_REACH, piece)
        self._send("down", x, y)
        self._send("move", x, y - 20)

    def drop(self, place):
        spot = self._find(_MIDDLE, place)
        self._send("move", *spot)
        self._send("up", *spot)
        self.drags += 1

    def slide(self, x, y, right, down):
        """A tap by an unsteady finger."""
        self._send("down", x, y)
        for share in (0.5, 1):
            self._send("move", x + right * share, y + down * share)
        self._send("up", x + right, y + down)

    def flick(self, piece, place):
        """Let go at full speed, however slow the machine is: the events carry their own times."""
        (x, y), (to_x, to_y), start = self._find(_REACH, piece), self._find(_MIDDLE, place), time.time()
        for step, what in enumerate(["down", *["move"] * 5, "up"]):
            share = min(1, step / 5)
            self._send(what, x + (to_x - x) * share, y + (to_y - y) * share, timestamp=start + step / 125)

    def make(self, game, move):
        """Carry the piece to the place that says it takes the move; tap where there is nothing to carry."""
        verb, _space, target = move.partition(" ")
        control = f"[data-move='{move}']"
        if verb in ("play", "discard"):
            piece = f"[data-pick={target.split()[0]}]"
        elif verb in ("enter", "step", "move"):
            walk = game.view(game.to_move).preview(move).events[0]
            piece = f"[data-pick='{walk.what} {walk.origin}']"
        elif verb in ("reroll", "pair"):
            *others, piece = (pick.partition(" >>")[0] for pick in picks_for(move))
            for other in others:
                self.tap(other)
        elif verb in ("draw", "take"):
            piece = control
        elif (game.name, verb) == ("tiles", "keep"):
            piece = "#flipped"
        else:
            self.tap("[data-action=turn_over], [data-move=flip]" if verb == "flip" else control)
            return
        self.lift(piece)
        self.drop(f"[data-drop='{move}']")

    def _find(self, script, selector):
        return (
            self.page.evaluate(script, selector)
            or self.page.wait_for_function(script, arg=selector).json_value()
        )

    def _send(self, what, x, y, **more):
        if self.kind == "touch":
            kind = {"down": "touchStart", "move": "touchMove", "up": "touchEnd"}[what]
            points = [] if what == "up" else [{"x": x, "y": y}]
            self._browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points} | more)
        else:
            kind = {"down": "mousePressed", "move": "mouseMoved", "up": "mouseReleased"}[what]
            event = {"type": kind, "x": x, "y": y, "button": "left", "clickCount": int(what != "move")} | more
            self._browser.send("Input.dispatchMouseEvent", event | {"buttons": int(what != "up")})
