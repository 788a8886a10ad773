"""Alerts through ntfy, for a player whose page is closed. They name no player and no move.

The receiver chooses the topic, the words and the page that an alert opens. The sender only passes them on.
"""

import os
from collections.abc import Callable
from typing import Any, Literal, NamedTuple, Self
from urllib.parse import urlencode

from app.platform.i18n import _
from app.platform.network import Network
from app.platform.storage import Store
from app.play.channel.events import is_hex
from app.play.game.saves import is_time

Occasion = Literal["turn", "over", "invitation"]

OUTBOX = "alerts"  # in the store
PRIORITY = 4  # below it, Android may deliver hours late
PAUSES = (5, 20, 60, 300)  # seconds before each further try
GIVEN_UP_AFTER = 7 * 24 * 3600
MAX_WORDS, MAX_PAGE = 80, 200  # characters


class AlertAddress(NamedTuple):
    topic: str
    page: str  # the receiver's own address of the site; "" if an alert should open nothing
    turn: str
    over: str
    invitation: str

    @classmethod
    def worded(cls, topic: str, page: str) -> Self:
        """In this device's language."""
        return cls(topic, page, _("Your turn"), _("The game is over"), _("A friend invites you to a game"))

    @classmethod
    def of(cls, data: object) -> Self | None:
        match data:
            case str(topic) if is_topic(topic):  # as messages of version 2 have it
                return cls.worded(topic, "")
            case [str(topic), str(page), str(turn), str(over), str(invitation)] if is_topic(topic):
                if all(_is_text(words, MAX_WORDS) for words in (turn, over, invitation)):
                    is_page = _is_text(page, MAX_PAGE) and page.startswith(("https://", "http://"))
                    return cls(topic, page if is_page else "", turn, over, invitation)
        return None


def new_topic() -> str:
    return f"keltis-{os.urandom(12).hex()}"


def is_topic(value: object) -> bool:
    return (
        isinstance(value, str) and value.startswith("keltis-") and is_hex(value.removeprefix("keltis-"), 24)
    )


def _is_text(text: str, most: int) -> bool:
    return 0 < len(text) <= most and text.isprintable()


def post(
    network: Network, address: AlertAddress, text: str, table_id: str, done: Callable[[bool], None]
) -> None:
    """An alert takes the place of the last one about the same table."""
    query: dict[str, Any] = {"title": "Keltis", "priority": PRIORITY}
    if table_id:
        query["sid"] = table_id
    if address.page:
        query["click"] = f"{address.page}#/table/{table_id}" if table_id else address.page
    network.request("POST", f"{network.ntfy}/{address.topic}?{urlencode(query)}", text, done)


def clear(network: Network, address: AlertAddress, table_id: str) -> None:
    """Take a table's alert off the player's phone."""
    network.request("PUT", f"{network.ntfy}/{address.topic}/{table_id}/clear", "", lambda _is_taken: None)


class Outbox:
    """An alert is stored until ntfy has taken it, so that it outlasts a failure and a closed page."""

    def __init__(self, network: Network, store: Store) -> None:
        self._network, self._store = network, store
        self._sending: set[str] = set()
        self._failures = 0

    def add(self, address: AlertAddress, occasion: Occasion, table_id: str, delay: float = 0) -> None:
        if self._network.ntfy:
            due = self._network.clock() + delay
            alert = {"address": list(address), "text": getattr(address, occasion), "due": due}
            self._store.set_object(OUTBOX, self._waiting() | {f"{table_id} {address.topic}": alert})
            self._network.later(delay, self.send)

    def cancel(self, table_id: str, topic: str = "") -> None:
        """A table's alerts are no longer needed: all of them, or the one to a topic."""
        self._remove([name for name in self._waiting() if name.startswith(f"{table_id} {topic}")])

    def send(self, is_closing: bool = False) -> None:
        """Those that are due. A page that is closing cannot wait for the others."""
        now = self._network.clock()
        for name, alert in self._waiting().items():
            match alert:
                case {"address": data, "text": str(), "due": due} if (
                    is_time(due) and now - due < GIVEN_UP_AFTER
                ):
                    address = AlertAddress.of(data)
                case _:
                    address = None
            if not address:
                self._remove([name])
            elif name not in self._sending and (is_closing or alert["due"] <= now + 1):
                self._post(name, address, alert)

    def _post(self, name: str, address: AlertAddress, alert: dict[str, Any]) -> None:
        def done(is_taken: bool) -> None:
            self._sending.discard(name)
            if not is_taken:
                self._network.later(PAUSES[min(self._failures, len(PAUSES) - 1)], self.send)
                self._failures += 1
                return
            self._failures = 0
            if self._waiting().get(name) == alert:
                self._remove([name])
            else:  # a later one has come meanwhile
                self.send()

        self._sending.add(name)
        post(self._network, address, alert["text"], name.partition(" ")[0], done)

    def _waiting(self) -> dict[str, Any]:
        return self._store.get_object(OUTBOX)

    def _remove(self, names: list[str]) -> None:
        if names:
            rest = {name: alert for name, alert in self._waiting().items() if name not in names}
            self._store.set_object(OUTBOX, rest)
