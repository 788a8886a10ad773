"""One channel on this device: it signs and opens entries, stores them, and has relays hold them."""

import json
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from itertools import count
from typing import Any, Generic, NamedTuple, TypeVar

from app.platform.network import Event
from app.platform.storage import Store, parse_object
from app.play.channel import events, kept
from app.play.channel.addresses import is_usable
from app.play.channel.kept import StoredChannel
from app.play.channel.pool import GRACE, RelayPool, Trouble
from app.play.channel.presence import Presence
from app.play.channel.secret import Secret, digest

VERSION = 3  # of all that is written into channels
MAX_OF_STRANGERS, MAX_CHECKED, MAX_OUTDATED, MAX_COUNT = 24, 2000, 2000, 1 << 31
STALE = 30  # seconds after which an entry that was refused for its stamp is signed afresh
_ENVELOPE = ("keltis", "from", "device", "count")

Content = TypeVar("Content")
Data = dict[str, Any]


@dataclass(frozen=True)
class EntryRules(Generic[Content]):
    """What a channel's owner says about its entries."""

    parse: Callable[[str, Data], Content | None]  # from the signer's key and the data; None for junk
    replaces: Callable[[Content, Content], bool]  # whether a signer's later entry says all of an earlier one
    most: int  # entries of one writer; further ones are ignored
    longest: int = events.MAX_QUOTABLE  # characters of one, encrypted; a longer one could not be quoted


class Age(NamedTuple):
    """In one slot, a relay keeps the event for which this is highest."""

    stamp: int = 0
    tie_break: int = 0


@dataclass(frozen=True)
class SignedEntry(Generic[Content]):
    event: Event
    data: Data
    content: Content | None  # None in an entry that only quotes

    @property
    def id(self) -> str:
        return str(self.event["id"])

    @property
    def key(self) -> str:
        return str(self.event["pubkey"])

    @property
    def count(self) -> int:
        return int(self.data["count"])

    @property
    def slot(self) -> tuple[str, str]:
        return self.key, events.slot_of(self.event)

    @property
    def age(self) -> Age:
        return Age(self.event["created_at"], -int(self.id, 16))

    @property
    def quotes(self) -> list[Event]:
        quoted = self.data.get("quotes")
        return [event for event in quoted[:2] if type(event) is dict] if type(quoted) is list else []


