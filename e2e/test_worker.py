"""The thinking worker: results, errors, and every way of losing it."""

import pytest

from e2e import driver
from e2e.harness import run_python, visit

WATCH_WORKERS = """
window.workers = [];
window.Worker = class extends Worker {
  constructor(...args) {
    if (Worker.forbidden) throw new Error("Workers are turned off");
    super(...args);
    workers.push(this);
    this.reach("at once");
  }
  postMessage(message, ...rest) {
    super.postMessage(message, ...rest);
    if (message === keltis.runtime.files) this.reach("while Python starts");
  }
  reach(moment) {
    if (this === workers[0] && Worker.firstEnds === moment) this.terminate();
  }
};
"""
# On a busy machine, a healthy worker may miss the first deadline, and would then be replaced.
PATIENCE = (
    "import app.browser.worker_client as limits; limits._GREETING_SECONDS = limits._START_SECONDS = 10**6"
)
# `eval` is a module-level function like any other. In the worker it gets `args`, in the page `brief`.
SET_UP = """
import asyncio, js
from app.browser.worker_client import WorkerClient
thinker = WorkerClient()
async def where(code="'worker'"):
    return await thinker.run(eval, code, {}, brief=("'page'",))
"""


@pytest.fixture
def page(phone):
    phone.add_init_script(WATCH_WORKERS)
    run_python(visit(phone), PATIENCE)
    return phone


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


@pytest.mark.parametrize("moment", ["at once", "while Python starts"])
def test_worker_killed_while_starting_is_replaced_without_the_long_wait(page, moment):
    page.evaluate("moment => { Worker.firstEnds = moment }", moment)
    if moment == "at once":  # It holds no lock yet, so only the deadline tells of its end.
        run_python(page, "import app.browser.worker_client as limits; limits._GREETING_SECONDS = 1")
    assert run_python(page, SET_UP + "result = await where()") == "worker"
    assert page.evaluate("workers.length") == 2


def test_call_that_ends_every_worker_is_answered_in_the_page(page):
    code = """
ends_its_worker = "__import__('js').eval('postMessage = MessagePort.prototype.postMessage = close; close()')"
result = [await where(ends_its_worker), await where()]
"""
    assert run_python(page, SET_UP + code) == ["page", "worker"]


def test_without_workers_the_brief_call_runs_in_the_page(page):
    page.evaluate("Worker.forbidden = true")
    code = "thinker.warm_up()\nresult = [await where(), await where(), await thinker.run(pow, 2, 3)]"
    assert run_python(page, SET_UP + code) == ["page", "page", 8]


def test_bot_plays_on_when_its_worker_is_closed_or_cannot_start(page):
    driver.start_game(page, "base", seats=("hard", "person"))
    assert page.evaluate("workers.length") == 1

    def bot_answers():
        before = driver.current_game(page)
        return any(played.seat == 0 for played in driver.play(page, moves=4).history[len(before.history) :])

    page.evaluate("workers[0].terminate()")
    assert bot_answers()
    assert page.evaluate("workers.length") == 2
    page.evaluate("() => { workers[1].terminate(); Worker.forbidden = true }")
    assert bot_answers()


def test_worker_whose_python_fails_to_start_is_given_up(new_profile):
    page = visit(new_profile(allowed_errors=("Broken",)))
    page.evaluate("""keltis.runtime.interpreter = URL.createObjectURL(
        new Blob(["throw new Error('Broken')"], { type: "text/javascript" }))""")
    assert run_python(page, SET_UP + "result = await where()") == "page"
