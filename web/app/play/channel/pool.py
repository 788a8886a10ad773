"""One socket and one back-off a relay, for all channels. Events go in and out; it opens none."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal, Protocol, get_args

from app.platform.network import Event, Network, Socket
from app.play.channel.events import ENTRY_KIND, SIGNAL_KIND, topic_of
from app.play.channel.secret import Secret

Trouble = Literal["", "limited", "clock", "refused", "forgetful", "silent", "unreachable"]

PAUSES = (1, 2, 4, 8, 15, 30)  # seconds before each further try
LIMITED_PAUSES = (10, 20, 40, 60)
REST = 300  # seconds in which a relay that has refused gets only what no other can take
PATIENCE = 10  # seconds for any answer
GRACE = 2  # seconds for the others' own copies to arrive
PROBE_EVERY = 15  # with the patience, it finds a dead socket within 25 seconds
PROBES_PER_READ = 240  # reading all again, once an hour, finds a relay that has forgotten
MAX_TOPICS, MAX_FILTERS = 100, 16  # in one filter; in one request
FULL_PAGE, MAX_PAGES = 20, 100  # so many events may be all that a relay gives for one filter
_CLOCK_WORDS = ("created_at", "creation date", "timestamp", "future", "too old", "too late", "too early")


class Subscriber(Protocol):
    """A channel, as the pool sees it."""

    secret: Secret
    me: str
    writers: set[str]
    is_open: bool  # strangers may write too
    pending: set[str]  # the ids of its own events that no relay has served

    def events(self) -> list[Event]:
        """All that a relay should hold."""

    def receive(self, found: list[Event], /, is_stored: bool) -> set[str]:
        """Take what a relay sent, from its store or as it came in. Gives the ids of the sound ones."""

    def event_lost(self) -> None:
        """No relay serves one of the others' events, although it was offered."""

    def connection_changed(self, is_new: bool = False) -> None: ...
    def clock_refused(self) -> None: ...


@dataclass
class Subscription:
    """One channel on one relay."""

    channel: Subscriber
    is_read: bool = False  # the relay has told all that it holds, and passes on what comes
    holds: set[str] = field(default_factory=set)
    tried: set[str] = field(default_factory=set)
    declined: set[str] = field(default_factory=set)  # others' events that it was offered and does not serve
    trouble: Trouble = ""


@dataclass
class ChannelReading:
    """What a relay holds of one channel, fetched page by page: the writers' events first."""

    subscription: Subscription
    filters: list[dict[str, Any]]  # those that are still to be asked
    events: dict[str, Event] = field(default_factory=dict)
    pages: int = 0

    @classmethod
    def of(cls, subscription: Subscription) -> "ChannelReading":
        """Everything, never only what is recent: stamps come from clocks that may be wrong."""
        channel = subscription.channel
        anybody = {"kinds": [ENTRY_KIND], "#t": [channel.secret.topic]}
        writers = anybody | {"authors": sorted(channel.writers)}
        if not channel.writers:
            return cls(subscription, [anybody])
        return cls(subscription, [writers, anybody] if channel.is_open else [writers])

    def take(self, page: list[Event]) -> None:
        """A relay gives the newest first. So after a full page, the older ones are asked for."""
        asked = self.filters.pop(0)
        stamps = [event["created_at"] for event in page if type(event.get("created_at")) is int]
        self.events |= {f"{event.get('id')} {event.get('sig')}": event for event in page}
        self.pages += 1
        if len(stamps) >= FULL_PAGE and self.pages < MAX_PAGES:
            oldest = min(stamps)
            until = oldest - 1 if oldest == asked.get("until") else oldest
            self.filters.insert(0, asked | {"until": max(0, until)})


def trouble_of(reason: str) -> Trouble:
    if reason.startswith("rate-limited"):
        return "limited"
    return "clock" if any(word in reason.lower() for word in (*_CLOCK_WORDS, "expired")) else "refused"


