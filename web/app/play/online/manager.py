"""This browser's tables: making and joining them, and listening to them. It knows no screen."""

import os
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from functools import partial

from app.platform.i18n import _
from app.platform.network import Network
from app.platform.storage import Store
from app.play.channel.addresses import MAX_RELAYS, RefusedError, is_usable
from app.play.channel.channel import VERSION
from app.play.channel.kept import SleepingChannel
from app.play.channel.pool import RelayPool
from app.play.channel.secret import Secret
from app.play.game.saves import is_time
from app.play.online import lines, stored
from app.play.online.invitations import Invitations
from app.play.online.messages import Header
from app.play.online.preferences import Preferences
from app.play.online.stored import StoredTable
from app.play.online.table import OnlineTable
from app.play.online.ticket import Ticket
from app.play.person.alerts import Outbox
from app.play.person.post import Post

LOOKED = "looked"  # in the store: when this browser last had the news of all its tables
FAILING = 20  # seconds without any relay, after which a table gains this browser's
TICK, LOOK_EVERY = 5, 60  # seconds


def new_key() -> str:
    return os.urandom(32).hex()


class TableManager:
    def __init__(
        self,
        network: Network,
        store: Store,
        changed: Callable[[OnlineTable], None],
        friends_changed: Callable[[], None] = lambda: None,
    ) -> None:
        self.network, self.store, self.pool = network, store, RelayPool(network)
        self.outbox = Outbox(network, store)
        self.post = Post(self.pool, store, self.outbox, self.relays, friends_changed)
        self._invitations = Invitations(store)
        self.tables: dict[str, OnlineTable] = {}
        self.sleeping: dict[str, tuple[StoredTable, SleepingChannel]] = {}  # they cost no replay
        self._changed = changed
        self._failing: set[str] = set()
        self._is_ticking = False

    def relays(self) -> list[str]:
        """Those that a new table uses."""
        chosen = Preferences.of(self.store).relays
        named = self.network.relays if chosen is None else chosen
        return [address for address in named if is_usable(address, self.network.is_loopback)][:MAX_RELAYS]

    def wanted(self) -> list[str]:
        """The ids of the stored tables that are not listened to yet."""
        listened_to = {*self.tables, *self.sleeping}
        return [line.id for line in lines.read_all(self.store) if line.id not in listened_to]

    # These need the network's library to be loaded

    def listen(self) -> None:
        for entry in filter(None, (stored.load(self.store, table_id) for table_id in self.wanted())):
            if entry.is_busy or entry.alerts or stored.has_unsent(self.store, entry):
                self.wake(entry.id)
            else:
                wake = partial(self.network.later, 0, partial(self.wake, entry.id))
                writers = {entry.host, *filter(None, entry.keys)}
                channel = SleepingChannel(self.store, Secret(entry.secret), writers, not entry.games, wake)
                self.sleeping[entry.id] = entry, channel
                self.pool.subscribe(
                    channel, [name for name in entry.relays if is_usable(name, self.network.is_loopback)]
                )
        self.post.attend()
        self.network.later(TICK, self.outbox.send)  # the tables may show by then that some are not needed
        self._start_ticking()

    def wake(self, table_id: str) -> None:
        if entry := stored.load(self.store, table_id):
            with suppress(RefusedError):
                self.open(entry)
        elif table_id in self.sleeping:
            _entry, channel = self.sleeping.pop(table_id)
            self.pool.subscribe(channel, ())

    def open(self, entry: StoredTable) -> OnlineTable:
        if table := self.tables.get(entry.id):
            table.follow_other_tab()  # or an import
        if entry.id not in self.tables:
            damaged = RefusedError(_("A game with friends is damaged, or was saved by a newer version."))
            if not self.network.public_key(entry.key):
                raise damaged
            try:
                table = OnlineTable(
                    self.pool,
                    self.store,
                    entry,
                    self._table_changed,
                    self._looked,
                    self.outbox,
                    self.post.attend,
                )
            except (
                ValueError,
                TypeError,
                LookupError,
            ) as error:  # what its games have stored is read only now
                raise damaged from error
            self.tables[entry.id] = table
            self.sleeping.pop(entry.id, None)
            self._start_ticking()
        return self.tables[entry.id]

    def create(
        self, secret: Secret, header: Header, keys: Sequence[str | None], private_key: str
    ) -> OnlineTable:
        """Open a table as its host. `keys` has for each seat a public key, `OPEN`, or None for a bot.

        If the host's own key is not among them, this device is the table's shared board.
        """
        me = self.network.public_key(private_key)
        table = self.open(StoredTable(secret.text, me, self.relays(), private_key, watches=me not in keys))
        try:
            table.room.propose(header, keys)
        except RefusedError:
            table.close(removes=True)
            raise
        self.store.ask_to_persist()
        return table

    def enter(self, ticket: Ticket, key: str) -> OnlineTable:
        """`key` is used unless the ticket has one, or the table is stored with one."""
        key = ticket.seat_key or key
        if not self.network.public_key(key):
            raise RefusedError(_("This link is not an invitation."))
        new = StoredTable(ticket.secret, ticket.host, list(ticket.relays) or self.relays(), key)
        new.has_seed, new.watches = ticket.version < VERSION, bool(ticket.seat_key)
        new.acted = self.network.clock()
        table = self.open(stored.load(self.store, new.id) or new)
        if ticket.seat_key not in ("", table.entry.key):
            if table.player is not None or table.me == table.host:
                raise RefusedError(_("This browser already has another seat in that game."))
            table.close(removes=True)
            table = self.open(new)
        return table

    def announce(self, with_relays: bool = False) -> None:
        """The player's address for alerts has changed, or their relays have. Friends get a letter."""
        states = ("waiting", "mine", "theirs") if with_relays else ("waiting",)
        for entry, _channel in list(self.sleeping.values()):
            if entry.state in states:
                self.wake(entry.id)
        for table in list(self.tables.values()):
            if table.is_joined and table.state in states:
                table.announce(self.relays() if with_relays else ())

    def part_from(self, friend_ids: Collection[str]) -> None:
        """A friend was removed. A table takes that into account as it opens, so theirs are opened anew."""
        for line in lines.read_all(self.store):
            if set(line.people).intersection(friend_ids):
                if table := self.tables.get(line.id):
                    table.close()
                self.wake(line.id)

    def check(self) -> None:
        for connection in list(self.pool.connections.values()):
            connection.check()

    # Time

    def _looked(self) -> float:
        at = self.store.get_object(LOOKED).get("at")
        return float(at) if at is not None and is_time(at) else 0.0

    def _start_ticking(self) -> None:
        if not self._is_ticking:
            self._is_ticking = True
            self.network.later(TICK, self._tick)

    def _tick(self) -> None:
        """Timers stand still while a device sleeps, so the clock itself is watched."""
        self.network.later(TICK, self._tick)
        now = self.network.clock()
        for entry in [
            *(table.entry for table in self.tables.values()),
            *(each for each, _channel in self.sleeping.values()),
        ]:
            if 0 < entry.wakes <= now:
                self.wake(entry.id)
                if table := self.tables.get(entry.id):
                    table.refresh()
        if self.pool.is_up_to_date and abs(now - self._looked()) >= LOOK_EVERY and lines.read_all(self.store):
            self.store.set_object(LOOKED, {"at": round(now - TICK, 3)})

    # Relays that fail

    def _table_changed(self, table: OnlineTable) -> None:
        if table.is_closed and self.tables.get(table.id) is table:
            del self.tables[table.id]
        if table.channel.trouble and table.id not in self._failing:
            self._failing.add(table.id)
            self.network.later(FAILING if table.entry.relays else 0, lambda: self._rescue(table))
        if self._invitations.follow(table):
            self.post.attend()
        self._changed(table)

    def _rescue(self, table: OnlineTable) -> None:
        """The friend's page does the same, so on one site both come to the same relays."""
        self._failing.discard(table.id)
        schemes = {address.partition(":")[0] for address in table.entry.relays}  # loopback stays there
        unused = [name for name in self.relays() if name not in table.entry.relays]
        new = [name for name in unused if not schemes or name.partition(":")[0] in schemes]
        if new and table.channel.trouble and not table.is_closed:
            table.announce(new)
