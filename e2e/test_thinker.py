"""The thinking worker: results, errors, and every way of losing it."""

import pytest

from e2e.harness import run_python, visit

WATCH_WORKERS = """
window.workers = [];
window.Worker = class extends Worker {
  constructor(...args) { super(...args); workers.push(this); }
};
"""
NO_WORKERS = "window.Worker = class { constructor() { throw new Error('Workers are turned off') } }"
# `eval` is a module-level function like any other. In the worker it gets `args`, in the page `brief`.
SET_UP = """
import asyncio, js
from app.browser.thinker import Thinker
thinker = Thinker()
async def where(code="'worker'"):
    return await thinker.run(eval, code, {}, brief=("'page'",))
"""


@pytest.fixture
def page(phone):
    phone.add_init_script(WATCH_WORKERS)
    return visit(phone)


def test_results_and_exceptions_come_back_from_one_worker(page):
    code = """
answers = await asyncio.gather(where(), thinker.run(pow, 2, 200), thinker.run(sorted, "Zoë"))
from keltis_core import KeltisError, from_link
try:
    await thinker.run(from_link, "no link")
except KeltisError as error:
    result = [answers, error.code, await where()]
"""
    assert run_python(page, SET_UP + code) == [["worker", 2**200, ["Z", "o", "ë"]], "no_link", "worker"]
    assert page.evaluate("workers.length") == 1


def test_worker_closed_between_calls_or_during_one_is_replaced(page):
    code = """
first = await where()
js.workers.at(-1).terminate()
second = await where("setattr(__import__('sys'), 'stuck', True) or 'worker'")
third = asyncio.ensure_future(where("any(iter(int, 1)) if hasattr(__import__('sys'), 'stuck') else 'worker'"))
await asyncio.sleep(0)
js.workers.at(-1).terminate()
result = [first, second, await third]
"""
    assert run_python(page, SET_UP + code) == ["worker"] * 3
    assert page.evaluate("workers.length") == 3


def test_call_that_ends_every_worker_is_answered_in_the_page(page):
    code = """
ends_its_worker = "__import__('js').eval('postMessage = MessagePort.prototype.postMessage = close; close()')"
result = [await where(ends_its_worker), await where()]
"""
    assert run_python(page, SET_UP + code) == ["page", "worker"]


def test_without_workers_the_brief_call_runs_in_the_page(phone):
    phone.add_init_script(NO_WORKERS)
    code = "thinker.warm_up()\nresult = [await where(), await where(), await thinker.run(pow, 2, 3)]"
    assert run_python(visit(phone), SET_UP + code) == ["page", "page", 8]
