"""Text under keys, kept by the browser in two places.

*Local storage* is small, and is read and written at once, so a closed tab loses nothing. It has the settings
and the running games. The *archive* is large, and has to be waited for. What belongs there is written to
local storage first, and `play/library/filing.py` moves it over. What fits in neither stays in memory, and
we say so.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

DELETED = ""  # a local entry with this text hides the archive's, until filing has removed both
FILED = "filed"  # a local key that changes with the archive, so that other tabs notice
LAST_LETTER = "\uffff"


class StorageError(Exception):
    """Its argument is "off" or "full"."""


class Backend(Protocol):
    """Local storage, limited to this site's own keys. Any call may raise `StorageError`."""

    def get(self, key: str) -> str | None: ...
    def set(self, key: str, text: str) -> None: ...
    def remove(self, key: str) -> None: ...
    def items(self, prefix: str) -> dict[str, str]: ...
    def persist(self) -> None: ...


class Row(NamedTuple):
    """An entry of the archive. It is found by its key, and by each of its labels."""

    key: str
    text: str  # DELETED removes the entry
    labels: Sequence[str] = ()


class Archive(Protocol):
    """Any call may raise `StorageError`."""

    async def find(self, prefixes: Sequence[str], limit: int | None = None) -> dict[str, str]:
        """The entries with a key or label that starts so: for each prefix, the first in their order."""

    async def count(self, first: str, last: str) -> int:
        """How many labels lie in this range."""

    async def write(self, rows: Sequence[Row], expected: Mapping[str, str | None]) -> bool:
        """Write all rows, or none: False if an entry no longer has the text that is expected."""


def parse_object(text: str) -> dict[str, Any]:
    """A JSON object; an empty one if the text is damaged."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return {}
    return value if isinstance(value, dict) else {}


def as_text(value: Mapping[str, Any]) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


class Store:
    """`get` and `items` see local storage, and as much of the archive as has been fetched."""

    def __init__(self, backend: Backend, archive: Archive) -> None:
        self._backend, self.archive = backend, archive
        self._unsaved: dict[str, str] = {}  # local storage has refused these
        self._fetched: dict[str, str] = {}
        self._cause = ""
        self._has_asked = False
        self.archive_problem = ""  # why it could not be read or written last time
        self.wants_filing: Callable[[], None] = lambda: None

    @property
    def problem(self) -> str:
        """Why something lives only in this tab, or cannot be read: "off" or "full"; else ""."""
        return self._cause if self._unsaved else self.archive_problem

    def is_unsaved(self, key: str) -> bool:
        return key in self._unsaved

    # Reading

    def get(self, key: str) -> str | None:
        text = self.local(key)
        return self._fetched.get(key) if text is None else text or None

    def get_object(self, key: str) -> dict[str, Any]:
        return parse_object(self.get(key) or "{}")

    def items(self, prefix: str) -> dict[str, str]:
        """All entries whose key starts with the prefix."""
        return self._under_local(_starting_with(self._fetched, prefix), prefix)

    def local(self, key: str) -> str | None:
        if key in self._unsaved:
            return self._unsaved[key]
        try:
            return self._backend.get(key)
        except StorageError:
            return None

    def local_items(self, prefix: str) -> dict[str, str]:
        try:
            stored = self._backend.items(prefix)
        except StorageError:
            stored = {}
        return stored | _starting_with(self._unsaved, prefix)

    async def fetch(self, *prefixes: str, limit: int | None = None) -> list[str]:
        """Have the archive's entries at hand, by the start of their keys or labels. Returns their keys."""
        found = await self._find(prefixes, limit)
        if limit is None:
            self.forget([key for key in self._fetched if key.startswith(prefixes)])
        self._fetched |= found
        return list(found)

    async def read_all(self, *prefixes: str) -> dict[str, str]:
        """Like `items`, with all of the archive. That may be much, so it is not kept at hand."""
        found = await self._find(prefixes, None)
        for prefix in prefixes:
            found |= self.local_items(prefix)
        return {key: text for key, text in found.items() if text != DELETED}

    async def count(self, first: str, last: str) -> int:
        try:
            return await self.archive.count(first, last + LAST_LETTER)
        except StorageError as error:
            self.archive_problem = str(error)
            return 0

    async def _find(self, prefixes: Sequence[str], limit: int | None) -> dict[str, str]:
        try:
            return await self.archive.find(prefixes, limit)
        except StorageError as error:
            self.archive_problem = str(error)
            return {}

    def _under_local(self, archived: dict[str, str], prefix: str) -> dict[str, str]:
        both = archived | self.local_items(prefix)
        return {key: text for key, text in both.items() if text != DELETED}

    # Writing

    def set(self, key: str, text: str) -> None:
        self._unsaved.pop(key, None)
        self._unsaved[key] = text
        self._save_unsaved()

    def set_object(self, key: str, value: Mapping[str, Any]) -> None:
        self.set(key, as_text(value))

    def remove(self, *keys: str) -> None:
        """From local storage."""
        for key in keys:
            self._unsaved.pop(key, None)
            try:
                self._backend.remove(key)
            except StorageError:
                continue
        self._save_unsaved()

    def file(self, key: str, text: str) -> None:
        """Store what belongs in the archive."""
        self.set(key, text)
        self.wants_filing()

    def hold(self, entries: Mapping[str, str]) -> None:
        """Keep in memory what the archive has refused, and local storage has no room for."""
        self._unsaved, self._cause = {**entries, **self._unsaved}, self.archive_problem

    def keep_at_hand(self, entries: Mapping[str, str]) -> None:
        """These are now in the archive."""
        self.forget(entries)
        self._fetched |= {key: text for key, text in entries.items() if text != DELETED}

    def forget(self, keys: Iterable[str]) -> None:
        """What was fetched under these keys is out of date."""
        for key in keys:
            self._fetched.pop(key, None)

    def forget_all(self) -> None:
        self._fetched.clear()

    def ask_to_persist(self) -> None:
        """There is now something to lose. Firefox asks the player, so this is not done sooner."""
        if not self._has_asked:
            self._has_asked = True
            self._backend.persist()

    def _save_unsaved(self) -> None:
        """The latest first. So the room that a deleted game leaves goes to its result."""
        while self._unsaved:
            key = next(reversed(self._unsaved))
            try:
                self._backend.set(key, self._unsaved[key])
            except StorageError as error:
                self._cause = str(error)
                return
            del self._unsaved[key]


def _starting_with(entries: Mapping[str, str], prefix: str) -> dict[str, str]:
    return {key: text for key, text in entries.items() if key.startswith(prefix)}