class Connection:
    """It reads first, then supplies what the relay lacks. An event counts once it is read back."""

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
        self._live, self._topics = "", set[str]()  # the request for new events, and what it covers
        self._replaced: list[str] = []  # earlier such requests, which are still open
        self._unread: dict[str, ChannelReading] = {}  # by topic
        self._reading: list[ChannelReading] = []  # those that the relay is answering
        self._heard = 0.0  # when the relay last answered a request
        self._in_flight: dict[str, tuple[Subscription, Event]] = {}
        for subscription in self.subscriptions.values():
            subscription.is_read = False

    def check(self) -> None:
        """Try now, not when the pause is over: the network may be back."""
        if not self._socket:
            self.close()
            self._socket = self.pool.network.connect(self.address, self)
            self._after(PATIENCE, lambda: None if self._is_open else self._drop("silent"))
        elif self._is_open and not self._queries:
            self._ping()

    def add(self, channel: Subscriber) -> None:
        self.subscriptions[channel.secret.topic] = subscription = Subscription(channel)
        if self._socket:
            self.read(subscription)
        else:
            self.check()

    def read(self, subscription: Subscription) -> None:
        self._unread[subscription.channel.secret.topic] = ChannelReading.of(subscription)
        if not self._is_due:
            self._is_due = True
            self._after(0, self._read_on)

    def is_reading(self, subscription: Subscription) -> bool:
        return any(each.subscription is subscription for each in (*self._unread.values(), *self._reading))

    def is_sending(self, event_id: str) -> bool:
        return event_id in self._in_flight

    @property
    def is_current(self) -> bool:
        """Whether nothing can have been missed, as it can in a tab that was frozen."""
        return abs(self.pool.network.clock() - self._heard) <= PROBE_EVERY + PATIENCE

    def owes_answer(self, subscription: Subscription) -> bool:
        """Whether it may hold more than it has told. A relay that stays silent is dropped, and owes none."""
        return bool(self._socket) and (self.is_reading(subscription) or not self.is_current)

    def supply(self, with_others: bool = True) -> None:
        """Pending events at once, and the rest one at a time."""
        if not self.is_current:
            if self._is_open:
                self.check()
            return
        for subscription in [each for each in self.subscriptions.values() if each.is_read]:
            for event in subscription.channel.events():
                if self._socket and self._wants(subscription, event["id"], with_others):
                    self._in_flight[event["id"]] = flight = subscription, event
                    subscription.tried.add(event["id"])
                    self._socket.publish(event)
                    self._after(PATIENCE, partial(self._expect, event["id"], flight))

    def _wants(self, subscription: Subscription, event_id: str, with_others: bool) -> bool:
        if event_id in subscription.holds or event_id in self._in_flight:
            return False
        if event_id not in subscription.channel.pending:
            return with_others and not (self.rest or self._in_flight)
        is_first_try = event_id not in subscription.tried and self.rest != "limited"
        may_try = is_first_try or not (self._is_paused or self._in_flight)
        return not self.rest or (may_try and not self.pool.is_served(subscription.channel))

    def pass_on(self, signal: Event) -> None:
        if self._socket and self._is_open and self.rest != "limited":
            self._socket.publish(signal)

    # What the socket tells

    def opened(self) -> None:
        self._is_open = True
        self._read_all()
        self._after(PROBE_EVERY, self._probe)

    def event(self, name: str, event: Event) -> None:
        if name in self._queries and name != self._live:
            self._queries[name][0].append(event)
        elif subscription := self.subscriptions.get(topic_of(event)):
            ids = subscription.channel.receive([event], is_stored=False)
            subscription.holds |= (
                ids - subscription.tried - subscription.channel.pending
            )  # those are read back

    def caught_up(self, name: str, trouble: Trouble = "") -> None:
        if query := self._queries.pop(name, None):
            was_current, self._heard = self.is_current, self.pool.network.clock()
            if self._socket and name != self._live:
                self._socket.unsubscribe(name)
            query[1](query[0], trouble)
            for subscription in [] if was_current else list(self.subscriptions.values()):
                subscription.channel.connection_changed()

    def ended(self, name: str, reason: str) -> None:
        if name in self._queries:
            self.caught_up(name, trouble_of(reason))
        if name == self._live:
            self._live, self._topics, self._unread = "", set(), {}
            for subscription in list(self.subscriptions.values()):
                self._has_read(subscription, [], trouble_of(reason))

    def answered(self, event_id: str, refusal: str) -> None:
        trouble = trouble_of(refusal) if refusal and not refusal.startswith("duplicate") else ""
        subscription, event = self._in_flight.get(event_id, (None, {}))
        if subscription and not trouble:
            wanted = {"ids": [event_id], "kinds": [event["kind"]], "#t": [topic_of(event)]}
            self._in_flight[event_id] = subscription, event  # the question has its own time limit
            self._ask([wanted], partial(self._read_back, subscription, event_id))
        elif subscription:
            self._settle(subscription, event_id, trouble)
        elif trouble == "limited":  # a signal
            self._back_off(trouble)
        if trouble == "clock":
            for each in [subscription] if subscription else list(self.subscriptions.values()):
                each.channel.clock_refused()

    def closed(self) -> None:
        self._drop("unreachable")

    # Reading

    def _read_all(self) -> None:
        for subscription in self.subscriptions.values():
            self.read(subscription)

    def _listen(self) -> None:
        """One request brings all that is new. It is made before any reading, so nothing falls between."""
        if self._socket and not self._topics.issuperset(self.subscriptions):
            topics, previous = sorted(self.subscriptions), self._live
            groups = (topics[start : start + MAX_TOPICS] for start in range(0, len(topics), MAX_TOPICS))
            filters = [{"kinds": [ENTRY_KIND, SIGNAL_KIND], "#t": group, "limit": 0} for group in groups]
            self._live, self._topics = self._ask(filters[:MAX_FILTERS], self._end_replaced), set(topics)
            if previous:
                self._queries.pop(previous, None)
                self._replaced.append(previous)

    def _end_replaced(self, _events: list[Event], _trouble: Trouble) -> None:
        """Only now that the relay follows the new request. What it sent for an ended one would be lost."""
        while self._socket and self._replaced:
            self._socket.unsubscribe(self._replaced.pop())

    def _read_on(self) -> None:
        """One request at a time, with one filter for each of a few channels."""
        self._is_due = False
        if self._is_open and self._unread and not self._reading:
            self._listen()
            self._reading = [self._unread.pop(topic) for topic in list(self._unread)[:MAX_FILTERS]]
            self._ask([reading.filters[0] for reading in self._reading], self._take_pages)

    def _take_pages(self, events: list[Event], trouble: Trouble) -> None:
        readings, self._reading = self._reading, []
        for reading in readings:
            topic = reading.subscription.channel.secret.topic
            reading.take([event for event in events if topic_of(event) == topic])
            if self.subscriptions.get(topic) is not reading.subscription:
                continue
            if reading.filters and not trouble:
                self._unread.setdefault(topic, reading)
            elif self._live or trouble:
                self._has_read(reading.subscription, list(reading.events.values()), trouble)
        self._read_on()
        self.pool.supply()

    def _has_read(self, subscription: Subscription, events: list[Event], trouble: Trouble) -> None:
        was_read, subscription.is_read = subscription.is_read, not trouble
        subscription.holds = subscription.channel.receive(events, is_stored=True)
        subscription.declined = set()
        if trouble or not was_read:
            subscription.trouble = trouble
        subscription.channel.connection_changed(is_new=not (trouble or was_read))

    def _probe(self, count: int = 1) -> None:
        for subscription in self.subscriptions.values():
            is_held_up = not subscription.is_read and (subscription.trouble == "limited" or count % 8 == 0)
            if is_held_up or count % PROBES_PER_READ == 0:
                self.read(subscription)
        self._ping()
        self._after(PROBE_EVERY, partial(self._probe, count + 1))

    def _ping(self) -> None:
        """A socket keeps its order, so with the answer all earlier events have come."""

        def answered(_events: list[Event], _trouble: Trouble) -> None:
            self._drops = 0
            self.supply(with_others=False)

        self._ask([{"ids": ["0" * 64]}], answered)

    def _ask(self, filters: list[dict[str, Any]], done: Callable[[list[Event], Trouble], None]) -> str:
        self._serial += 1
        self._queries[name := f"k{self._serial}"] = [], done
        if self._socket:
            self._socket.subscribe(name, filters)
        self._after(PATIENCE, lambda: self._drop("silent") if name in self._queries else None)
        return name

    # Failing, and trying again

    def _read_back(self, each: Subscription, event_id: str, events: list[Event], trouble: Trouble) -> None:
        is_served = event_id in each.channel.receive(events, is_stored=True)
        self._settle(each, event_id, "" if is_served else trouble or "forgetful")

    def _settle(self, subscription: Subscription, event_id: str, trouble: Trouble) -> None:
        channel = subscription.channel
        self._in_flight.pop(event_id, None)
        is_own = any(event["id"] == event_id and event["pubkey"] == channel.me for event in channel.events())
        if trouble == "limited" or (trouble and is_own):
            self._back_off(trouble)
        else:  # another's event that is refused is not offered again, but may be quoted
            subscription.holds.add(event_id)
            self._refusals = max(0, self._refusals - 1) if self.rest == "limited" else 0
            if trouble:
                subscription.declined.add(event_id)
        if self.pool.is_lost(channel, event_id):
            channel.event_lost()
        if is_own and subscription.trouble != trouble:
            subscription.trouble = trouble
            channel.connection_changed()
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
            subscription.trouble = trouble
            subscription.channel.connection_changed()
        self.pool.supply(with_others=False)

    def _after(self, seconds: float, act: Callable[[], None]) -> None:
        epoch = self._epoch
        self.pool.network.later(seconds, lambda: act() if epoch == self._epoch else None)


