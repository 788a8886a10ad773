"""What a table with distant friends needs from a browser: Nostr relays, keys and timers.

`browser/relays.py` provides it in the page; tests provide a fake. Keys are hex. Nothing here calls back
before it has returned.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol, TypeAlias

Event: TypeAlias = dict[str, Any]  # as NIP-01 has it


class Listener(Protocol):
    """Gets what happens on one socket."""

    def opened(self) -> None: ...
    def event(self, name: str, event: Event) -> None:
        """The relay sent something for a subscription. It may be anything."""

    def caught_up(self, name: str) -> None:
        """The relay has sent all that it holds for a subscription."""

    def ended(self, name: str, reason: str) -> None:
        """The relay has ended a subscription."""

    def answered(self, event_id: str, refusal: str) -> None:
        """To a published event; the refusal is "" if the relay said OK."""

    def closed(self) -> None: ...


class Socket(Protocol):
    def subscribe(self, name: str, filters: list[dict[str, Any]]) -> None: ...
    def unsubscribe(self, name: str) -> None: ...
    def publish(self, event: Event) -> None: ...
    def close(self) -> None:
        """The listener gets nothing more."""


class Relock(NamedTuple):
    """A point, with the keys to put on it and those to take off."""

    point: str
    on: tuple[str, ...] = ()
    off: tuple[str, ...] = ()


class Curve(Protocol):
    """The arithmetic of a deal. A point is its x in hex, and "" stands for none. A key is any text."""

    def is_point(self, x: str) -> bool: ...
    def relock(self, job: Relock) -> str: ...
    def relock_all(self, jobs: Sequence[Relock], done: Callable[[list[str]], None]) -> None:
        """The same for many, a few at a time, so that the page goes on meanwhile."""

    def product(self, keys: Sequence[str]) -> str:
        """One number that does what all these keys do, and gives none of them away."""

    def multiply(self, point: str, product: str) -> str: ...
    def encrypt(self, text: str, private_key: str, public_key: str) -> str:
        """For the holder of either private key; "" if one of the keys is none."""

    def decrypt(self, text: str, private_key: str, public_key: str) -> str:
        """Gives "" for a text that was not encrypted between these two."""

    def agree(self, private_key: str, public_key: str) -> str:
        """A secret that only the holders of the two private keys can work out."""

    def sign(self, text: str, private_key: str) -> str: ...
    def is_signed(self, text: str, signature: str, public_key: str) -> bool: ...


class Network(Protocol):
    relays: list[str]  # those that the build names
    ntfy: str  # the build's server for alerts
    is_loopback: bool  # the site is on this machine, so a relay may be too
    own_address: str  # where this page is; "" from a file

    def load(self, done: Callable[[bool], None]) -> None:
        """Fetch the library that keys and sockets need, and tell whether it came."""

    def curve(self) -> Curve: ...
    def public_key(self, private_key: str) -> str:
        """Gives "" for a number that is no key."""

    def seal(self, draft: Event, channel_key: str, private_key: str) -> Event:
        """Encrypt a draft's content, and sign it."""

    def unseal(self, event: Event, channel_key: str) -> str:
        """An event's plain content; "" unless it decrypts and its signature holds."""

    def connect(self, address: str, listener: Listener) -> Socket: ...
    def request(self, method: str, address: str, text: str, done: Callable[[bool], None]) -> None:
        """Send text by HTTP, and tell whether the server took it."""

    def later(self, seconds: float, act: Callable[[], None]) -> None: ...
    def clock(self) -> float:
        """This device's idea of the seconds since 1970."""

    def ask_time(self, done: Callable[[float], None]) -> None:
        """Get the time from the site's host; `done` is not called if that does not answer."""
