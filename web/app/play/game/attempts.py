"""Which shared deals this browser has seen, so that a later attempt is marked. It outlasts the saves."""

import json
import zlib
from typing import Any, NamedTuple

from app.platform.storage import Store

PREFIX = "deal:"


class Seen(NamedTuple):
    attempts: int = 0
    id: str = ""  # the latest attempt's


def seen(store: Store, record: dict[str, Any]) -> Seen:
    match store.get_object(_key(record)):
        case {"attempts": int(attempts), "id": str(game_id)} if attempts > 0:
            return Seen(attempts, game_id)
    return Seen()


def note(store: Store, record: dict[str, Any], attempt: int = 0, game_id: str = "") -> None:
    """The deal has been played or looked into, in this attempt."""
    if max(attempt, 1) > seen(store, record).attempts:
        store.set_object(_key(record), Seen(max(attempt, 1), game_id)._asdict())


def _key(record: dict[str, Any]) -> str:
    deal = [record["game"], str(record["seed"]), record.get("setup") or None]
    return f"{PREFIX}{zlib.crc32(json.dumps(deal, sort_keys=True).encode()):08x}"
