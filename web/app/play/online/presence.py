"""Who has a table open just now, and their reactions. None of it is stored, and none of it counts."""

from collections.abc import Callable

from app.platform.i18n import N_
from app.platform.network import Network
from app.play.online.messages import Signal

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


class Presence:
    def __init__(self, network: Network, say: Callable[[str], None], changed: Callable[[], None]) -> None:
        self._network, self._say, self._changed = network, say, changed
        self._devices: dict[tuple[str, str], object] = {}  # by key and device: a token of its last word
        self._visit: object = None
        self._is_hushed = False
        self._is_answering = False
        self.reactions: dict[str, Signal] = {}  # by key

    @property
    def keys(self) -> set[str]:
        return {key for key, _device in self._devices}

    def enter(self) -> None:
        if not self._visit:
            self._visit = object()
            self.greet()
            self._remind(self._visit)

    def leave(self) -> None:
        if self._visit:
            self._visit = None
            self._say("bye")

    def greet(self) -> None:
        """Whoever is here answers."""
        if self._visit:
            self._say("hello")

    def react(self, key: str, word: str) -> None:
        def speak_again() -> None:
            self._is_hushed = False

        if word in REACTIONS and not self._is_hushed:
            self._is_hushed = True
            self._network.later(REACTION_GAP, speak_again)
            self._say(word)
            self._show(Signal(key, "", word))

    def hear(self, signal: Signal) -> None:
        device, token, before = (signal.key, signal.device), object(), self.keys

        def forget() -> None:
            if self._devices.get(device) is token:
                del self._devices[device]
                self._changed()

        if signal.word == "bye":
            self._devices.pop(device, None)
        elif device in self._devices or len(self._devices) < MAX_PRESENT:
            self._devices[device] = token
            self._network.later(GONE_AFTER, forget)
        if signal.word == "hello" and not self._is_answering:  # one answer does for a burst of greetings
            self._is_answering = True
            self._network.later(0.2, self._answer)
        if signal.word in REACTIONS:
            self._show(signal)
        elif self.keys != before:
            self._changed()

    def _answer(self) -> None:
        self._is_answering = False
        if self._visit:
            self._say("here")

    def _remind(self, visit: object) -> None:
        def again() -> None:
            if self._visit is visit:
                self._say("here")
                self._remind(visit)

        self._network.later(SAY_EVERY, again)

    def _show(self, signal: Signal) -> None:
        def fade() -> None:
            if self.reactions.get(signal.key) is signal:
                del self.reactions[signal.key]
                self._changed()

        self.reactions[signal.key] = signal
        self._network.later(REACTION_LASTS, fade)
        self._changed()
