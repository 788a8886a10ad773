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
from app.play.online import KIND, ROOM, events, lines, stored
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
    """A table with nothing to send. It costs no replay and no signature's check until something new comes."""

    def __init__(self, entry: StoredTable, wake: Callable[[], None]) -> None:
        self.entry, self.secret, self.me, self._wake = entry, Secret(entry.secret, entry.v), "", wake
        self.authors, self.pending = {entry.host, *filter(None, entry.keys)}, set[str]()
        self._events = {str(event.get("id")): event for event in entry.events}

    def receive(self, found: list[Event], is_stored: bool) -> set[str]:
        held = {str(event.get("id")) for event in found} & self._events.keys()
        others = (event for event in found if str(event.get("id")) not in held)
        for event in filter(None, (events.checked(event, self.secret) for event in others)):
            if (
                event["kind"] == self.secret.message_kind
                and event["id"][: events.SHORT_ID] not in self.entry.known
            ):
                self._wake()
                break
        return held

    def events(self) -> list[Event]:
        return list(self._events.values())

    def connection_changed(self, is_new: bool = False) -> None: ...
    def clock_refused(self) -> None: ...


class TableManager:
    def __init__(self, network: Network, store: Store, changed: Callable[[OnlineGame], None]) -> None:
        self.network, self.store, self.pool = network, store, RelayPool(network)
        self.tables: dict[str, OnlineGame] = {}
        self._changed = changed
        self._failing: set[str] = set()
        self.sleeping: dict[str, SleepingTable] = {}

    def relays(self) -> list[str]:
        """Those that a new table uses."""
        chosen = Preferences.of(self.store).relays
        named = self.network.relays if chosen is None else chosen
        return [address for address in named if is_usable(address, self.network.is_loopback)][:MAX_RELAYS]

    def wanted(self) -> list[StoredTable]:
        """The stored tables at which something may happen, and which are not listened to yet."""
        since = self.network.clock() - MAX_IDLE
        listened_to = {*self.tables, *self.sleeping}
        live = [
            line
            for line in lines.read_all(self.store)
            if line.id not in listened_to and line.state != "resting"
            if line.is_pending or line.state in ("mine", "theirs") or line.updated > since
        ]
        return list(filter(None, (stored.load(self.store, line.id) for line in live)))

    # These need the network's library to be loaded

    def listen(self) -> None:
        for entry in self.wanted():
            if entry.unsent or entry.alerts:
                self.wake(entry.id)
            else:
                table = SleepingTable(entry, partial(self.network.later, 0, partial(self.wake, entry.id)))
                self.sleeping[entry.id] = table
                self.pool.subscribe(
                    table, [name for name in entry.relays if is_usable(name, self.network.is_loopback)]
                )

    def wake(self, table_id: str) -> None:
        if entry := stored.load(self.store, table_id):
            with suppress(RefusedError):
                self.open(entry)
        elif deleted := self.sleeping.pop(table_id, None):
            self.pool.subscribe(deleted, ())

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
            self.sleeping.pop(entry.id, None)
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
        for table_id, asleep in list(self.sleeping.items()):
            if asleep.entry.state in ("waiting", "mine", "theirs"):
                self.wake(table_id)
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
