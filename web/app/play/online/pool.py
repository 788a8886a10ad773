"""One socket and one back-off a relay, for all tables. Events go in and out; it knows no game."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Protocol, get_args

from app.platform.network import Event, Network, Socket
from app.play.online.secret import KINDS, Secret

Trouble = Literal["", "limited", "clock", "refused", "forgetful", "silent", "unreachable"]

PAUSES = (1, 2, 4, 8, 15, 30)  # seconds before each further try
LIMITED_PAUSES = (10, 20, 40, 60)
REST = 300  # seconds in which a relay that has refused gets only what no other can take
PATIENCE = 10  # seconds for any answer
GRACE = 2  # seconds for the others' own copies to arrive
PROBE_EVERY = 15  # with the patience, it finds a dead socket within 25 seconds
PROBES_PER_READ = 8  # reading all again finds a missed event, and a relay that has forgotten
MAX_TOPICS = 40  # in one filter
_CLOCK_WORDS = ("created_at", "creation date", "timestamp", "future", "too old", "too late", "too early")


class Subscriber(Protocol):
    """A table, as the pool sees it."""

    secret: Secret
    me: str
    authors: set[str]
    pending: set[str]  # the ids of its own events that no relay has served

    def events(self) -> list[Event]:
        """All that a relay should hold."""

    def receive(self, found: list[Event], /, is_stored: bool) -> set[str]:
        """Take what a relay sent, from its store or as it came in. Gives the ids of the sound ones."""

    def connection_changed(self, is_new: bool = False) -> None: ...
    def clock_refused(self) -> None: ...


@dataclass
class Subscription:
    """One table on one relay."""

    table: Subscriber
    is_read: bool = False  # the relay has told all that it holds, and passes on what comes
    holds: set[str] = field(default_factory=set)
    tried: set[str] = field(default_factory=set)
    trouble: Trouble = ""


def trouble_of(reason: str) -> Trouble:
    if reason.startswith("rate-limited"):
        return "limited"
    return "clock" if any(word in reason.lower() for word in (*_CLOCK_WORDS, "expired")) else "refused"


class Connection:
    """It reads first, then supplies what the relay lacks. An own event counts once it is read back."""

    def __init__(self, pool: "RelayPool", address: str) -> None:
        self.pool, self.address = pool, address
        self.subscriptions: dict[str, Subscription] = {}  # by topic
        self.rest: Trouble = ""  # why it rests
        self._socket: Socket | None = None
        self._epoch = self._serial = self._refusals = self._drops = self._rests = 0
        self.close()

    def close(self) -> None:
        self._epoch += 1  # timers of an earlier socket are stale
        if self._socket:
            self._socket.close()
        self._socket, self._is_open, self._is_paused, self._is_due = None, False, False, False
        self._queries: dict[str, tuple[list[Event], Callable[[list[Event], Trouble], None]]] = {}
        self._live: dict[int, str] = {}  # by version, since a relay may refuse one kind alone
        self._in_flight: dict[str, tuple[Subscription, Event]] = {}
        for subscription in self.subscriptions.values():
            subscription.is_read = False

    def check(self) -> None:
        """Try now, not when the pause is over: the network may be back."""
        if not self._socket:
            self.close()
            self._socket = self.pool.network.connect(self.address, self)
            self._after(PATIENCE, lambda: None if self._is_open else self._drop("silent"))
        elif not self._is_due:
            self._is_due = True
            self._after(0, self._read)

    def add(self, table: Subscriber) -> None:
        self.subscriptions[table.secret.topic] = Subscription(table)
        self.check()

    def supply(self, with_others: bool = True) -> None:
        """Pending events at once, and the rest one at a time."""
        for subscription in [each for each in self.subscriptions.values() if each.is_read]:
            for event in subscription.table.events():
                if self._socket and self._wants(subscription, event["id"], with_others):
                    self._in_flight[event["id"]] = flight = subscription, event
                    subscription.tried.add(event["id"])
                    self._socket.publish(event)
                    self._after(PATIENCE, partial(self._expect, event["id"], flight))

    def _wants(self, subscription: Subscription, event_id: str, with_others: bool) -> bool:
        if event_id in subscription.holds or event_id in self._in_flight:
            return False
        if event_id not in subscription.table.pending:
            return with_others and not (self.rest or self._in_flight)
        is_first_try = event_id not in subscription.tried and self.rest != "limited"
        may_try = is_first_try or not (self._is_paused or self._in_flight)
        return not self.rest or (may_try and not self.pool.is_served(subscription.table))

    def pass_on(self, signal: Event) -> None:
        if self._socket and self._is_open and self.rest != "limited":
            self._socket.publish(signal)

    # What the socket tells

    def opened(self) -> None:
        self._is_open = True
        self._read()
        self._after(PROBE_EVERY, self._probe)

    def event(self, name: str, event: Event) -> None:
        if name in self._queries:
            self._queries[name][0].append(event)
        elif subscription := self.subscriptions.get(_topic(event)):
            ids = subscription.table.receive([event], is_stored=False)
            subscription.holds |= set() if event.get("pubkey") == subscription.table.me else ids

    def caught_up(self, name: str, trouble: Trouble = "") -> None:
        if query := self._queries.pop(name, None):
            if self._socket and name not in self._live.values():
                self._socket.unsubscribe(name)
            query[1](query[0], trouble)

    def ended(self, name: str, reason: str) -> None:
        if name in self._queries:
            self.caught_up(name, trouble_of(reason))
        for version in [version for version, live in self._live.items() if live == name]:
            self._take(self._of(version), [], trouble_of(reason))

    def answered(self, event_id: str, refusal: str) -> None:
        trouble = trouble_of(refusal) if refusal and not refusal.startswith("duplicate") else ""
        subscription, event = self._in_flight.get(event_id, (None, {}))
        if subscription and event["pubkey"] == subscription.table.me and not trouble:
            wanted = {"ids": [event_id], "kinds": [event["kind"]], "#t": [_topic(event)]}
            self._in_flight[event_id] = subscription, event  # the question has its own time limit
            self._ask([wanted], partial(self._read_back, subscription, event_id))
        elif subscription:
            self._settle(subscription, event_id, trouble)
        elif trouble == "limited":  # a signal
            self._back_off(trouble)
        if trouble == "clock":
            for each in [subscription] if subscription else list(self.subscriptions.values()):
                each.table.clock_refused()

    def closed(self) -> None:
        self._drop("unreachable")

    # Reading

    def _of(self, version: int) -> list[Subscription]:
        return [each for each in self.subscriptions.values() if each.table.secret.version == version]

    def _read(self) -> None:
        """Everything, never only what is recent: stamps come from clocks that may be wrong.

        Every second filter finds the players' events also where others' junk fills the first one's answer.
        """
        self._is_due = False
        for version, kinds in KINDS.items():
            if not (self._socket and self._is_open and (subscriptions := self._of(version))):
                continue
            filters: list[dict[str, Any]] = []
            for start in range(0, len(subscriptions), MAX_TOPICS):
                tables = [each.table for each in subscriptions[start : start + MAX_TOPICS]]
                every = {"kinds": list(kinds), "#t": [table.secret.topic for table in tables]}
                authors = sorted({key for table in tables for key in table.authors})
                filters += [every, every | {"kinds": [kinds[0]], "authors": authors}]
            if previous := self._live.get(version):
                self._queries.pop(previous, None)
            self._live[version] = self._ask(filters, partial(self._take, subscriptions))
            if previous:
                self._socket.unsubscribe(previous)

    def _take(self, subscriptions: list[Subscription], events: list[Event], trouble: Trouble) -> None:
        by_topic: dict[str, list[Event]] = {}
        for event in events:
            by_topic.setdefault(_topic(event), []).append(event)
        for each in subscriptions:
            was_read, each.is_read, topic = each.is_read, not trouble, each.table.secret.topic
            each.holds = each.table.receive(by_topic.get(topic, []), is_stored=True)
            if trouble or not was_read:
                each.trouble = trouble
                each.table.connection_changed(is_new=not trouble)
        self.pool.supply()

    def _probe(self, count: int = 1) -> None:
        def answered(_events: list[Event], _trouble: Trouble) -> None:
            self._drops = 0

        is_held_up = any(
            each.trouble == "limited" and not each.is_read for each in self.subscriptions.values()
        )
        if is_held_up or count % PROBES_PER_READ == 0:
            self._read()
        else:
            self._ask([{"ids": ["0" * 64]}], answered)
        self._after(PROBE_EVERY, partial(self._probe, count + 1))

    def _ask(self, filters: list[dict[str, Any]], done: Callable[[list[Event], Trouble], None]) -> str:
        self._serial += 1
        self._queries[name := f"k{self._serial}"] = [], done
        if self._socket:
            self._socket.subscribe(name, filters)
        self._after(PATIENCE, lambda: self._drop("silent") if name in self._queries else None)
        return name

    # Failing, and trying again

    def _read_back(self, each: Subscription, event_id: str, events: list[Event], trouble: Trouble) -> None:
        is_served = event_id in each.table.receive(events, is_stored=True)
        self._settle(each, event_id, "" if is_served else trouble or "forgetful")

    def _settle(self, subscription: Subscription, event_id: str, trouble: Trouble) -> None:
        table = subscription.table
        self._in_flight.pop(event_id, None)
        is_own = any(event["id"] == event_id and event["pubkey"] == table.me for event in table.events())
        if trouble == "limited" or (trouble and is_own):
            self._back_off(trouble)
        else:  # another's event that is refused, only its signer could mend
            subscription.holds.add(event_id)
            self._refusals = max(0, self._refusals - 1) if self.rest == "limited" else 0
        if is_own and subscription.trouble != trouble:
            subscription.trouble = trouble
            table.connection_changed()
        self.pool.supply(with_others=False)
        self._after(0 if not is_own else GRACE, self.supply)

    def _back_off(self, trouble: Trouble) -> None:
        def resume() -> None:
            self._is_paused = False
            self.supply()

        def recover(rests: int) -> None:
            if rests == self._rests:
                self.rest = ""
                self.supply()

        self.rest, self._rests = "limited" if self.rest == "limited" else trouble, self._rests + 1
        self.pool.network.later(REST, partial(recover, self._rests))
        if not self._is_paused:
            pauses, self._is_paused = LIMITED_PAUSES if trouble == "limited" else PAUSES, True
            self._after(pauses[min(self._refusals, len(pauses) - 1)], resume)
            self._refusals += 1

    def _expect(self, event_id: str, flight: object) -> None:
        if self._in_flight.get(event_id) is flight:
            self._drop("silent")

    def _drop(self, trouble: Trouble) -> None:
        self.close()
        self._after(PAUSES[min(self._drops, len(PAUSES) - 1)], self.check)
        self._drops += 1
        for subscription in list(self.subscriptions.values()):
            if subscription.trouble != trouble:
                subscription.trouble = trouble
                subscription.table.connection_changed()
        self.pool.supply(with_others=False)

    def _after(self, seconds: float, act: Callable[[], None]) -> None:
        epoch = self._epoch
        self.pool.network.later(seconds, lambda: act() if epoch == self._epoch else None)


class RelayPool:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.connections: dict[str, Connection] = {}

    def subscribe(self, table: Subscriber, addresses: Collection[str]) -> None:
        """From now on the table uses just these relays."""
        for address in dict.fromkeys([*self.connections, *addresses]):
            connection = self.connections[address] = self.connections.get(address) or Connection(
                self, address
            )
            if address not in addresses:
                connection.subscriptions.pop(table.secret.topic, None)
            elif not (known := connection.subscriptions.get(table.secret.topic)) or known.table is not table:
                connection.add(table)
            if not connection.subscriptions:
                self.connections.pop(address).close()

    def of(self, table: Subscriber) -> list[tuple[Connection, Subscription]]:
        found = ((each, each.subscriptions.get(table.secret.topic)) for each in self.connections.values())
        return [(connection, subscription) for connection, subscription in found if subscription]

    def is_served(self, table: Subscriber) -> bool:
        """Whether a relay that is in good order takes the table's events."""
        return any(each.is_read and not (each.trouble or relay.rest) for relay, each in self.of(table))

    def trouble(self, table: Subscriber) -> Trouble:
        """Why no relay is of use; "" while one is, or may yet be."""
        troubles = {subscription.trouble for _connection, subscription in self.of(table)}
        return next((trouble for trouble in get_args(Trouble) if trouble in troubles), "unreachable")

    def supply(self, with_others: bool = True) -> None:
        for connection in list(self.connections.values()):
            connection.supply(with_others)


def _topic(event: Event) -> str:
    match event.get("tags"):
        case [*_slot, ["t", str(topic)]]:
            return topic
    return ""
