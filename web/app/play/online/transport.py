"""Carries one table's messages: it seals and unseals them, and keeps every relay supplied with all."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from app.platform.network import Event, Network
from app.play.online import events
from app.play.online.messages import Message, Sender, Signal, TooNewError, read_message, read_signal
from app.play.online.presence import Presence
from app.play.online.relay import Relay, Trouble
from app.play.online.room import Room
from app.play.online.secret import digest

MAX_JUDGED = 2000
STALE = 30  # seconds after which a message that was refused for its stamp is signed afresh


class Sealed(NamedTuple):
    message: Message
    event: Event


class Transport:
    def __init__(self, network: Network, room: Room, private_key: str, changed: Callable[[], None]) -> None:
        self.network, self.room, self.private_key = network, room, private_key
        self.presence = Presence(network, self._signal, changed)
        self.relays: list[Relay] = []
        self.stamps: list[int] = []  # the last one in each of this device's slots
        self.unsent: set[str] = set()  # this device's events that no relay has taken yet
        self.has_heard_all = False  # a relay has told what it holds
        self.is_outdated = False  # a player's device speaks a later version
        self._changed = changed
        self._sealed: dict[Sender, Sealed] = {}
        self._judged: dict[str, str] = {}  # events that need no second look: their signatures by id
        self._members: set[str] = set()
        self._clock_error = 0.0
        self._is_asking_time = False

    def connect(self, addresses: Iterable[str]) -> None:
        known = [relay.address for relay in self.relays]
        self.relays += [Relay(self.network, address, self) for address in addresses if address not in known]

    def close(self) -> None:
        self.presence.leave()
        for relay in self.relays:
            relay.close()
        self.relays = []

    @property
    def is_connected(self) -> bool:
        return any(relay.is_ready and not relay.trouble for relay in self.relays)

    @property
    def trouble(self) -> Trouble:
        """Why no relay is of use; "" while one is, or may yet be."""
        troubles = {relay.trouble for relay in self.relays}
        order: tuple[Trouble, ...] = ("", "limited", "clock", "refused", "silent")
        return next((trouble for trouble in order if trouble in troubles), "unreachable")

    def take(self, carried: Iterable[object]) -> None:
        """Events from storage or from a link."""
        kept = {sealed.event["id"] for sealed in self._sealed.values()}
        sound = filter(None, (events.checked(event, self.room.secret.topic) for event in carried))
        fresh = [e for e in sound if e["kind"] == events.MESSAGE and e["id"] not in kept]
        self._hear([(event, text) for event in fresh if (text := self._unseal(event))])

    def dispatch(self) -> None:
        """After any change in the room: seal what this device has said, store it, and only then send it."""
        inbox = self.room.inbox
        self._sealed = {sender: s for sender, s in self._sealed.items() if inbox.get(sender) is s.message}
        for sender, message in inbox.items():
            if sender not in self._sealed and sender.key == self.room.me:
                self._seal(message)
        self.unsent &= {sealed.event["id"] for sealed in self._sealed.values()}
        if self._members != (members := self.room.places.members):
            self._members, self._judged = members, {}
        self._changed()
        for relay in self.relays:
            relay.supply()

    def handed_over(self) -> None:
        """This device's messages are in a link now, so they can no longer be taken back."""
        before = dict(self.room.sent)
        for message, event in self._sealed.values():
            if event["id"] in self.unsent:
                self.room.mark_sent(message)
        if self.room.sent != before:
            self._changed()

    # What the relays' lines ask and tell

    def filters(self) -> list[dict[str, Any]]:
        return events.filters(self.room.secret.topic, sorted(self.room.places.members | {self.room.host}))

    def kept_events(self) -> list[Event]:
        """This device's first. Of strangers, only their claims."""
        wanted = self._members | {self.room.host}
        kept = [s.event for sender, s in self._sealed.items() if sender.key in wanted or not s.message.header]
        return sorted(kept, key=lambda event: event["id"] not in self.unsent)

    def is_unsent(self, event_id: str) -> bool:
        return event_id in self.unsent

    def is_own(self, event_id: str) -> bool:
        return any(
            s.event["id"] == event_id for sender, s in self._sealed.items() if sender.key == self.room.me
        )

    def received(self, event: object, is_live: bool) -> str:
        if not (sound := events.checked(event, self.room.secret.topic)):
            return ""
        event_id = str(sound["id"])
        if any(sealed.event == sound for sealed in self._sealed.values()):
            self.delivered(event_id)
            return event_id
        if self._judged.get(event_id) == sound["sig"] or not (text := self._unseal(sound)):
            return ""
        if sound["kind"] == events.MESSAGE:
            self._hear([(sound, text)])
        elif is_live and (signal := self._read(read_signal, text, sound["pubkey"])):
            self.presence.hear(signal)
        if len(self._judged) >= MAX_JUDGED:
            self._judged = {}
        self._judged[event_id] = sound["sig"]
        return event_id

    def caught_up(self, relay: Relay, is_first: bool) -> None:
        self.has_heard_all = True
        if is_first:
            self.presence.greet()
            self._changed()

    def delivered(self, event_id: str) -> None:
        if event_id in self.unsent:
            self.unsent.remove(event_id)
            self.room.mark_sent(next(s.message for s in self._sealed.values() if s.event["id"] == event_id))
            self._changed()

    def relay_changed(self) -> None:
        self._changed()

    def clock_refused(self) -> None:
        """A stamp was too old or too far ahead. The site's host knows the time, if this device does not."""

        def correct(now: float) -> None:
            self._clock_error = self.network.clock() - now
            self._sign_afresh()

        def may_ask_again() -> None:
            self._is_asking_time = False

        if not self._is_asking_time:
            self._is_asking_time = True
            self.network.later(10 * STALE, may_ask_again)
            self.network.ask_time(correct)
            self._sign_afresh()

    # Sealing and unsealing

    def _now(self) -> int:
        return int(self.network.clock() - self._clock_error)

    def _sign_afresh(self) -> None:
        for message, event in list(self._sealed.values()):
            if message.sender.key == self.room.me and abs(event["created_at"] - self._now()) > STALE:
                was_sent = event["id"] not in self.unsent
                self._seal(message)
                if was_sent:
                    self.unsent.remove(self._sealed[message.sender].event["id"])
        self.presence.greet()
        self.dispatch()

    def _seal(self, message: Message) -> None:
        """A relay takes one message a second in a slot, so a quick second one goes into the next slot."""
        now, (_key, device, number) = self._now(), message.sender
        slot = next((slot for slot, last in enumerate(self.stamps) if last < now), len(self.stamps))
        self.stamps[slot : slot + 1] = [now]
        secret = self.room.secret
        name = digest(f"{secret.text} {device} {number} {slot}")[:16]
        draft = events.draft(secret.topic, now, message.text(), name)
        event = self.network.seal(draft, secret.key, self.private_key)
        self._sealed[message.sender] = Sealed(message, event)
        self.unsent.add(event["id"])

    def _signal(self, word: str) -> None:
        if ready := [relay for relay in self.relays if relay.is_ready]:
            secret, text = self.room.secret, Signal(self.room.me, self.room.device, word).text()
            event = self.network.seal(
                events.draft(secret.topic, self._now(), text), secret.key, self.private_key
            )
            self._judged[event["id"]] = event["sig"]
            for relay in ready:
                relay.pass_on(event)

    def _unseal(self, event: Event) -> str:
        return self.network.unseal(event, self.room.secret.key)

    def _read(self, read: Callable[[str, str], Any], text: str, key: str) -> Any:
        try:
            return read(text, key)
        except TooNewError:
            if key in self._members | {self.room.host} and not self.is_outdated:
                self.is_outdated = True
                self._changed()
            return None

    def _hear(self, opened: list[tuple[Event, str]]) -> None:
        read = ((self._read(read_message, text, event["pubkey"]), event) for event, text in opened)
        news = [Sealed(message, event) for message, event in read if message]
        if news := [sealed for sealed in news if self.room.inbox.is_news(sealed.message)]:
            self.room.hear(*(sealed.message for sealed in news))
            inbox = self.room.inbox
            self._sealed |= {s.message.sender: s for s in news if inbox.get(s.message.sender) is s.message}
            self.dispatch()
