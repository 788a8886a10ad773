"""This browser's tables: making and joining them, listening to them, and saving their games."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.platform.i18n import _
from app.platform.network import Network
from app.platform.storage import Store
from app.play.game import saves
from app.play.game.active import ActiveGame
from app.play.game.reconcile import reconcile
from app.play.game.saves import Save
from app.play.game.table_info import TableInfo, with_info
from app.play.online import KIND, ROOM
from app.play.online import stored as storage
from app.play.online.addresses import MAX_RELAYS, RefusedError, is_usable
from app.play.online.messages import OPEN
from app.play.online.preferences import Preferences
from app.play.online.room import AgreedGame
from app.play.online.secret import SECRET_BYTES, Secret
from app.play.online.stored import StoredTable
from app.play.online.table import OnlineTable
from app.play.online.ticket import Ticket
from keltis_core import Game, KeltisError
from keltis_core.link import link_of, record_of

MAX_LISTENED = 12
MAX_DEAL_LENGTH = 16_000  # characters of its link; 5,000 moves then still fit into an event
DAY = 24 * 3600


def new_secret() -> Secret:
    return Secret(os.urandom(SECRET_BYTES).hex())


def first_header(secret: Secret, record: dict[str, Any], info: TableInfo) -> dict[str, Any]:
    header = with_info(record, replace(info, id=secret.id, kind=KIND, practice=False)).record()
    header["table"][ROOM] = secret.id
    if len(link_of(header)) > MAX_DEAL_LENGTH:
        raise RefusedError(_("This board is too large to be sent through a relay."))
    del header["moves"]
    return header


class TableManager:
    def __init__(self, network: Network, store: Store, changed: Callable[[OnlineTable], None]) -> None:
        self.network, self.store = network, store
        self.tables: dict[str, OnlineTable] = {}
        self.shown = ""  # the id of the game that a screen keeps up to date by itself
        self._changed = changed
        self._saved: dict[str, AgreedGame] = {}

    def relays(self) -> list[str]:
        """Those that a new table uses."""
        chosen = Preferences.of(self.store).relays
        named = self.network.relays if chosen is None else chosen
        return [address for address in named if is_usable(address, self.network.is_loopback)][:MAX_RELAYS]

    def wanted(self) -> list[StoredTable]:
        """The stored tables at which something may happen, and which are not listened to yet."""
        now = self.network.clock()
        live = [
            kept
            for kept in storage.load_all(self.store)
            if not storage.is_abandoned(self.store, kept)
            and (
                kept.unsent or now - kept.updated < (DAY if kept.state in ("over", "watching") else 90 * DAY)
            )
        ]
        return [kept for kept in live[:MAX_LISTENED] if kept.id not in self.tables]

    # These need the network's library to be loaded

    def listen(self) -> None:
        for kept in self.wanted():
            with suppress(RefusedError):
                self._start(kept)

    def open(self, kept: StoredTable) -> OnlineTable:
        """Because the player asks for it, which also brings back a deleted game."""
        self.follow_other_tab(kept.id)  # or an import
        table = self.tables.get(kept.id) or self._start(kept)
        if storage.is_abandoned(self.store, table.kept):
            table.kept = replace(table.kept, saved="")
            self._saved.pop(table.id, None)
            self._table_changed(table)
        return table

    def create(self, secret: Secret, header: dict[str, Any], seat: int | None) -> OnlineTable:
        """With no seat, this device is the table's shared board."""
        key = os.urandom(32).hex()
        me = self.network.public_key(key)
        table = self._start(StoredTable(secret.text, me, self.relays(), key, watches=seat is None))
        bots = TableInfo.of(header).bots
        keys = [me if place == seat else None if level else OPEN for place, level in enumerate(bots)]
        table.change(lambda room: room.open_table(header, keys))
        self.store.ask_to_persist()
        return table

    def enter(self, ticket: Ticket) -> OnlineTable:
        table_id = Secret(ticket.secret).id
        known = self.tables[table_id].kept if table_id in self.tables else storage.load(self.store, table_id)
        table = self.open(known or self._kept_for(ticket))
        if known and ticket.seat_key not in ("", known.key):
            if table.room.place is not None or table.room.me == table.room.host:
                raise RefusedError(_("This browser already has another seat at that table."))
            kept = replace(self._kept_for(ticket), events=known.events)
            self.forget(table)
            table = self._start(kept)
        table.transport.take(ticket.events)
        return table

    def forget(self, table: OnlineTable) -> None:
        table.transport.close()
        del self.tables[table.id]
        self._saved.pop(table.id, None)
        self.store.remove(storage.PREFIX + table.id)

    def follow_other_tab(self, table_id: str) -> None:
        table, kept = self.tables.get(table_id), storage.load(self.store, table_id)
        if table and kept and kept.key != table.kept.key:  # both had opened the invitation
            table.transport.close()
            with suppress(RefusedError):
                self._start(kept)
        elif table:
            table.follow_other_tab()

    def check(self) -> None:
        for table in self.tables.values():
            for relay in table.transport.relays:
                relay.check()

    def _kept_for(self, ticket: Ticket) -> StoredTable:
        key = ticket.seat_key or os.urandom(32).hex()
        if not self.network.public_key(key):
            raise RefusedError(_("This link is not an invitation to a table."))
        return StoredTable(
            ticket.secret, ticket.host, list(ticket.relays), key, watches=bool(ticket.seat_key)
        )

    def _start(self, kept: StoredTable) -> OnlineTable:
        if not self.network.public_key(kept.key):
            raise RefusedError(_("A table’s entry is damaged, or was saved by a newer version."))
        table = self.tables[kept.id] = OnlineTable(self.network, self.store, kept, self._table_changed)
        self._table_changed(table)
        table.connect()
        return table

    def _table_changed(self, table: OnlineTable) -> None:
        if self.tables.get(table.id) is not table:
            return
        room = table.room
        if table.is_joined and room.places.is_full and not storage.is_abandoned(self.store, table.kept):
            while room.finished:
                self._save(table, room.finished.pop(0))
            if (standing := room.standing()) and standing != self._saved.get(table.id):
                self._saved[table.id] = standing
                self._save(table, standing)
        self._changed(table)

    def _save(self, table: OnlineTable, standing: AgreedGame) -> None:
        """A saved game that is further on holds a turn in the making, or one that was never sent."""
        game_id, record = table.room.secret.game_id(standing.number), standing.record
        is_shown = game_id == self.shown and standing.number == table.room.number
        save, is_current = saves.load(self.store, game_id), False
        if save and not is_shown:
            with suppress(KeltisError):
                comparison = reconcile(record_of(save.link), record)
                is_current = comparison.relation in ("same", "older") and save.seat == standing.seat
                record = record if comparison.relation == "forked" else comparison.record
                if comparison.record != standing.record and comparison.relation != "forked":
                    table.send(ActiveGame(self.store, Game.from_record(record), standing.seat))
        if not (save and (is_shown or is_current)):
            saves.keep(self.store, Save.of(Game.from_record(record), TableInfo.of(record), standing.seat))
        if table.kept.saved != game_id:
            table.kept = replace(table.kept, saved=game_id)
            table.save()
