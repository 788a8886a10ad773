"""The browser's localStorage as a storage backend, limited to the keys of this site's path."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

import js
from pyodide.ffi import JsException

from app.platform.storage import StorageError


def refusal(error: Exception) -> StorageError:
    return StorageError("full" if "quota" in str(error).lower() else "off")


@contextmanager
def _guarded() -> Iterator[None]:
    try:
        yield
    except (JsException, AttributeError) as error:  # some browsers make localStorage null
        raise refusal(error) from error


class LocalStorage:
    def __init__(self) -> None:
        self.prefix = f"keltis:{js.keltis.scope}:"

    def get(self, key: str) -> str | None:
        with _guarded():
            text = js.localStorage.getItem(self.prefix + key)
        return text if isinstance(text, str) else None

    def set(self, key: str, text: str) -> None:
        with _guarded():
            js.localStorage.setItem(self.prefix + key, text)

    def persist(self) -> None:
        if hasattr(getattr(js.navigator, "storage", None), "persist"):
            js.Promise.allSettled(js.Array.of(js.navigator.storage.persist()))

    def remove(self, key: str) -> None:
        with _guarded():
            js.localStorage.removeItem(self.prefix + key)

    def items(self, prefix: str) -> dict[str, str]:
        with _guarded():
            return dict(json.loads(js.keltis.localItems(self.prefix, prefix)))
