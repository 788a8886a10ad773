"""Text under keys, stored in the browser. What cannot be stored there stays in memory, and we say so."""

import json
from typing import Any, Protocol

SPARE = "coach:analysis:"  # what can be worked out again, and so makes room; each has its time in `at`


class StorageError(Exception):
    """Its argument is "off" or "full"."""


class Backend(Protocol):
    """The browser's storage, limited to this site's own keys. Any call may raise `StorageError`."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def items(self, prefix: str) -> dict[str, str]: ...
    def persist(self) -> None: ...


def parse_object(text: str) -> dict[str, Any]:
    """A JSON object; an empty one if the text is damaged."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


class Store:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._unsaved: dict[str, str] = {}
        self._cause = ""
        self._has_asked = False

    @property
    def problem(self) -> str:
        """Why something lives only in this tab: "off" or "full"; else ""."""
        return self._cause if self._unsaved else ""

    def is_unsaved(self, key: str) -> bool:
        return key in self._unsaved

    def get(self, key: str) -> str | None:
        try:
            return self._unsaved.get(key) or self._backend.get(key)
        except StorageError:
            return None

    def items(self, prefix: str) -> dict[str, str]:
        """All entries whose key starts with the prefix, read at once."""
        try:
            stored = self._backend.items(prefix)
        except StorageError:
            stored = {}
        return stored | {key: text for key, text in self._unsaved.items() if key.startswith(prefix)}

    def set(self, key: str, text: str) -> None:
        self._unsaved[key] = text
        self._flush(key)

    def remove(self, key: str) -> None:
        if self._drop(key):
            self._flush(*self._unsaved)

    def ask_to_persist(self) -> None:
        """There is now something to lose. Firefox asks the player, so this is not done sooner."""
        if not self._has_asked:
            self._has_asked = True
            self._backend.persist()

    def get_object(self, key: str) -> dict[str, Any]:
        return parse_object(self.get(key) or "{}")

    def set_object(self, key: str, value: dict[str, Any]) -> None:
        self.set(key, json.dumps(value, ensure_ascii=False, separators=(",", ":")))

    def spare_keys(self) -> list[str]:
        """The oldest first."""

        def time_of(key: str) -> int:
            at = parse_object(entries[key]).get("at")
            return at if type(at) is int else 0

        entries = self.items(SPARE)
        return sorted(entries, key=time_of)

    def _flush(self, *keys: str) -> None:
        spare: list[str] | None = None
        for key in keys:
            while key in self._unsaved:
                try:
                    self._backend.set(key, self._unsaved[key])
                    del self._unsaved[key]
                except StorageError as error:
                    self._cause = str(error)
                    spare = self.spare_keys() if spare is None and self._cause == "full" else spare
                    if not spare:
                        return
                    self._drop(spare.pop(0))

    def _drop(self, key: str) -> bool:
        self._unsaved.pop(key, None)
        try:
            self._backend.remove(key)
        except StorageError:
            return False
        return True
