"""Relays, keys and time in memory. A seeded `World` can break sockets, and double what crosses them."""

import base64
import hashlib
import heapq
import itertools
import json
import math
import random
from contextlib import suppress

START = 1_800_000_000
MAX_FILTERS, MAX_REQUESTS, MAX_ANSWER = 20, 20, 100  # as real relays have them
ORDER = 2**255 - 19


def _hash(*parts):
    return hashlib.sha256(" ".join(parts).encode()).hexdigest()


def id_of(event):
    parts = [0, *(event[name] for name in ("pubkey", "created_at", "kind", "tags", "content"))]
    return _hash(json.dumps(parts, separators=(",", ":")))


def _scrambled(data, key):
    stream = hashlib.shake_128(key.encode()).digest(len(data))
    return (int.from_bytes(data) ^ int.from_bytes(stream)).to_bytes(len(data))


class World:
    def __init__(self, relays=1, seed=0, loss=0.0, doubling=0.0, delay=0.01):
        self.now, self.chance = float(START), random.Random(seed)
        self.loss, self.doubling, self.delay = loss, doubling, delay
        self.relays = {f"wss://relay{n}.test": FakeRelay(self) for n in range(relays)}
        self.private_keys, self.alerts, self.cleared, self.takes_alerts = {}, [], [], True
        self._queue, self._order = [], itertools.count()

    @property
    def relay(self):
        return next(iter(self.relays.values()))

    def later(self, seconds, act):
        heapq.heappush(self._queue, (self.now + seconds, next(self._order), act))

    def send(self, socket, direction, act, may_fail=True):
        """Across a socket: late but in order, and perhaps twice. What is lost takes the socket with it."""
        roll = self.chance.random() if may_fail else 1
        delay = self.delay * (self.chance.random() if self.loss else 1)
        delay += socket.relay.delay if socket.relay else 0
        arrival = socket.busy_until[direction] = max(socket.busy_until[direction], self.now + delay)
        if roll < self.loss:
            act = socket.die
        for _ in range(2 if self.loss <= roll < self.loss + self.doubling else 1):
            heapq.heappush(self._queue, (arrival, next(self._order), act))

    def skip(self, seconds):
        """Time passes while all devices sleep."""
        self.now += seconds
        self._queue = [(at + seconds, order, act) for at, order, act in self._queue]

    def run(self, seconds=0.5):
        end = self.now + seconds
        while self._queue and self._queue[0][0] <= end:
            self.now, _, act = heapq.heappop(self._queue)
            act()
        self.now = end


def matches(event, filters):
    """As NIP-01 has it, for the conditions that the page uses."""
    values = {
        "ids": event["id"],
        "kinds": event["kind"],
        "authors": event["pubkey"],
        "#t": event["tags"][-1][1],
    }
    return any(
        event["created_at"] <= each.get("until", math.inf)
        and all(value in each[name] for name, value in values.items() if name in each)
        for each in filters
    )


class FakeRelay:
    """`mode` is up, down, silent or forgetful. `refusal` gives a reason to refuse an event, or nothing.

    It serves no event of a `private` kind, and ends subscriptions to a `forbidden` one.
    """

    def __init__(self, world):
        self.world, self.mode, self.refusal = world, "up", lambda event: ""
        self.private, self.forbidden, self.bytes_served = set(), set(), 0
        self.delay = 0  # seconds each way, beyond the world's
        self.events, self.sockets, self.offered, self.connections, self.refusals = {}, [], [], 0, 0

    def stop(self):
        """And forget everything."""
        self.mode, self.events = "down", {}
        for socket in list(self.sockets):
            socket.drop()

    def limit(self, events_a_minute):
        taken = []

        def refusal(_event):
            taken[:] = [moment for moment in taken if moment > self.world.now - 60]
            if len(taken) >= events_a_minute:
                return "rate-limited: slow down"
            taken.append(self.world.now)
            return ""

        self.refusal = refusal

    def store(self, event):
        self.offered.append(event)
        if reason := self.refusal(event):
            self.refusals += 1
            return reason
        if event["kind"] >= 30000 and self.mode != "forgetful":
            slot = event["pubkey"], event["tags"][0][1]
            if held := self.events.get(slot):
                if held["id"] == event["id"]:
                    return "duplicate: already have it"
                if (held["created_at"], event["id"]) > (event["created_at"], held["id"]):
                    return "blocked: have a newer event"
            self.events[slot] = event
        self.broadcast(event)
        return ""

    def served(self, filters):
        """The newest first, and only so many for a filter."""
        held = sorted(self.events.values(), key=lambda event: -event["created_at"])
        found = []
        for each in filters:
            fitting = [
                event for event in held if event["kind"] not in self.private and matches(event, [each])
            ]
            found += fitting[: each.get("limit", MAX_ANSWER)]
        self.bytes_served += sum(len(event["content"]) for event in found)
        return found

    def broadcast(self, event):
        for socket in self.sockets:
            for name, filters in socket.subscriptions.items():
                if event["kind"] not in self.private and matches(event, filters):
                    socket.tell("event", name, event)


