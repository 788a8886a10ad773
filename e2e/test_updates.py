"""The service worker: a whole version or none, offered and not forced, and only our own caches."""

import shutil
import threading

import pytest
from playwright.sync_api import expect

from e2e import driver
from e2e.harness import TIMEOUT_MS, reload, run_python, visit, wait_until_offline_ready, wait_until_ready
from keltis_tools.site.build import build_site
from keltis_tools.site.sources import WEB

HTML_PAGE = (200, {"Content-Type": "text/html"}, b"<!doctype html><h1>Oops</h1>")
LOOK_FOR_UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing;
  while (worker?.state === "installing") await new Promise((next) => (worker.onstatechange = next));
}"""


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    """A later release, whose Python code says so."""
    web = shutil.copytree(WEB, tmp_path_factory.mktemp("release") / "web")
    with (web / "app/__init__.py").open("a") as package:
        package.write("\nRELEASE = 2\n")
    return build_site(web=web)


@pytest.fixture
def host(new_host):
    return new_host()


@pytest.fixture
def page(new_profile, host):
    page = visit(new_profile(url=host.url, service_workers="allow"))
    wait_until_offline_ready(page)
    return page


def release(page):
    return run_python(page, "import app; result = getattr(app, 'RELEASE', 1)")


def cache_names(page):
    return set(page.evaluate("caches.keys()"))


def test_update_in_the_middle_of_a_game_is_offered_and_keeps_the_game(page, host, next_site):
    driver.start_game(page, "base")
    driver.play(page, moves=2)
    host.site = next_site
    reload(page)  # The browser now finds the update by itself.
    page.wait_for_selector("[data-action=update]")
    assert release(page) == 1
    before = driver.play(page, moves=1)

    host.stop()
    with page.expect_navigation():
        page.click("[data-action=update]")
    assert release(wait_until_ready(page)) == 2
    assert driver.current_game(page).record() == before.record()
    assert len(driver.play(page, moves=1).history) > len(before.history)
    assert not page.evaluate("keltis.updateReady")


def test_update_with_a_wrong_file_is_dropped_whole(page, host, next_site):
    before = cache_names(page)
    host.site, host.faults["assets/app."] = next_site, HTML_PAGE
    page.evaluate(LOOK_FOR_UPDATE)
    assert not page.evaluate("keltis.updateReady")
    assert cache_names(page) == before
    assert release(reload(page)) == 1
    expect(page.locator("#offline")).to_contain_text("new version could not be downloaded")

    host.faults.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_function("keltis.updateReady && !keltis.updateFailed")


def test_update_fetches_only_what_changed_and_spares_the_neighbours(page, host, next_site):
    [old] = cache_names(page)
    neighbours = {"another-app", "keltis:/another-copy/:1"}
    page.evaluate("(names) => Promise.all(names.map((name) => caches.open(name)))", list(neighbours))
    other_tab = visit(page.context.new_page())
    wait_until_offline_ready(other_tab)
    host.site = next_site
    host.requests.clear()
    page.evaluate(LOOK_FOR_UPDATE)
    page.wait_for_function("keltis.updateReady")
    assert {path.split(".")[0] for path in host.requests} == {"/service-worker", "/index", "/assets/app"}

    with page.expect_navigation():
        page.evaluate("keltis.applyUpdate()")
    assert release(wait_until_ready(page)) == 2
    [new] = cache_names(page) - neighbours
    assert cache_names(page) == {new, *neighbours} and new != old

    # The other tab was not reloaded under its player's hands, and its workers are still of its own version.
    code = """
        from app.browser.worker_client import WorkerClient
        result = await WorkerClient().run(eval, "getattr(__import__('app'), 'RELEASE', 1)", {}, brief=("0",))
    """
    assert run_python(other_tab, code) == 1
    assert other_tab.evaluate("keltis.updateReady")


def test_update_does_not_wait_for_an_old_worker_that_is_kept_busy(page, host, next_site):
    host.site = next_site
    page.evaluate(LOOK_FOR_UPDATE)
    page.wait_for_function("keltis.updateReady")
    # A browser activates no new worker while the old one has a request open, as this one will.
    host.held["licences.txt"] = threading.Event()
    page.evaluate("caches.keys().then(async ([old]) => (await caches.open(old)).delete('licences.txt'))")
    host.faults["favicon"] = (204, {}, b"")
    other_tab = page.context.new_page()
    other_tab.goto("manifest.webmanifest")
    other_tab.evaluate("void fetch('licences.txt')")
    assert host.is_holding.wait(TIMEOUT_MS / 1000)

    with page.expect_navigation():
        page.click("[data-action=update]")
    assert release(wait_until_ready(page)) == 2
    wait_until_offline_ready(page)
    assert page.evaluate("navigator.serviceWorker.getRegistration().then(({ waiting }) => waiting.state)")
    assert not page.evaluate("keltis.updateReady")


def test_host_that_adds_to_the_page_still_gets_offline_play_and_updates(
    new_host, new_profile, site, next_site
):
    def with_a_banner(files):
        return files | {"index.html": files["index.html"].replace(b"</body>", b"<p id=banner></p></body>")}

    host = new_host(with_a_banner(site))
    page = visit(new_profile(url=host.url, service_workers="allow"))
    wait_until_offline_ready(page)
    for stale in (site["index.html"], next_site["index.html"][:-200]):  # from a slow mirror; cut short
        host.site = next_site | {"index.html": stale}
        page.evaluate(LOOK_FOR_UPDATE)
        assert page.evaluate("keltis.updateFailed && !keltis.updateReady")
    host.site = with_a_banner(next_site)
    page.evaluate(LOOK_FOR_UPDATE)
    host.stop()
    with page.expect_navigation():
        page.click("[data-action=update]")
    assert release(wait_until_ready(page)) == 2
    expect(page.locator("#banner")).to_be_attached()


def test_another_project_on_the_same_local_port_is_shown_and_the_saves_stay(page, host):
    page.evaluate("localStorage['keltis:/:settings'] = '{}'")
    host.site = {"index.html": b"<!doctype html><link rel=icon href=data:,><h1>Another project</h1>"}
    page.reload()
    assert page.text_content("h1") == "Another project"
    assert not cache_names(page) and not page.evaluate("navigator.serviceWorker.getRegistration()")
    assert page.evaluate("localStorage['keltis:/:settings']") == "{}"


def test_trying_again_after_a_failure_takes_the_newer_version(page, host, next_site):
    host.site = next_site
    page.evaluate("keltis.fail('A fault in this release')")
    page.wait_for_function("keltis.updateReady")
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    assert release(wait_until_ready(page)) == 2


def test_page_is_not_called_ready_for_offline_while_a_file_is_wrong(new_profile, host):
    host.faults["licences.txt"] = HTML_PAGE
    page = new_profile(url=host.url, service_workers="allow")
    page.add_init_script(
        "window.seen = []; addEventListener('keltis-status', () => seen.push(keltis.offline))"
    )
    visit(page).wait_for_function("seen.includes('failed')")
    expect(page.locator("#offline")).to_contain_text("could not be stored")
    assert "ready" not in page.evaluate("seen")

    host.faults.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    wait_until_offline_ready(page)


def test_cleared_cache_is_filled_again(page, host):
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    wait_until_offline_ready(reload(page))
    host.stop()
    assert release(reload(page)) == 1


@pytest.mark.stock_chromium
def test_app_can_be_installed(page):
    devtools = page.context.new_cdp_session(page)
    assert devtools.send("Page.getAppManifest")["errors"] == []
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
