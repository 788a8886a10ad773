"""A channel as this browser stores it. Reading that needs no cryptography."""

import os
from collections.abc import Callable
from typing import Any, NamedTuple, Self

from app.platform.network import Event
from app.platform.storage import Store
from app.play.channel import events
from app.play.channel.secret import Secret

PREFIX = "channel:"


def new_device() -> str:
    return os.urandom(4).hex()


class StoredChannel(NamedTuple):
    device: str  # it names this browser's slots, so no two browsers may share it
    events: list[Event]
    unsent: list[str]  # the ids of the own events that no relay has served
    outdated: list[str]  # how the ids start of events that a relay may still hold, and nobody needs

    @classmethod
    def of(cls, data: object) -> Self:
        """What is damaged is left out."""
        stored = data if isinstance(data, dict) else {}

        def listed(name: str, kind: type) -> list[Any]:
            items = stored.get(name)
            return [item for item in items if type(item) is kind] if type(items) is list else []

        device = stored["device"] if events.is_hex(stored.get("device"), 8) else new_device()
        return cls(device, listed("events", dict), listed("unsent", str), listed("outdated", str))

    @classmethod
    def load(cls, store: Store, secret: Secret) -> Self:
        return cls.of(store.get_object(PREFIX + secret.id))

    def write(self, store: Store, secret: Secret) -> None:
        store.set_object(PREFIX + secret.id, self._asdict())


class SleepingChannel:
    """A channel with nothing to send. It opens no entry, and calls `wake` when a new one comes."""

    def __init__(
        self, store: Store, secret: Secret, writers: set[str], is_open: bool, wake: Callable[[], None]
    ) -> None:
        stored = StoredChannel.load(store, secret)
        self.secret, self.me, self.writers, self.is_open = secret, "", writers, is_open
        self.pending: set[str] = set()
        self._events = {str(event.get("id")): event for event in stored.events}
        self._outdated, self._wake = set(stored.outdated), wake
        self.changed: Callable[[], None] = lambda: None  # is told when it has been read, or cannot be

    def receive(self, found: list[Event], is_stored: bool) -> set[str]:
        if any(map(self._is_new, found)):
            self._wake()
        return {str(event.get("id")) for event in found} & self._events.keys()

    def _is_new(self, event: Event) -> bool:
        event_id = str(event.get("id"))
        if event_id in self._events or event_id[: events.SHORT_ID] in self._outdated:
            return False
        return event.get("kind") == events.ENTRY_KIND and bool(events.checked(event, self.secret.topic))

    def events(self) -> list[Event]:
        return list(self._events.values())

    def event_lost(self) -> None:
        self._wake()

    def connection_changed(self, is_new: bool = False) -> None:
        self.changed()

    def clock_refused(self) -> None: ...
