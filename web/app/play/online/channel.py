"""One table's messages as events: it signs and opens them, and holds those that still say something."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from app.platform.network import Event
from app.play.game.series import MAX_GAMES as MAX_SERIES
from app.play.online import events, messages
from app.play.online.messages import Message, TooNewError
from app.play.online.pool import GRACE, RelayPool, Trouble
from app.play.online.presence import Presence
from app.play.online.protocol import rank
from app.play.online.secret import Secret, digest

MAX_OF_KEY, MAX_OF_STRANGERS, MAX_CHECKED = 16, 24, 2000
MAX_TEXT = 32_000  # characters; encrypted and padded, they still fit into an event
STALE = 30  # seconds after which a message that was refused for its stamp is signed afresh


class Signed(NamedTuple):
    message: Message
    event: Event

    @property
    def slot(self) -> tuple[str, str]:
        return self.event["pubkey"], self.event["tags"][0][1]

    @property
    def age(self) -> tuple[int, int]:
        """In one slot, a relay keeps the event for which this is highest."""
        return self.event["created_at"], -int(self.event["id"], 16)


class Channel:
    def __init__(
        self, pool: RelayPool, secret: Secret, private_key: str, changed: Callable[[list[Message]], None]
    ) -> None:
        """`changed` gets the messages that are new, if any."""
        self.pool, self.network, self.secret = pool, pool.network, secret
        self.me = self.network.public_key(private_key)
        self.presence = Presence(self.network, self._signal, lambda: changed([]))
        self.signed: dict[str, Signed] = {}  # by id, in the order in which they came
        self.authors: set[str] = set()
        self.pending: set[str] = set()
        self.is_read = False  # a relay has told what it holds
        self.is_outdated = False  # a player's device has a later version
        self.device = ""
        self.known: set[str] = set()  # how the ids start of outdated messages that a relay still holds
        self._private_key, self._changed = private_key, changed
        self._checked: dict[str, str] = {}  # events that need no second look: their signatures by id
        self.slots: dict[tuple[str, str], tuple[int, int]] = {}  # the age of the newest event in each
        self._clock_error, self._is_asking_time = 0.0, False

    @property
    def messages(self) -> list[Message]:
        return [signed.message for signed in self.signed.values()]

    @property
    def trouble(self) -> Trouble:
        return self.pool.trouble(self)

    @property
    def is_connected(self) -> bool:
        return any(each.is_read and not each.trouble for _connection, each in self.pool.of(self))

    def events(self) -> list[Event]:
        return [signed.event for signed in self.signed.values()]

    def overwritten(self) -> list[Signed]:
        """Messages that still say something, though a device that had forgotten them has reused the slot."""
        return [signed for signed in self.signed.values() if signed.age < self.slots[signed.slot]]

    # In

    def receive(self, found: list[Event], is_stored: bool) -> set[str]:
        sound, news = self.open(found, takes_signals=not is_stored)
        served = self.pending & sound if is_stored else set()
        self.pending -= served
        self.known |= {event_id[: events.SHORT_ID] for event_id in sound - set(self.signed) if is_stored}
        if news or served:
            self._changed(news)
        return sound

    def open(self, found: Iterable[Event], takes_signals: bool = False) -> tuple[set[str], list[Message]]:
        """Take events from anywhere. Gives the ids of the sound ones, and the new messages."""
        sound, news = set(), []
        for event in filter(None, (events.checked(event, self.secret) for event in found)):
            if self._checked.get(event["id"]) != event["sig"]:
                if not (text := self.network.unseal(event, self.secret.key)):
                    continue
                self._checked = self._checked if len(self._checked) < MAX_CHECKED else {}
                self._checked[event["id"]], key = event["sig"], event["pubkey"]
                data = self._parse(key, text)
                if event["kind"] == self.secret.signal_kind:
                    if takes_signals and isinstance(data.get("word"), str):
                        self.presence.receive(key, data["device"], data["word"])
                elif event["id"] not in self.signed and (message := messages.message_of(key, data)):
                    self._add(Signed(message, event))
                    news += [message, *self.open(message.quotes)[1]]
            sound.add(event["id"])
        return sound, news

    def _parse(self, key: str, text: str) -> dict[str, Any]:
        try:
            return messages.parse(self.secret.version, key, text)
        except TooNewError:
            if key in self.authors:
                self.is_outdated = True
                self.network.later(0, self.connection_changed)
            return {}

    def _add(self, new: Signed) -> None:
        def outdoes(a: Signed, b: Signed) -> bool:
            return (a.message.serial, a.age) > (b.message.serial, b.age) and a.message.supersedes(b.message)

        self.slots[new.slot] = max(new.age, self.slots.get(new.slot, new.age))
        if not any(outdoes(other, new) for other in self.signed.values()):
            self.drop([name for name, other in self.signed.items() if outdoes(new, other)])
            self.signed[new.event["id"]] = new

    def drop(self, ids: Iterable[str], may_return: bool = False) -> None:
        for event_id in ids:
            del self.signed[event_id]
            self.pending.discard(event_id)
        self._checked = {} if may_return else self._checked

    def prune(self, number: int, authors: set[str]) -> None:
        """Leave this game, the one before, each player's last message, and who is out of the series."""
        if authors != self.authors:  # a stranger's dropped message may now be a player's
            self.authors, self._checked = authors, {}
        ranked = sorted(self.signed.items(), key=lambda item: rank(item[1].message), reverse=True)
        stale = [name for name, each in self.signed.items() if each.message.key not in {*authors, self.me}]
        stale = stale[:-MAX_OF_STRANGERS]
        for key in authors:
            own = [(name, signed.message) for name, signed in ranked if signed.message.key == key]
            for index, (name, message) in enumerate(own[1:], 1):
                lasts = MAX_SERIES if message.notes - {"hinted"} or message.replaces else 1
                stale += [name] if index >= MAX_OF_KEY or message.number < number - lasts else []
        self.drop(stale)

    # Out

    def sign(self, message: Message, is_pending: bool = True) -> None:
        """A relay takes one message a second in a slot, so a quick second one goes into the next slot."""
        serial = 1 + max((own.serial for own in self.messages if own.key == self.me), default=0)
        message = message._replace(serial=min(serial, messages.MAX_COUNT - 1))
        text, now = message.text(self.secret.version), self._now()
        if len(text) > MAX_TEXT:
            text = message._replace(quotes=()).text(self.secret.version)
        in_use = {each.slot for each in self.signed.values() if not message.supersedes(each.message)}
        names = (digest(f"{self.secret.text} {message.device} {message.number} {n}") for n in range(1 << 30))
        slots = ((self.me, name[:16]) for name in names)
        _key, slot = next(s for s in slots if s not in in_use and self.slots.get(s, (0,))[0] < now)
        event = self._seal(events.draft(self.secret, now, text, slot))
        self._add(Signed(message, event))
        self.pending |= {event["id"]} if is_pending else set()

    def send(self) -> None:
        self.pool.supply(with_others=False)
        self.network.later(GRACE, self.pool.supply)

    def _now(self) -> int:
        return max(1, int(self.network.clock() - self._clock_error))

    def _seal(self, draft: Event) -> Event:
        event = self.network.seal(draft, self.secret.key, self._private_key)
        self._checked[event["id"]] = event["sig"]
        return event

    def _signal(self, word: str) -> None:
        if ready := [connection for connection, each in self.pool.of(self) if each.is_read]:
            text = messages.write(self.secret.version, self.me, self.device, {"word": word})
            event = self._seal(events.draft(self.secret, self._now(), text))
            for connection in ready:
                connection.pass_on(event)

    # What the pool tells

    def connection_changed(self, is_new: bool = False) -> None:
        if is_new:
            self.is_read = True
            self.presence.greet()
        self._changed([])

    def clock_refused(self) -> None:
        """A stamp was too old or too far ahead. The site's host knows the time, if this device does not."""

        def correct(now: float) -> None:
            self._clock_error = self.network.clock() - now
            self._sign_afresh()

        if not self._is_asking_time:
            self._is_asking_time = True
            self.network.later(10 * STALE, lambda: setattr(self, "_is_asking_time", False))
            self.network.ask_time(correct)
            self._sign_afresh()

    def _sign_afresh(self) -> None:
        own = sorted(
            (s for s in self.signed.values() if s.message.key == self.me), key=lambda s: s.message.serial
        )
        if any(abs(event["created_at"] - self._now()) > STALE for _message, event in own):
            for message, event in own:
                self.sign(message, is_pending=event["id"] in self.pending)
            self._changed([own[-1].message])
        self.presence.greet()
