"""Playing with no server, and from hosts that do nothing for us."""

from playwright.sync_api import expect

from benchmarks.startup import megabytes_gzipped, stock_site
from e2e import driver
from e2e.harness import go, reload, visit, wait_until_offline_ready
from tests.page.studies import own_game


def test_all_four_games_are_played_with_the_server_stopped(new_host, new_profile):
    host = new_host(folder="/games/keltis/", headers=False)
    page = visit(new_profile(url=host.url, service_workers="allow"))
    expect(page.locator("#offline")).to_have_text("Ready to play offline")
    wait_until_offline_ready(page)
    assert all(path.startswith(host.folder) for path in host.requests)
    host.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    visit(page, "index.html?from=home-screen")
    for name in ("base", "new-ways", "tiles", "dice"):
        go(page, "")
        driver.start_game(page, name)
        assert driver.play(page, moves=1).history
    game = driver.finish(page)
    assert driver.final_scores(visit(page.context.new_page(), page.url)) == game.scores()
    driver.show(page, own_game("dice", moves=10))
    page.click("#analyse")
    expect(page.locator("html")).to_have_attribute("data-analysed", "yes")
    page.goto(page.url.partition("#")[0] + "#/puzzles/dice")
    expect(page.locator("#puzzle-50")).to_be_attached()
    assert all(key.startswith("keltis:/games/keltis/:") for key in page.evaluate("Object.keys(localStorage)"))


def test_single_file_plays_a_game_from_disk_and_keeps_it(new_profile, single_file):
    page = new_profile(url=single_file)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    driver.start_game(visit(page, single_file), "tiles")
    before = driver.play(page, moves=2)
    assert driver.current_game(reload(page)).record() == before.record()
    driver.finish(page)
    assert {url.partition("#")[0] for url in requests if url.startswith("file:")} == {single_file}

    page.goto("about:blank")
    visit(page, single_file).click("#menu")
    with page.expect_popup() as licences:
        page.get_by_role("link", name="Legal notices").click()
    expect(licences.value.locator("body")).to_contain_text("Mozilla Public License")


def test_host_that_knows_no_webassembly_type_will_do(new_host, new_profile, site):
    host = new_host(headers=False)
    [runtime] = [path for path in site if path.endswith(".wasm")]
    host.faults[runtime] = (200, {"Content-Type": "application/octet-stream"}, site[runtime])
    assert driver.start_game(visit(new_profile(url=host.url)), "dice").name == "dice"


def test_a_first_visit_with_its_offline_copy_is_smaller_than_an_empty_page_on_stock_pyscript(
    new_host, new_profile
):
    ours, stock = new_host(), new_host(stock_site(), headers=False)
    wait_until_offline_ready(visit(new_profile(url=ours.url, service_workers="allow")))
    visit(new_profile(url=stock.url))
    assert 5 < megabytes_gzipped(ours) < megabytes_gzipped(stock)
