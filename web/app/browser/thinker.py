"""Runs slow functions in a PyScript worker, so that the page stays responsive."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import js
from pyodide.ffi import JsException, create_once_callable
from pyscript import PyWorker

from app.browser.worker import pack, unpack

T = TypeVar("T")

PATIENCE_SECONDS = 60
"""A worker that takes longer to start or to answer counts as dead."""


class _WorkerLost(Exception):
    """The worker did not start, has ended or does not answer."""


class _Worker:
    """One worker, from its start to its end."""

    def __init__(self) -> None:
        self._handle: Any = None
        self._ended: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        self.started = asyncio.ensure_future(self._start())

    async def ask(self, job: str) -> str:
        return str(await self._wait(self._handle.sync.think(job)))

    def end(self, _cause: object = None) -> None:
        if not self._ended.done():
            self._ended.set_result(None)
            if self._handle is not None:
                self._handle.terminate()

    async def _start(self) -> bool:
        setup = js.keltis.worker
        options = {"type": "pyodide", "async": True, "config": {"sync_main_only": True}}
        try:
            self._handle = PyWorker(setup.script, version=setup.interpreter, **options)
            self._handle.addEventListener(
                "error", create_once_callable(self.end), js.JSON.parse('{"once":true}')
            )
            await self._wait(self._handle.ready)
            lock = await self._wait(self._handle.sync.watch())
        except (JsException, _WorkerLost):
            self.end()
            return False
        if lock:
            js.navigator.locks.request(lock, create_once_callable(self.end))
        return True

    async def _wait(self, promise: Awaitable[Any]) -> Any:
        answer = asyncio.ensure_future(promise)
        # Counted second by second, so that the time a phone spends asleep is not held against the worker.
        for _ in range(PATIENCE_SECONDS):
            await asyncio.wait([answer, self._ended], timeout=1, return_when=asyncio.FIRST_COMPLETED)
            if answer.done() or self._ended.done():
                break
        if answer.done() and answer.exception() is None:
            return answer.result()
        self.end()
        raise _WorkerLost


class Thinker:
    """Runs one function at a time in a worker. Callers drop the results that they no longer want."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._turn = asyncio.Lock()

    def warm_up(self) -> None:
        """Start the worker now, so that the first call need not wait for it."""
        self._current()

    async def run(
        self, function: Callable[..., T], *args: object, brief: tuple[object, ...] | None = None
    ) -> T:
        """Return `function(*args)`, for a module-level function and values that can be pickled.

        A worker that is lost is replaced once a call. If none works, the function runs in the page,
        with the arguments `brief` if they are given.
        """
        job = pack((function, args))
        async with self._turn:
            answer = await self._ask(job) or await self._ask(job)
        if answer is None:
            await asyncio.sleep(0.02)  # Let the page draw first, and between calls.
            return function(*(args if brief is None else brief))
        result: T
        result, error = unpack(answer)
        if error is not None:
            raise error
        return result

    def _current(self) -> _Worker:
        if self._worker is None:
            self._worker = _Worker()
        return self._worker

    async def _ask(self, job: str) -> str | None:
        worker = self._current()
        # A worker that could not start stays the current one: the next would fail in the same way.
        if not await asyncio.shield(worker.started):
            return None
        try:
            return await worker.ask(job)
        except _WorkerLost:
            self._worker = None
            return None