class Channel(Generic[Content]):
    def __init__(
        self,
        pool: RelayPool,
        store: Store,
        secret: Secret,
        private_key: str,
        rules: EntryRules[Content],
        changed: Callable[[bool], None],
    ) -> None:
        """`changed` is told whether there are new entries. The network's library must be loaded."""
        self.pool, self.network, self.secret = pool, pool.network, secret
        self.me = self.network.public_key(private_key)
        self.presence = Presence(self.network, self._signal, lambda: changed(False))
        self.writers: set[str] = set()
        self.is_open = True  # a few entries of strangers are held too, such as requests to join
        self.pending: set[str] = set()  # the ids of own entries that no relay has served
        self.is_read = False  # a relay has told what it holds
        self.is_outdated = False  # a writer has a later version
        self._store, self._private_key, self._rules, self._changed = store, private_key, rules, changed
        self._held: dict[str, SignedEntry[Content]] = {}  # by id, in the order in which they came
        self._checked: dict[str, str] = {}  # events that need no second look: their signatures by id
        self._outdated: dict[str, None] = {}
        self._slots: dict[tuple[str, str], Age] = {}  # of the newest event in each
        self._device, self._stored = kept.new_device(), ""
        self._clock_error, self._is_asking_time = 0.0, False
        self._is_saved = True
        self.follow_storage()

    # How things stand

    @property
    def entries(self) -> list[SignedEntry[Content]]:
        return list(self._held.values())

    @property
    def contents(self) -> list[Content]:
        """In the order in which they came to this device."""
        return [entry.content for entry in self._held.values() if entry.content is not None]

    @property
    def flooders(self) -> set[str]:
        """Writers with as many entries as are held. Devices may then hold different ones of theirs.

        Nothing more is taken from them, not even an entry that would replace these. So the proof stays.
        """
        counts = Counter(entry.key for entry in self._held.values() if entry.content is not None)
        return {key for key, entries in counts.items() if entries >= self._rules.most}

    @property
    def trouble(self) -> Trouble:
        return self.pool.trouble(self)

    @property
    def is_connected(self) -> bool:
        return any(each.is_read and not each.trouble for _connection, each in self.pool.of(self))

    @property
    def is_listening(self) -> bool:
        """Whether a relay passes on what is new, even one that takes nothing just now."""
        return any(each.is_read for _connection, each in self.pool.of(self))

    @property
    def is_caught_up(self) -> bool:
        """Whether every relay that answers has told all that it holds. One alone may hide something."""
        return self.is_connected and not any(relay.owes_answer(each) for relay, each in self.pool.of(self))

    @property
    def is_read_through(self) -> bool:
        """Whether a relay has told all that it holds, also of the writers who were admitted last."""
        return any(each.is_read and not relay.is_reading(each) for relay, each in self.pool.of(self))

    @property
    def is_given_back(self) -> bool:
        """Whether a relay has all that this device holds, be it in a quote."""
        quoted = {str(event.get("id")) for entry in self.entries for event in entry.quotes}
        needed = self._held.keys() - quoted
        return any(each.is_read and each.holds >= needed for _relay, each in self.pool.of(self))

    # What the owner does

    def connect(self, relays: Iterable[str]) -> None:
        """From now on it uses just these."""
        self.pool.subscribe(self, [name for name in relays if is_usable(name, self.network.is_loopback)])

    def admit(self, writers: Collection[str], is_open: bool = False) -> None:
        """Say whose entries count."""
        has_grown = not self.writers.issuperset(writers)
        is_closing = self.is_open and not is_open
        self.writers, self.is_open = set(writers), is_open
        if has_grown:  # what was ignored as a stranger's may now count
            self._checked = {entry.id: entry.event["sig"] for entry in self.entries}
            self.pool.read_again(self)
        if is_closing:
            self.drop(entry for entry in self.entries if self._is_stranger(entry.key))

    def write(self, data: Data) -> None:
        """Sign an entry and store it. It is pending until a relay has served it back."""
        self.follow_storage()
        self.pending.add(self._sign(data))
        self.save()
        self.send()

    def drop(self, entries: Iterable[SignedEntry[Content]]) -> None:
        """These are of no more use, also when a relay brings them again."""
        for entry in list(entries):
            self._remove(entry)
            self._outdated[entry.id[: events.SHORT_ID]] = None

    def withdraw(self, entry: SignedEntry[Content]) -> None:
        """Take back a pending entry. If it has reached a relay after all, it comes back from there."""
        self._remove(entry)
        self._checked.pop(entry.id, None)

    def send(self) -> None:
        self.pool.supply(with_others=False)
        self.network.later(GRACE, self.pool.supply)

    def restore_overwritten(self) -> None:
        """Publish again what still counts, although its signer has put another event into its slot."""
        self.drop(entry for entry in self.entries if self._quotes_nothing_held(entry))
        own = [entry for entry in self.entries if entry.key == self.me]
        quoted = {str(event.get("id")) for entry in own for event in entry.quotes}
        for entry in self.entries:
            is_overwritten = entry.age < self._slots[entry.slot] or self.pool.is_lost(self, entry.id)
            if not is_overwritten or entry.id in quoted or entry.content is None:
                continue
            if entry.key == self.me:
                self._sign_again(entry)
            elif {entry.key, self.me} <= self.writers:
                self._sign({"quotes": [entry.event]})
            self.send()

    def _quotes_nothing_held(self, entry: SignedEntry[Content]) -> bool:
        return entry.content is None and not any(str(event.get("id")) in self._held for event in entry.quotes)

    def close(self) -> None:
        self.presence.attend(False)
        self.pool.subscribe(self, ())

    # Storage

    def save(self) -> None:
        """Own entries are stored as they are written. For the others, the owner chooses the moment."""
        if self._is_saved:
            return
        if self.follow_storage():
            self.network.later(0, lambda: self._changed(True))
        outdated = list(self._outdated)[-MAX_OUTDATED:]
        StoredChannel(self._device, self.events(), sorted(self.pending), outdated).write(
            self._store, self.secret
        )
        self._stored, self._is_saved = self._store.get(kept.PREFIX + self.secret.id) or "", True

    def follow_storage(self) -> bool:
        """Take in what another tab has stored. Returns whether that changed anything."""
        text = self._store.get(kept.PREFIX + self.secret.id) or ""
        if text == self._stored:
            return False
        stored, held, pending = StoredChannel.of(parse_object(text)), set(self._held), set(self.pending)
        self._stored, self._device, was_saved = text, stored.device, self._is_saved
        ids = self._open(stored.events)
        self._outdated |= dict.fromkeys(stored.outdated)
        served, unsent = ids.difference(stored.unsent), ids.intersection(stored.unsent)
        self.pending = ((pending - served) | (unsent - held)) & set(self._held)
        self._is_saved = was_saved  # writing back what another tab wrote would never end
        return held != set(self._held) or pending != self.pending

    # In

    def _open(self, found: Iterable[Event], takes_signals: bool = False) -> set[str]:
        """Take events from anywhere. Gives the ids of those whose signature holds."""
        sound = set()
        for event in filter(None, (events.checked(event, self.secret.topic) for event in found)):
            if self._checked.get(event["id"]) != event["sig"]:
                if not (text := self.network.unseal(event, self.secret.key)):
                    continue
                self._note_checked(event)
                data = self._unwrap(event["pubkey"], text)
                if event["kind"] == events.ENTRY_KIND:
                    self._take(event, data)
                elif takes_signals and isinstance(data.get("word"), str):
                    self.presence.receive(event["pubkey"], data["device"], data["word"])
            sound.add(event["id"])
        return sound

    def _note_checked(self, event: Event) -> None:
        if len(self._checked) >= MAX_CHECKED + len(self._held):
            self._checked = {}
        self._checked[event["id"]] = event["sig"]

    def _unwrap(self, key: str, text: str) -> Data:
        """Empty if malformed. `from` binds the text to its signer, so nobody can pass it off as theirs."""
        data = parse_object(text)
        if data.get("from") != key[:16] or type(data.get("keltis")) is not int:
            return {}
        if data["keltis"] > VERSION:
            self.is_outdated |= key in self.writers
            self.network.later(0, self.connection_changed)
            return {}
        return data if events.is_hex(data.get("device"), 8) else {}

    def _take(self, event: Event, data: Data) -> None:
        self._note_slot(SignedEntry(event, data, None))  # also an outdated event keeps an older one out
        if event["id"] in self._held or event["id"][: events.SHORT_ID] in self._outdated:
            return
        if type(data.get("count")) is not int or not 0 <= data["count"] < MAX_COUNT:
            return
        entry = SignedEntry(event, data, self._rules.parse(event["pubkey"], data))
        if entry.content is not None and len(event["content"]) > self._rules.longest:
            return
        if entry.content is not None or entry.quotes:
            self._add(entry)
            self._open(entry.quotes)

    def _note_slot(self, entry: SignedEntry[Content]) -> None:
        self._slots[entry.slot] = max(entry.age, self._slots.get(entry.slot, entry.age))

    def _add(self, new: SignedEntry[Content]) -> None:
        self._note_slot(new)
        self._is_saved = False
        own = [entry for entry in self.entries if entry.key == new.key]
        replaced = [entry for entry in own if self._replaces(new, entry)]
        alike = [entry for entry in own if (entry.content is None) == (new.content is None)]
        is_too_many = len(alike) >= self._rules.most and new.key != self.me
        if is_too_many or any(self._replaces(entry, new) for entry in own):
            self.drop([new])
            return
        self.drop(replaced)
        self._held[new.id] = new
        strangers = [entry for entry in self.entries if self._is_stranger(entry.key)]
        for entry in strangers[:-MAX_OF_STRANGERS] if self.is_open else strangers:
            self._remove(entry)

    def _replaces(self, later: SignedEntry[Content], earlier: SignedEntry[Content]) -> bool:
        if later.content is None or earlier.content is None:
            return False
        is_later = (later.count, later.age) > (earlier.count, earlier.age)
        return is_later and self._rules.replaces(later.content, earlier.content)

    def _is_stranger(self, key: str) -> bool:
        """Until the owner has said who may write, nobody is."""
        return bool(self.writers) and key != self.me and key not in self.writers

    def _remove(self, entry: SignedEntry[Content]) -> None:
        self._held.pop(entry.id, None)
        self.pending.discard(entry.id)
        self._is_saved = False

    # Out

    def _sign(self, data: Data) -> str:
        own = [entry for entry in self.entries if entry.key == self.me]
        data = self._envelope() | {"count": 1 + max((entry.count for entry in own), default=0)} | data
        content = self._rules.parse(self.me, data)
        staying = [entry for entry in own if not self._is_replaced_by(entry, content)]
        event = self._seal(data, self._free_slot({entry.slot for entry in staying}))
        self._add(SignedEntry(event, data, content))
        return str(event["id"])

    def _is_replaced_by(self, entry: SignedEntry[Content], content: Content | None) -> bool:
        return (
            content is not None and entry.content is not None and self._rules.replaces(content, entry.content)
        )

    def _sign_again(self, entry: SignedEntry[Content]) -> None:
        was_pending = entry.id in self.pending
        self.drop([entry])
        data = {name: value for name, value in entry.data.items() if name not in _ENVELOPE}
        event_id = self._sign(data | {"keltis": entry.data["keltis"], "count": entry.count})
        if was_pending:
            self.pending.add(event_id)

    def _free_slot(self, in_use: Collection[tuple[str, str]]) -> str:
        """A relay keeps one event for each slot, and may refuse a second one in the same second.

        So a device that writes again within a second takes the next slot.
        """
        names = (digest(f"{self.secret.text} {self._device} {number}")[:16] for number in count())
        free = (name for name in names if (self.me, name) not in in_use)
        return next(name for name in free if self._slots.get((self.me, name), Age()).stamp < self._now())

    def _envelope(self) -> Data:
        return {"keltis": VERSION, "from": self.me[:16], "device": self._device}

    def _now(self) -> int:
        return max(1, int(self.network.clock() - self._clock_error))

    def _seal(self, data: Data, slot: str = "") -> Event:
        draft = events.draft(self.secret.topic, self._now(), json.dumps(data, separators=(",", ":")), slot)
        event = self.network.seal(draft, self.secret.key, self._private_key)
        self._note_checked(event)
        return event

    def _signal(self, word: str) -> None:
        if ready := [connection for connection, each in self.pool.of(self) if each.is_read]:
            event = self._seal(self._envelope() | {"word": word})
            for connection in ready:
                connection.pass_on(event)

    # What the pool asks and tells

    def events(self) -> list[Event]:
        return [entry.event for entry in self._held.values()]

    def receive(self, found: list[Event], is_stored: bool) -> set[str]:
        before = set(self._held)
        sound = self._open(found, takes_signals=not is_stored)
        served = self.pending & sound if is_stored else set()
        if served:
            self.pending -= served
            self._is_saved = False
        has_news = bool(self._held.keys() - before)
        if has_news or not self._is_saved:
            self._changed(has_news)
        return sound

    def connection_changed(self, is_new: bool = False) -> None:
        if is_new:
            self.is_read = True
            self.presence.greet()
        self._changed(False)

    def event_lost(self) -> None:
        self._changed(False)

    def clock_refused(self) -> None:
        """A stamp was too old or too far ahead. The site's host knows the time, if this device does not."""

        def correct(now: float) -> None:
            self._clock_error = self.network.clock() - now
            self._stamp_afresh()

        if not self._is_asking_time:
            self._is_asking_time = True
            self.network.later(10 * STALE, lambda: setattr(self, "_is_asking_time", False))
            self.network.ask_time(correct)
            self._stamp_afresh()

    def _stamp_afresh(self) -> None:
        for entry in self.entries:
            if entry.key == self.me and abs(entry.age.stamp - self._now()) > STALE:
                self._sign_again(entry)
        self.send()
        self._changed(False)
        self.presence.greet()
