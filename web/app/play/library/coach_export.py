"""The coach's entries in an export. Each is checked where it is read, so they travel as they are."""

from collections.abc import Mapping
from typing import Any

from app.platform.storage import Store, parse_object
from keltis_core import checks

PREFIX = "coach:"
MAX_KEY_LENGTH = 100


def exported(store: Store) -> dict[str, Any]:
    return {key.removeprefix(PREFIX): parse_object(text) for key, text in store.items(PREFIX).items()}


def add(store: Store, ids: Mapping[str, str], listed: tuple[str, object]) -> None:
    """What is here stays, except a puzzle that was tried only on the other device.

    `ids` says what the export's games go by here.
    """
    key, stored = checks.json_copy(listed, "coach")
    if key.startswith("loss:"):
        game_id = key.removeprefix("loss:")
        key = f"loss:{ids.get(game_id, game_id)}"
    entry, here = checks.mapping(stored, "coach"), store.get_object(PREFIX + key)
    is_untried = key.startswith("puzzle:") and here.get("due") and not here.get("failures")
    if len(key) <= MAX_KEY_LENGTH and (not here or is_untried):
        store.set_object(PREFIX + key, entry)
