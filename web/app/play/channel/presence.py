"""Who has a channel open just now, and their reactions. None of it is stored, and none of it counts."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from app.platform.i18n import N_
from app.platform.network import Network

REACTIONS = {
    "luck": N_("Good luck!"),
    "well-played": N_("Well played"),
    "ouch": N_("Ouch!"),
    "thinking": N_("Let me think…"),
    "thanks": N_("Thanks for the game"),
}
SAY_EVERY, GONE_AFTER = 40, 100  # seconds; a background tab's timers run once a minute
REACTION_LASTS, REACTION_GAP = 6, 2
MAX_PRESENT = 32
Key = TypeVar("Key")


class Signal(NamedTuple):
    word: str
    serial: int


class Presence:
    def __init__(self, network: Network, say: Callable[[str], None], changed: Callable[[], None]) -> None:
        self._later, self._say, self._changed = network.later, say, changed
        self._devices: dict[tuple[str, str], Signal] = {}  # by key and device: the last one
        self._visit: object = None
        self._is_hushed = self._is_answering = False
        self.serial = 0  # of the latest signal
        self.last: dict[str, int] = {}  # by key: the serial of its latest
        self.reactions: dict[str, Signal] = {}  # by key

    @property
    def keys(self) -> set[str]:
        return {key for key, _device in self._devices}

    def attend(self, is_here: bool) -> None:
        if is_here and not self._visit:
            self._visit = object()
            self._repeat(self._visit, "hello")
        elif self._visit and not is_here:
            self._visit = None
            self._say("bye")

    def greet(self, word: str = "hello") -> None:
        """Whoever is here answers a hello."""
        self._is_answering = self._is_answering and word == "hello"
        if self._visit:
            self._say(word)

    def react(self, key: str, word: str) -> None:
        if word in REACTIONS and not self._is_hushed:
            self._is_hushed, self.serial = True, self.serial + 1
            self._later(REACTION_GAP, lambda: setattr(self, "_is_hushed", False))
            self._say(word)
            self._hold(self.reactions, key, Signal(word, self.serial), REACTION_LASTS)
            self._changed()

    def receive(self, key: str, device: str, word: str) -> None:
        before, self.serial = self.keys, self.serial + 1
        if word == "bye":
            self._devices.pop((key, device), None)
        elif (key, device) in self._devices or len(self._devices) < MAX_PRESENT:
            self._hold(self._devices, (key, device), Signal(word, self.serial), GONE_AFTER)
        self.last |= {key: self.serial} if key in before | self.keys else {}
        if word == "hello" and not self._is_answering:  # one answer does for a burst of greetings
            self._is_answering = True
            self._later(0.2, lambda: self.greet("here"))
        if word in REACTIONS:
            self._hold(self.reactions, key, Signal(word, self.serial), REACTION_LASTS)
        if word in REACTIONS or self.keys != before:
            self._changed()

    def _repeat(self, visit: object, word: str = "here") -> None:
        if self._visit is visit:
            self._say(word)
            self._later(SAY_EVERY, lambda: self._repeat(visit))

    def _hold(self, signals: dict[Key, Signal], key: Key, signal: Signal, seconds: float) -> None:
        def fade() -> None:
            if signals.get(key) is signal:
                del signals[key]
                self._changed()

        signals[key] = signal
        self._later(seconds, fade)
