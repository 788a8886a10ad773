"""IndexedDB as the store's archive. web/archive.js talks to it, and JSON goes to and fro."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

import js
from pyodide.ffi import JsException

from app.browser.local_storage import refusal
from app.platform.storage import Row


class IndexedArchive:
    async def find(self, prefixes: Sequence[str], limit: int | None = None) -> dict[str, str]:
        return dict(await _call("find", prefixes, limit))

    async def count(self, first: str, last: str) -> int:
        return int(await _call("count", first, last))

    async def write(self, rows: Sequence[Row], expected: Mapping[str, str | None]) -> bool:
        return bool(await _call("write", rows, expected))


async def _call(name: str, *arguments: object) -> Any:
    try:
        return json.loads(await js.keltis.archive(name, json.dumps(arguments)))
    except JsException as error:
        raise refusal(error) from error
