"""The three browser engines. `./test --browsers` installs and runs them; a missing one is skipped."""

from contextlib import ExitStack

import pytest

from e2e import driver, webdriver
from e2e.harness import run_python, visit, wait_until_offline_ready
from keltis_core import Game, to_link

IN_A_WORKER = """
from app.browser.worker_client import WorkerClient
result = await WorkerClient().run(str, "worker", brief=("page",))
"""
NOTE_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  console.error = (...words) => errors.push(words.join(" "));
}"""


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def open_engine(request, new_profile):
    with ExitStack() as stack:

        def open_page(url):
            if request.param == "chromium":
                return new_profile("desktop", url=url, service_workers="allow")
            return stack.enter_context(getattr(webdriver, request.param)())

        yield open_page


@pytest.mark.stock_chromium
def test_engine_loads_starts_offline_finishes_a_game_and_opens_a_link(open_engine, new_host):
    host = new_host()
    page = visit(open_engine(host.url), host.url)
    wait_until_offline_ready(page)
    page.evaluate("""() => { localStorage["keltis:/:settings"] = '{"speed": "instant"}' }""")
    host.stop()

    page.goto("about:blank")
    visit(page, host.url).evaluate(NOTE_ERRORS)
    page.click("#start")
    driver.play(page, moves=1)
    driver.finish(page)
    assert run_python(page, IN_A_WORKER) == "worker"
    assert page.evaluate("errors") == []

    sent = Game.new("new-ways", players=["Zoë", "Ben"], seed=3)
    sent.play(sent.legal_moves()[0])
    page.goto("about:blank")
    visit(page, f"{host.url}#{to_link(sent)}")
    assert driver.moves_shown(page) == 1
    assert "Zoë" in page.text_content("#app")


def test_engine_plays_the_single_file_from_disk(open_engine, single_file):
    page = visit(open_engine(single_file), single_file)
    page.click("#start")
    assert len(driver.play(page, moves=2).history) >= 2
    assert run_python(page, IN_A_WORKER) == "worker"
