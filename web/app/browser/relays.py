"""The real `Network`: nostr-tools and noble, behind web/nostr.js and web/curve.js."""

import asyncio
import json
import time
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from typing import Any

import js
from pyodide.ffi import JsException, create_proxy

from app.browser.dom import crash, plain
from app.platform.network import Event, Listener, Relock
from app.platform.storage import parse_object

LOOPBACK = ("localhost", "127.0.0.1", "[::1]")


def _guarded(act: Callable[..., None], *arguments: Any) -> None:
    try:
        act(*arguments)
    except Exception as error:
        crash(error)


class BrowserSocket:
    def __init__(self, nostr: Any, address: str, listener: Listener) -> None:
        self._listener = listener
        self._proxy = create_proxy(lambda *news: _guarded(self._tell, *news))
        self._socket = nostr.connect(address, self._proxy)

    def _tell(self, what: str, *texts: str) -> None:
        if what == "event":
            self._listener.event(texts[0], parse_object(texts[1]))
        else:
            getattr(self._listener, what)(*texts)

    def subscribe(self, name: str, filters: list[dict[str, Any]]) -> None:
        self._socket.subscribe(name, json.dumps(filters))

    def unsubscribe(self, name: str) -> None:
        self._socket.unsubscribe(name)

    def publish(self, event: Event) -> None:
        self._socket.publish(json.dumps(event))

    def close(self) -> None:
        self._socket.close()
        asyncio.get_event_loop().call_soon(self._proxy.destroy)  # it may be running just now


class BrowserCurve:
    def __init__(self, library: Any, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        self._library, self._spawn = library, spawn

    def is_point(self, x: str) -> bool:
        return bool(self._library.isPoint(x))

    def relock(self, job: Relock) -> str:
        return str(self._library.relock(json.dumps(job)))

    def relock_all(self, jobs: Sequence[Relock], done: Callable[[list[str]], None]) -> None:
        async def work() -> None:
            done(json.loads(await self._library.relockAll(json.dumps(jobs))))

        self._spawn(work())

    def product(self, keys: Sequence[str]) -> str:
        return str(self._library.product(json.dumps(keys)))

    def multiply(self, point: str, product: str) -> str:
        return str(self._library.multiply(point, product))

    def encrypt(self, text: str, private_key: str, public_key: str) -> str:
        return str(self._library.encryptFor(text, private_key, public_key))

    def decrypt(self, text: str, private_key: str, public_key: str) -> str:
        return str(self._library.decryptFrom(text, private_key, public_key))

    def agree(self, private_key: str, public_key: str) -> str:
        return str(self._library.agree(private_key, public_key))

    def sign(self, text: str, private_key: str) -> str:
        return str(self._library.sign(text, private_key))

    def is_signed(self, text: str, signature: str, public_key: str) -> bool:
        return bool(self._library.isSigned(text, signature, public_key))


class BrowserNetwork:
    def __init__(self, spawn: Callable[[Coroutine[Any, Any, None]], None]) -> None:
        location = js.location
        self.relays = [str(address) for address in js.keltis.relays]
        self.ntfy = str(js.keltis.ntfy)
        self.is_loopback = location.protocol == "file:" or location.hostname in LOOPBACK
        self.own_address = "" if location.protocol == "file:" else str(location.origin + location.pathname)
        self._spawn = spawn
        self._nostr: Any = None

    def load(self, done: Callable[[bool], None]) -> None:
        async def fetch() -> None:
            with suppress(JsException):
                self._nostr = self._nostr or await js.keltis.nostr()
            done(bool(self._nostr))

        self._spawn(fetch())

    def curve(self) -> BrowserCurve:
        return BrowserCurve(self._nostr, self._spawn)

    def public_key(self, private_key: str) -> str:
        try:
            return str(self._nostr.publicKey(private_key))
        except JsException:
            return ""

    def seal(self, draft: Event, channel_key: str, private_key: str) -> Event:
        return parse_object(self._nostr.seal(json.dumps(draft), channel_key, private_key))

    def unseal(self, event: Event, channel_key: str) -> str:
        return str(self._nostr.unseal(json.dumps(event), channel_key))

    def connect(self, address: str, listener: Listener) -> BrowserSocket:
        return BrowserSocket(self._nostr, address, listener)

    def request(self, method: str, address: str, text: str, done: Callable[[bool], None]) -> None:
        options = plain({"method": method, "body": text, "keepalive": True, "credentials": "omit"})
        response = js.fetch(address, options)  # at once, as the page may be closing

        async def wait() -> None:
            try:
                is_taken = bool((await response).ok)
            except JsException:
                is_taken = False
            done(is_taken)

        self._spawn(wait())

    def later(self, seconds: float, act: Callable[[], None]) -> None:
        asyncio.get_event_loop().call_later(seconds, _guarded, act)

    def clock(self) -> float:
        return time.time()

    def ask_time(self, done: Callable[[float], None]) -> None:
        async def fetch() -> None:
            try:
                response = await js.fetch(self.own_address, plain({"method": "HEAD", "cache": "no-store"}))
            except JsException:
                return
            now = js.Date.parse(response.headers.get("Date") or "") / 1000
            if now > 0:  # else it is not a number
                done(now)

        if self.own_address:
            self._spawn(fetch())