class FakeSocket:
    def __init__(self, network, relay, listener):
        self.network, self.relay, self.listener, self.subscriptions = network, relay, listener, {}
        self.is_dead = False  # nothing crosses it any more, and neither end knows
        self._names, self.busy_until = set(), {"in": 0, "out": 0}
        if relay:
            relay.connections += 1
        if relay and relay.mode != "down" and network.is_online:
            relay.sockets.append(self)
            self.tell("opened", may_fail=False)
        else:
            self.tell("closed", may_fail=False)

    def tell(self, what, *arguments, may_fail=True):
        def arrive():
            if self.listener and not self.is_dead:
                getattr(self.listener, what)(*arguments)

        self.network.world.send(self, "in", arrive, may_fail)

    def _reach(self, act):
        def arrive():
            if self in self.relay.sockets and self.relay.mode != "silent" and not self.is_dead:
                act()

        self.network.world.send(self, "out", arrive)

    def subscribe(self, name, filters):
        def answer():
            if any(self.relay.forbidden.intersection(each.get("kinds", ())) for each in filters):
                self.tell("ended", name, "auth-required: that kind is private")
            elif len(filters) > MAX_FILTERS or len(self.subscriptions) >= MAX_REQUESTS:
                self.tell("ended", name, "blocked: too many filters or requests")
            elif name in self._names:
                self.subscriptions[name] = filters
                for event in self.relay.served(filters):
                    self.tell("event", name, event)
                self.tell("caught_up", name)

        self._names.add(name)
        self._reach(answer)

    def unsubscribe(self, name):
        self._names.discard(name)
        self.subscriptions.pop(name, None)

    def publish(self, event):
        self._reach(lambda: self.tell("answered", event["id"], self.relay.store(event)))

    def die(self):
        self.is_dead = True

    def drop(self):
        self.relay.sockets.remove(self)
        self.tell("closed", may_fail=False)

    def close(self):
        self.listener = None
        if self.relay and self in self.relay.sockets:
            self.relay.sockets.remove(self)


class FakeCurve:
    """Numbers modulo a prime, which commute as points do. It hides nothing."""

    def __init__(self, network):
        self.network = network

    def is_point(self, x):
        return int(x, 16) < ORDER

    def product(self, keys):
        return f"{math.prod(int(key[:15], 16) + 1 for key in keys) % ORDER:064x}"

    def multiply(self, point, product):
        return f"{int(point, 16) * int(product, 16) % ORDER:064x}" if point and self.is_point(point) else ""

    def relock(self, job):
        off = pow(int(self.product(job.off), 16), -1, ORDER)
        return self.multiply(job.point, f"{int(self.product(job.on), 16) * off:x}")

    def relock_all(self, jobs, done):
        self.network.later(0.02, lambda: done([self.relock(job) for job in jobs]))

    def agree(self, private_key, public_key):
        return _hash(*sorted([self.network.public_key(private_key), public_key]))

    def sign(self, text, private_key):
        return _hash(text, private_key) * 2

    def is_signed(self, text, signature, public_key):
        return signature == self.sign(text, self.network.world.private_keys.get(public_key, ""))

    def encrypt(self, text, private_key, public_key):
        return _scrambled(b"ok" + text.encode(), self.agree(private_key, public_key)).hex()

    def decrypt(self, text, private_key, public_key):
        with suppress(ValueError):
            plain = _scrambled(bytes.fromhex(text), self.agree(private_key, public_key))
            return plain[2:].decode() if plain.startswith(b"ok") else ""
        return ""


class FakeNetwork:
    """One tab's. `clock_error` is how far its clock is ahead."""

    is_loopback, own_address = False, "https://example.org/keltis/"
    ntfy = "https://ntfy.test"

    def __init__(self, world=None):
        self.world = world or World()
        self.relays = list(self.world.relays)
        self.is_online, self.is_alive, self.can_load, self.knows_time = True, True, True, True
        self.clock_error, self.loads, self.sockets, self.unsealed = 0, 0, [], 0

    def go_offline(self):
        self.is_online = False
        for socket in self.sockets:
            if socket.relay and socket in socket.relay.sockets:
                socket.drop()

    def shut(self):
        """The tab is closed without a word."""
        self.is_alive = False
        for socket in self.sockets:
            socket.close()

    def load(self, done):
        self.loads += 1
        self.later(0, lambda: done(self.can_load))

    def curve(self):
        return FakeCurve(self)

    def public_key(self, private_key):
        if not int(private_key, 16):
            return ""
        self.world.private_keys[_hash(private_key)] = private_key
        return _hash(private_key)

    def seal(self, draft, channel_key, private_key):
        content = base64.b64encode(_scrambled(b"ok" + draft["content"].encode(), channel_key)).decode()
        event = draft | {"content": content, "pubkey": self.public_key(private_key)}
        return event | {"id": id_of(event), "sig": _hash(id_of(event), private_key) * 2}

    def unseal(self, event, channel_key):
        self.unsealed += 1
        private_key = self.world.private_keys.get(event["pubkey"], "")
        if (event["id"], event["sig"]) != (id_of(event), _hash(event["id"], private_key) * 2):
            return ""
        plain = _scrambled(base64.b64decode(event["content"]), channel_key)
        return plain[2:].decode() if plain.startswith(b"ok") else ""

    def connect(self, address, listener):
        self.sockets.append(FakeSocket(self, self.world.relays.get(address), listener))
        return self.sockets[-1]

    def request(self, method, address, text, done):
        if is_taken := self.is_online and self.world.takes_alerts:
            (self.world.alerts if method == "POST" else self.world.cleared).append((address, text))
        self.later(0.01, lambda: done(is_taken))

    def later(self, seconds, act):
        self.world.later(seconds, lambda: self.is_alive and act())

    def clock(self):
        return self.world.now + self.clock_error

    def ask_time(self, done):
        if self.knows_time:
            self.later(0.01, lambda: done(self.world.now))