class RelayPool:
    def __init__(self, network: Network) -> None:
        self.network = network
        self.connections: dict[str, Connection] = {}

    def subscribe(self, channel: Subscriber, addresses: Collection[str]) -> None:
        """From now on the channel uses just these relays."""
        for address in dict.fromkeys([*self.connections, *addresses]):
            connection = self.connections[address] = self.connections.get(address) or Connection(
                self, address
            )
            if address not in addresses:
                connection.subscriptions.pop(channel.secret.topic, None)
            elif (
                not (known := connection.subscriptions.get(channel.secret.topic))
                or known.channel is not channel
            ):
                connection.add(channel)
            if not connection.subscriptions:
                self.connections.pop(address).close()

    def of(self, channel: Subscriber) -> list[tuple[Connection, Subscription]]:
        found = ((each, each.subscriptions.get(channel.secret.topic)) for each in self.connections.values())
        return [(connection, subscription) for connection, subscription in found if subscription]

    def read_again(self, channel: Subscriber) -> None:
        for connection, subscription in self.of(channel):
            connection.read(subscription)

    def is_reading(self, channel: Subscriber) -> bool:
        """Whether a relay that may be in good order has yet to tell what it holds."""
        return any(relay.is_reading(each) and not each.trouble for relay, each in self.of(channel))

    @property
    def is_up_to_date(self) -> bool:
        """Whether some relay has told all that it holds, and still answers."""
        answering = (each for each in self.connections.values() if each.is_current)
        return any(all(channel.is_read for channel in each.subscriptions.values()) for each in answering)

    def is_sending(self, event_id: str) -> bool:
        return any(connection.is_sending(event_id) for connection in self.connections.values())

    def is_lost(self, channel: Subscriber, event_id: str) -> bool:
        read = [subscription for _connection, subscription in self.of(channel) if subscription.is_read]
        return bool(read) and all(event_id in subscription.declined for subscription in read)

    def is_served(self, channel: Subscriber) -> bool:
        """Whether a relay that is in good order takes the channel's events."""
        return any(each.is_read and not (each.trouble or relay.rest) for relay, each in self.of(channel))

    def trouble(self, channel: Subscriber) -> Trouble:
        """Why no relay is of use; "" while one is, or may yet be."""
        troubles = {subscription.trouble for _connection, subscription in self.of(channel)}
        return next((trouble for trouble in get_args(Trouble) if trouble in troubles), "unreachable")

    def supply(self, with_others: bool = True) -> None:
        for connection in list(self.connections.values()):
            connection.supply(with_others)
