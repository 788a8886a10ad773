"""Keeps this library in step with the devices' channel: it takes in new parts, and writes changed ones."""

from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from typing import Any

from app.platform.storage import StorageError, Store, as_text
from app.play.channel.addresses import MAX_TABLE_RELAYS, RefusedError, is_usable
from app.play.channel.channel import Channel
from app.play.channel.kept import SleepingChannel, StoredChannel
from app.play.channel.pool import RelayPool, Trouble
from app.play.channel.secret import digest
from app.play.devices import gathering, intake, parts
from app.play.devices.gathering import ARCHIVE, Parts
from app.play.devices.pairing import Pairing, clear_borrowed
from app.play.devices.parts import PARTS, Items, Part
from app.play.game import saves
from app.play.person.identity import Identity

DELAY, GAP = 2, 10  # seconds after a change, and between writes while the player only moves on in a game


class Sync:
    def __init__(
        self,
        pool: RelayPool,
        store: Store,
        own_relays: list[str],
        spawn: Callable[[Coroutine[Any, Any, None]], None],
        changed: Callable[[list[str]], None],
    ) -> None:
        """`changed` is told the keys that have changed in the store; none if only the state has."""
        self._pool, self._network, self._store = pool, pool.network, store
        self._spawn, self._changed = spawn, changed
        self.identity = Identity.of(store)
        self._secret = self.identity.secret.beside("devices")
        self._key = self.identity.key_in(self._secret)
        named = dict.fromkeys([*(self._pairing() or Pairing()).relays, *own_relays])
        usable = [name for name in named if is_usable(name, self._network.is_loopback)]
        self.relays = usable[:MAX_TABLE_RELAYS]
        self._channel: Channel[Part] | None = None  # it sleeps until there is something to read or write
        self._sleeping = SleepingChannel(
            store, self._secret, {self._network.public_key(self._key)}, False, self._wake_soon
        )
        self._due = self._written = 0.0  # when it will run next; when it last wrote
        self._is_running = self._has_looked = self._is_closed = False
        self._sleeping.changed = lambda: changed([])
        pool.subscribe(self._sleeping, self.relays)
        if StoredChannel.load(store, self._secret).unsent or (self._pairing() or Pairing()).is_merging:
            self._wake()
        self.soon(0)

    @property
    def trouble(self) -> Trouble:
        return self._pool.trouble(self._channel or self._sleeping)

    @property
    def is_in_step(self) -> bool:
        """Whether a relay holds all that this device has to give, and all from there has been taken in."""
        channel = self._channel or self._sleeping
        is_read = any(subscription.is_read for _relay, subscription in self._pool.of(channel))
        return is_read and self._has_looked and not channel.pending

    def soon(self, delay: float | None = None) -> None:
        """Something may have changed here."""
        now = self._network.clock()
        delay = min(GAP, max(DELAY, self._written + GAP - now)) if delay is None else delay
        if not self._due or now + delay < self._due:
            self._due = now + delay
            self._network.later(delay, partial(self._start, self._due))

    def flush(self) -> None:
        """The page may be closing, so only what needs no waiting is written."""
        if not self._is_running:
            self._give_local()

    def close(self) -> None:
        self._is_closed = True
        self._pool.subscribe(self._channel or self._sleeping, ())

    def _pairing(self) -> Pairing | None:
        """None once this browser is somebody else's."""
        present = Identity.find(self._store)
        return (
            Pairing.of(self._store) if present and present.secret.text == self.identity.secret.text else None
        )

    def _wake_soon(self) -> None:
        self._network.later(0, self._wake)

    def _wake(self) -> None:
        if not (self._channel or self._is_closed):
            self._channel = Channel(self._pool, self._store, self._secret, self._key, PARTS, self._received)
            self._channel.admit([self._channel.me])
            self._channel.connect(self.relays)
            self._has_looked = False

    def _received(self, has_news: bool) -> None:
        if has_news:
            self._has_looked = False
            self._note(is_merging=True)
        self.soon(0.1)
        self._changed([])

    def _start(self, due: float) -> None:
        if due != self._due or self._is_closed:
            return
        self._due = 0.0
        if self._is_running:
            self.soon(0.5)
        else:
            self._is_running = True
            self._spawn(self._run())

    async def _run(self) -> None:
        had_looked = self._has_looked
        try:
            await clear_borrowed(self._store)
            await self._take()
            self._has_looked = not self._store.problem and await self._give_archived() and self._give_local()
        except (StorageError, RefusedError):  # the page's banner says so
            self._has_looked = False
        finally:
            self._is_running = False
        if self._has_looked != had_looked:
            self._changed([])

    async def _take(self) -> None:
        """Until all that has come is merged, the stored pairing says so, and a start goes on with it."""
        for part in self._unmerged():
            keys = await intake.take_in(self._store, part.name, part.items)
            if not (pairing := self._pairing()) or self._store.problem or self._is_closed:
                return
            versions = parts.united(pairing.merged.get(part.name, {}), part.versions)
            self._note(merged=pairing.merged | {part.name: versions})
            self._changed(keys)
        if self._channel and self._pairing():
            self._note(is_merging=bool(self._unmerged()))
            self._channel.save()

    def _unmerged(self) -> list[Part]:
        pairing = self._pairing()
        if not (pairing and self._channel):
            return []
        new = [
            part
            for part in self._channel.contents
            if not parts.covers(pairing.merged.get(part.name, {}), part.versions)
        ]
        return sorted(new, key=lambda part: intake.order_of(part.name))

    def _note(self, **changes: Any) -> None:
        if pairing := self._pairing():
            replace(pairing, **changes).keep(self._store)

    async def _give_archived(self) -> bool:
        if not (sources := self._changed_sources({ARCHIVE: gathering.archive_state(self._store)})):
            return True
        archived = await gathering.archived_parts(self._store)
        return not self._store.problem and self._give(sources, archived)

    def _give_local(self) -> bool:
        sources = self._changed_sources(gathering.local_states(self._store))
        return self._give(sources, gathering.local_parts(self._store, sources))

    def _changed_sources(self, states: dict[str, object]) -> dict[str, str]:
        """With their new digests. Only these are gathered, as gathering takes long."""
        known = (self._pairing() or Pairing()).sources
        digests = {source: _name_of(state) for source, state in states.items()}
        return {source: new for source, new in digests.items() if new != known.get(source)}

    def _give(self, sources: dict[str, str], gathered: Parts) -> bool:
        """Returns whether all is written."""
        if not (pairing := self._pairing()) or self._is_closed:
            return False
        digests = {name: _name_of(items) for name, items in gathered.items()}
        if changed := [name for name in gathered if digests[name] != pairing.sent.get(name)]:
            self._wake()
            if not (self._channel and self._channel.is_read):
                return False
            for name in changed:
                self._write(self._channel, pairing, name, gathered[name])
        pairing.sent |= digests
        pairing.sources |= sources
        pairing.keep(self._store)
        return True

    def _write(self, channel: Channel[Part], pairing: Pairing, name: str, items: Items) -> None:
        """Unless the channel says the same already, as it does after a part was taken in."""
        held = {
            key: text for part in channel.contents if part.name == name for key, text in part.items.items()
        }
        if items == held:
            return
        merged, device = pairing.merged.get(name, {}), saves.this_device(self._store)
        pairing.merged[name] = merged | {device: merged.get(device, 0) + 1}
        channel.write(Part(name, pairing.merged[name], parts.pack(items)).to_json())
        self._written = self._network.clock()


def _name_of(content: object) -> str:
    return digest(as_text({"": content}))[:16]
