"""This browser's tables: making and joining them, and listening to them."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from app.platform.i18n import _
from app.platform.network import Event, Network
from app.platform.storage import Store
from app.play.game.table_info import TableInfo, with_info
from app.play.online import KIND, ROOM, events, stored
from app.play.online.addresses import MAX_RELAYS, RefusedError, is_usable
from app.play.online.game import OnlineGame
from app.play.online.messages import OPEN
from app.play.online.pool import RelayPool
from app.play.online.preferences import Preferences
from app.play.online.secret import SECRET_BYTES, Secret
from app.play.online.stored import StoredTable
from app.play.online.ticket import Ticket
from keltis_core.link import link_of

MAX_DEAL_LENGTH = 16_000  # characters of its link; 5,000 moves then still fit into an event
MAX_IDLE = 365 * 24 * 3600  # seconds for which a table is listened to while no game runs there
SLEEP_AFTER = 2 * 24 * 3600
MAX_AT_ONCE = 4
FAILING = 20  # seconds without any relay, after which a table gains this browser's


def new_secret() -> Secret:
    return Secret(os.urandom(SECRET_BYTES).hex())


def lobby_header(secret: Secret, record: dict[str, Any], info: TableInfo) -> dict[str, Any]:
    """Its seed is not yet that of the deal."""
    header = with_info(record | {"seed": 0}, replace(info, id=secret.id, kind=KIND, practice=False)).record()
    header["table"][ROOM] = secret.id
    if len(link_of(header)) > MAX_DEAL_LENGTH:
        raise RefusedError(_("This board is too large for a game by invitation."))
    del header["moves"]
    return header


class SleepingTable:
    """A table whose last game is long over. It costs no replay until a message comes in a new slot."""

    def __init__(self, entry: StoredTable, wake: Callable[[], None]) -> None:
        self.secret, self.me, self._slots, self._wake = Secret(entry.secret, entry.v), "", entry.slots, wake
        self.authors, self.pending = {entry.host, *filter(None, entry.keys)}, set[str]()

    def receive(self, found: list[Event], is_stored: bool) -> set[str]:
        sound = filter(None, (events.checked(event, self.secret) for event in found))
        if any(e["kind"] == self.secret.message_kind and e["tags"][0][1] not in self._slots for e in sound):
            self._wake()
        return set()

    def events(self) -> list[Event]:
        return []

    def connection_changed(self, is_new: bool = False) -> None: ...
    def clock_refused(self) -> None: ...


class TableManager:
    def __init__(self, network: Network, store: Store, changed: Callable[[OnlineGame], None]) -> None:
        self.network, self.store, self.pool = network, store, RelayPool(network)
        self.tables: dict[str, OnlineGame] = {}
        self._changed = changed
        self._failing: set[str] = set()
        self._sleeping: set[str] = set()

    def relays(self) -> list[str]:
        """Those that a new table uses."""
        chosen = Preferences.of(self.store).relays
        named = self.network.relays if chosen is None else chosen
        return [address for address in named if is_usable(address, self.network.is_loopback)][:MAX_RELAYS]

    def wanted(self) -> list[StoredTable]:
        """The stored tables at which something may happen, and which are not listened to yet."""
        since = self.network.clock() - MAX_IDLE
        live = [
            entry
            for entry in stored.load_all(self.store)
            if entry.id not in {*self.tables, *self._sleeping}
            and not stored.is_left_behind(self.store, entry)
            if entry.unsent or entry.state in ("mine", "theirs") or entry.updated > since
        ]
        return sorted(live, key=lambda entry: not entry.unsent and entry.state not in ("mine", "theirs"))

    # These need the network's library to be loaded

    def listen(self, entries: list[StoredTable] | None = None) -> None:
        """A few at a time, so that the page stays quick while their games are replayed."""
        entries, opened = self.wanted() if entries is None else entries, 0
        while entries and opened < MAX_AT_ONCE:
            entry = entries.pop(0)
            is_idle = entry.state in ("over", "closed") and not (entry.unsent or entry.news)
            if is_idle and entry.updated < self.network.clock() - SLEEP_AFTER and entry.id not in self.tables:
                self._sleeping.add(entry.id)
                relays = [name for name in entry.relays if is_usable(name, self.network.is_loopback)]
                self.pool.subscribe(
                    SleepingTable(entry, partial(self.network.later, 0, partial(self._wake, entry.id))),
                    relays,
                )
            else:
                self._wake(entry.id)
                opened += 1
        if entries:
            self.network.later(0.05, lambda: self.listen(entries))

    def _wake(self, table_id: str) -> None:
        if entry := stored.load(self.store, table_id):
            with suppress(RefusedError):
                self.open(entry)

    def open(self, entry: StoredTable) -> OnlineGame:
        if table := self.tables.get(entry.id):
            table.follow_other_tab()  # or an import
        if entry.id not in self.tables:
            if not self.network.public_key(entry.key):
                raise RefusedError(_("A game with friends is damaged, or was saved by a newer version."))
            table = OnlineGame(self.pool, self.store, entry, self._table_changed)
            if table.is_closed:
                return table
            self.tables[entry.id] = table
            self._sleeping.discard(entry.id)
        return self.tables[entry.id]

    def create(self, secret: Secret, header: dict[str, Any], seat: int | None) -> OnlineGame:
        """With no seat, this device is the table's shared board."""
        key = os.urandom(32).hex()
        me, bots = self.network.public_key(key), TableInfo.of(header).bots
        table = self.open(StoredTable(secret.text, me, self.relays(), key, watches=seat is None))
        try:
            table.open_table(
                header, (me if n == seat else None if bot else OPEN for n, bot in enumerate(bots))
            )
        except RefusedError:
            table.close(removes=True)
            raise
        self.store.ask_to_persist()
        return table

    def enter(self, ticket: Ticket) -> OnlineGame:
        key = ticket.seat_key or os.urandom(32).hex()
        if not self.network.public_key(key):
            raise RefusedError(_("This link is not an invitation."))
        new = StoredTable(ticket.secret, ticket.host, list(ticket.relays), key, ticket.version)
        new.watches = bool(ticket.seat_key)
        table = self.open(stored.load(self.store, new.id) or new)
        if ticket.seat_key not in ("", table.entry.key):
            if table.player is not None or table.me == table.host:
                raise RefusedError(_("This browser already has another seat in that game."))
            table.close(removes=True)
            table = self.open(replace(new, events=table.entry.events))
        table.take(ticket.events)
        return table

    def announce(self, with_relays: bool = False) -> None:
        """The player's topic for alerts has changed, or their relays have."""
        for table in list(self.tables.values()):
            if table.is_joined and table.state in ("waiting", "mine", "theirs"):
                table.announce(self.relays() if with_relays else ())

    def check(self) -> None:
        for connection in list(self.pool.connections.values()):
            connection.check()

    def _table_changed(self, table: OnlineGame) -> None:
        if table.is_closed and self.tables.get(table.id) is table:
            del self.tables[table.id]
        if table.entry.relays and table.channel.trouble and table.id not in self._failing:
            self._failing.add(table.id)
            self.network.later(FAILING, lambda: self._rescue(table))
        self._changed(table)

    def _rescue(self, table: OnlineGame) -> None:
        """The friend's page does the same, so on one site both come to the same relays."""
        self._failing.discard(table.id)
        schemes = {address.partition(":")[0] for address in table.entry.relays}  # loopback stays there
        new = [
            name
            for name in self.relays()
            if name not in table.entry.relays and name.partition(":")[0] in schemes
        ]
        if new and table.channel.trouble and not table.is_closed:
            table.announce(new)
