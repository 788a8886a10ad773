"""Runs slow functions in a PyScript worker, so that the page stays responsive."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy
from pyscript import PyWorker

from app.browser.worker import pack, unpack

T = TypeVar("T")

# A worker that takes longer than this counts as dead. Usually a lock tells of its end at once.
_GREETING_SECONDS = 3  # until it holds that lock; only the first try is this impatient
_START_SECONDS = 30
_ANSWER_SECONDS = 60


class _WorkerLost(Exception):
    """The worker did not start, has ended or does not answer."""


class _Worker:
    """One worker, from its start to its end."""

    def __init__(self, greeting_seconds: int) -> None:
        self._handle: Any = None
        self._ended: asyncio.Future[None] = asyncio.get_event_loop().create_future()
        self.started = asyncio.ensure_future(self._start(greeting_seconds))

    async def ask(self, job: str) -> str:
        return str(await self._wait(self._handle.sync.think(job), _ANSWER_SECONDS))

    def end(self, _cause: object = None) -> None:
        if not self._ended.done():
            self._ended.set_result(None)
            if self._handle is not None:
                self._handle.terminate()

    async def _start(self, greeting_seconds: int) -> bool:
        runtime = js.keltis.runtime
        options = {"type": "pyodide", "async": True, "config": {"sync_main_only": True}}
        try:
            self._handle = PyWorker(runtime.workerScript, version=runtime.interpreter, **options)
            self._handle.addEventListener(
                "error", create_once_callable(self.end), js.JSON.parse('{"once":true}')
            )
            # Pyodide cannot make an exception of every error from a worker, and would then wait for ever.
            ready = js.Promise.allSettled(js.Array.of(self._handle.ready))
            ready.then(lambda starts: self.end() if starts[0].status == "rejected" else None)
            if lock := await self._greeting(greeting_seconds):
                js.navigator.locks.request(lock, create_once_callable(self.end))
            self._handle.postMessage(runtime.files)
            await self._wait(ready, _START_SECONDS)
        except (JsException, _WorkerLost):
            self.end()
        return not self._ended.done()

    async def _greeting(self, seconds: int) -> str:
        """Wait for the first word of interpreter.js: the name of the lock that it holds, or ""."""
        lock: asyncio.Future[str] = asyncio.get_event_loop().create_future()

        def hear(event: Any) -> None:
            if hasattr(event.data, "keltisLock"):
                lock.set_result(event.data.keltisLock)

        listener = create_proxy(hear)
        self._handle.addEventListener("message", listener)
        try:
            return str(await self._wait(lock, seconds))
        finally:
            self._handle.removeEventListener("message", listener)
            listener.destroy()

    async def _wait(self, promise: Awaitable[Any], seconds: int) -> Any:
        answer = asyncio.ensure_future(promise)
        # Counted second by second, so that the time a phone spends asleep is not held against the worker.
        for _ in range(seconds):
            await asyncio.wait([answer, self._ended], timeout=1, return_when=asyncio.FIRST_COMPLETED)
            if answer.done() or self._ended.done():
                break
        if answer.done() and answer.exception() is None:
            return answer.result()
        self.end()
        raise _WorkerLost


class WorkerClient:
    """Runs one function at a time in a worker. Callers drop the results that they no longer want."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._start_has_failed = False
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
            self._worker = _Worker(_START_SECONDS if self._start_has_failed else _GREETING_SECONDS)
        return self._worker

    async def _ask(self, job: str) -> str | None:
        worker = self._current()
        if not await asyncio.shield(worker.started):
            # After two failures in a row we keep the failed worker, so that later calls do not wait again.
            if not self._start_has_failed:
                self._worker, self._start_has_failed = None, True
            return None
        self._start_has_failed = False
        try:
            return await worker.ask(job)
        except _WorkerLost:
            self._worker = None
            return None
