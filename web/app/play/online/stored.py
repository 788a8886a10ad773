"""A table as this browser stores it: one entry, checked here. It needs no library, so lists can read it."""

import os
from dataclasses import dataclass, field, fields, replace
from typing import Any, Self

from app.platform.i18n import _
from app.platform.storage import Store
from app.play.game import saves
from app.play.online import PREFERENCES
from app.play.online.addresses import MAX_RELAYS, RefusedError
from app.play.online.events import is_hex
from app.play.online.messages import MAX_GAMES, OPEN
from app.play.online.secret import SECRET_BYTES, Secret

PREFIX = "table:"
VERSION = 1


def new_device() -> str:
    return os.urandom(4).hex()


@dataclass
class StoredTable:
    secret: str
    host: str
    relays: list[str]
    key: str  # private: it holds this device's seat
    device: str = field(default_factory=new_device)
    stamps: list[int] = field(default_factory=list)
    events: list[dict[str, Any]] = field(default_factory=list)
    unsent: list[str] = field(default_factory=list)
    # What is agreed, so that it stands whatever happens to the events
    game: str = ""  # a link
    number: int = 0
    keys: list[str | None] = field(default_factory=list)
    notes: dict[str, list[int]] = field(default_factory=dict)  # places
    sent: int = 0
    # For lists, and for choosing the tables to listen to
    state: str = "waiting"  # or mine, theirs, over, watching
    seat: int | None = None
    watches: bool = False  # the player has chosen to, or is the shared board
    saved: str = ""  # the id of the last game that was saved
    updated: float = 0.0

    @property
    def id(self) -> str:
        return Secret(self.secret).id

    @classmethod
    def of(cls, data: object) -> Self | None:
        """None if the entry is damaged, or of a later version."""
        if not isinstance(data, dict) or data.get("v") != VERSION:
            return None
        try:
            kept = cls(**{entry.name: data[entry.name] for entry in fields(cls) if entry.name in data})
        except TypeError:
            return None
        is_sound = (
            (is_hex(kept.secret, 2 * SECRET_BYTES) and is_hex(kept.device, 8))
            and (is_hex(kept.host, 64) and is_hex(kept.key, 64))
            and (_is_list(kept.relays, str) and len(kept.relays) <= MAX_RELAYS and _is_list(kept.unsent, str))
            and (_is_list(kept.stamps, int) and _is_notes(kept.notes) and _is_list(kept.events, dict))
            and (
                _is_list([kept.game, kept.state, kept.saved], str) and _is_list([kept.number, kept.sent], int)
            )
            and (
                isinstance(kept.keys, list)
                and all(key in (None, OPEN) or is_hex(key, 64) for key in kept.keys)
            )
            and (type(kept.updated) in (int, float) and 0 <= kept.number < MAX_GAMES)
        )
        return kept if is_sound else None

    def to_json(self) -> dict[str, Any]:
        return {"v": VERSION} | vars(self)

    def exported(self) -> dict[str, Any]:
        """Without what must differ between two devices."""
        return {name: value for name, value in self.to_json().items() if name not in ("device", "stamps")}


def _is_notes(value: object) -> bool:
    return isinstance(value, dict) and all(_is_list(places, int) for places in value.values())


def _is_list(value: object, kind: type) -> bool:
    return isinstance(value, list) and all(type(item) is kind for item in value)


def keep(store: Store, kept: StoredTable) -> None:
    store.set_object(PREFIX + kept.id, kept.to_json())
    if store.get(PREFERENCES) is None:
        store.set_object(PREFERENCES, {})


def take_in(store: Store, exported: object) -> None:
    """A table from an export, unless this browser holds a seat there already."""
    if not (kept := StoredTable.of(exported)):
        raise RefusedError(_("A table’s entry is damaged, or was saved by a newer version."))
    here = load(store, kept.id)
    if not here or (here.key != kept.key and here.seat is None and kept.seat is not None):
        keep(store, replace(kept, device=new_device(), stamps=[]))


def is_abandoned(store: Store, kept: StoredTable) -> bool:
    """The player has deleted its game."""
    return bool(kept.saved) and not saves.is_taken(store, kept.saved)


def load(store: Store, table_id: str) -> StoredTable | None:
    return StoredTable.of(store.get_object(PREFIX + table_id))


def load_all(store: Store) -> list[StoredTable]:
    """The latest first."""
    found = (load(store, key.removeprefix(PREFIX)) for key in store.items(PREFIX))
    return sorted(filter(None, found), key=lambda kept: -kept.updated)
