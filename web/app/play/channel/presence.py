"""Who has a channel open just now. None of it is stored, and none of it counts."""

from collections.abc import Callable

from app.platform.network import Network

SAY_EVERY, GONE_AFTER = 40, 100  # seconds; a background tab's timers run once a minute
MAX_PRESENT = 32


class Presence:
    def __init__(self, network: Network, say: Callable[[str], None], changed: Callable[[], None]) -> None:
        self._later, self._say, self._changed = network.later, say, changed
        self._devices: dict[tuple[str, str], int] = {}  # by key and device: the serial of its last signal
        self._visit: object = None
        self._is_answering = False
        self.serial = 0  # of the latest signal
        self.last: dict[str, int] = {}  # by key: the serial of its latest
        self.heard: Callable[[], None] = lambda: None  # is told of every signal

    @property
    def keys(self) -> set[str]:
        return {key for key, _device in self._devices}

    @property
    def is_attending(self) -> bool:
        return bool(self._visit)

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

    def receive(self, key: str, device: str, word: str) -> None:
        before, self.serial = self.keys, self.serial + 1
        if word == "bye":
            self._devices.pop((key, device), None)
        elif (key, device) in self._devices or len(self._devices) < MAX_PRESENT:
            self._hold((key, device), self.serial)
        self.last |= {key: self.serial} if key in before | self.keys else {}
        if word == "hello" and not self._is_answering:  # one answer does for a burst of greetings
            self._is_answering = True
            self._later(0.2, lambda: self.greet("here"))
        self.heard()
        if self.keys != before:
            self._changed()

    def _repeat(self, visit: object, word: str = "here") -> None:
        if self._visit is visit:
            self._say(word)
            self._later(SAY_EVERY, lambda: self._repeat(visit))

    def _hold(self, device: tuple[str, str], serial: int) -> None:
        def fade() -> None:
            if self._devices.get(device) == serial:
                del self._devices[device]
                self._changed()

        self._devices[device] = serial
        self._later(GONE_AFTER, fade)
