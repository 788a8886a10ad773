"""The page before Python is up, and when it never will be."""

import pytest
from playwright.sync_api import expect

from e2e import driver
from e2e.harness import axe_violations, run_python, visit, wait_until_ready
from keltis_core import Game, to_link

NOT_LOADED = ("Failed to load resource",)
HTML_PAGE = (200, {"Content-Type": "text/html"}, b"<!doctype html><h1>Oops</h1>")


def open_without_runtime(page, address="./"):
    """Open the page, holding back one download. Returns the function that lets it through."""
    held = []
    page.route("**/stdlib.*", lambda route: held.append(route))
    with page.expect_request("**/stdlib.*"):
        page.goto(address)
    page.wait_for_function("document.getElementById('boot-progress').value > 0.5")

    def release():
        held[0].continue_()
        wait_until_ready(page)

    return release


def expect_failure(page, reason):
    expect(page.locator("html")).to_have_attribute("data-state", "failed")
    expect(page.locator("#boot-text")).to_contain_text(reason)
    expect(page.locator("#boot-text")).to_be_in_viewport()


def test_start_screen_is_filled_in_and_submitted_before_python_is_up(phone):
    release = open_without_runtime(phone)
    assert phone.evaluate("document.getElementById('boot-progress').value") < 1
    assert axe_violations(phone) == []
    phone.check("#game-dice")
    driver.unfold(phone)
    phone.fill("#name0", "<b>Zoë</b>")
    phone.press("#name0", "Enter")
    expect(phone.locator("#start")).to_have_attribute("aria-busy", "true")
    expect(phone.locator("html")).to_have_attribute("data-state", "loading")
    release()
    game = driver.current_game(phone)
    assert (game.name, game.players[0]) == ("dice", "<b>Zoë</b>")


def test_link_does_not_show_the_start_screen_while_loading(phone):
    link = to_link(Game.new("tiles", players=["Ann", "Ben"], seed=1))
    release = open_without_runtime(phone, f"./#{link}")
    expect(phone.locator("#app")).to_be_hidden()
    expect(phone.locator("#boot-text")).to_be_visible()
    release()
    expect(phone.locator("#app")).to_be_visible()
    expect(phone.locator("#boot")).to_be_hidden()


@pytest.mark.parametrize(
    ("locale", "stored", "language", "theme"),
    [
        ("nl-BE", "null", "nl", "auto"),
        ("nl-BE", '{"language": "de", "theme": "dark"}', "de", "dark"),
        ("fr-FR", '{"language": "constructor", "theme": 7}', "en", "auto"),
        ("de-AT", "{damaged", "de", "auto"),
    ],
)
def test_language_and_theme_are_right_without_python(new_profile, locale, stored, language, theme):
    page = new_profile(locale=locale)
    page.add_init_script(f"localStorage['keltis:/:settings'] = {stored!r}; delete window.WebAssembly")
    page.goto("./")
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.locator("html")).to_have_attribute("data-theme", theme)
    expect(page.locator("#app h1")).to_be_visible()


def test_start_after_a_change_of_language_shows_no_words_of_the_old_one(phone):
    visit(phone)
    driver.unfold(phone)
    phone.check("#practice")
    expect(phone.locator("#unfold")).to_contain_text("Practice")
    phone.evaluate("""() => { localStorage["keltis:/:settings"] = '{"language": "nl"}' }""")
    phone.add_init_script("delete window.WebAssembly")
    phone.reload()
    expect_failure(phone, "WebAssembly")
    assert phone.inner_text("#start").strip() == "Spelen"
    assert phone.inner_text("#unfold").strip() == "Spelers en opties"
    assert phone.is_checked("#practice")


@pytest.mark.parametrize("lack", ["delete window.DecompressionStream", "CSS.supports = () => false"])
def test_browser_older_than_the_manual_names_is_told_so(phone, lack):
    phone.add_init_script(lack)
    phone.goto("./")
    expect_failure(phone, "too old")


def test_browser_without_webassembly_is_told_so(phone):
    phone.add_init_script("delete window.WebAssembly")
    phone.goto("./")
    expect_failure(phone, "needs WebAssembly")
    assert axe_violations(phone) == []


@pytest.mark.parametrize(
    ("step", "error", "reason"),
    [
        ("compileStreaming", "WebAssembly.CompileError", "too old"),
        ("instantiate", "RangeError", "could not start"),
    ],
)
def test_browser_that_refuses_the_runtime_is_told_so(new_profile, step, error, reason):
    page = new_profile(allowed_errors=("Refused",))
    page.add_init_script(f"WebAssembly.{step} = async () => {{ throw new {error}('Refused') }}")
    page.goto("./")
    expect_failure(page, reason)
    expect(page.locator("#boot-details")).to_contain_text("Refused")


@pytest.mark.parametrize(
    ("file", "fault"),
    [
        ("python.", (503, {}, b"")),
        ("python.", HTML_PAGE),
        ("app.", (200, {"Content-Length": "99999999"}, b"cut short")),
        ("boot.", (404, {}, b"")),
    ],
    ids=["server error", "error page", "cut short", "no boot script"],
)
def test_failed_download_is_named_and_can_be_retried(new_host, new_profile, file, fault):
    host = new_host()
    host.faults[f"assets/{file}"] = fault
    page = new_profile(url=host.url, allowed_errors=(*NOT_LOADED, "Refused to execute"))
    page.goto("./")
    expect_failure(page, "could not be downloaded")
    host.faults.clear()
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_ready(page)


def test_error_page_kept_by_the_browsers_cache_is_passed_by(new_host, new_profile):
    host = new_host()
    host.faults["assets/app."] = (200, {"Cache-Control": "max-age=31536000, immutable"}, b"<h1>Oops</h1>")
    page = new_profile(url=host.url)
    page.goto("./")
    expect_failure(page, "could not be downloaded")
    host.faults.clear()
    visit(page)


@pytest.mark.parametrize("file", ["boot.", "style."])
def test_script_or_stylesheet_that_was_cut_short_does_not_stay_cached(new_host, new_profile, site, file):
    host = new_host()
    [path] = [path for path in site if path.startswith(f"assets/{file}")]
    host.site[path] = site[path][: len(site[path]) // 2]  # To a browser, this is a cut with no length given.
    page = new_profile(url=host.url, allowed_errors=("Uncaught",))
    page.goto("./")
    expect_failure(page, "could not be downloaded")
    host.site[path] = site[path]
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    wait_until_ready(page)

    host.requests.clear()
    assert visit(page.context.new_page()).evaluate("getComputedStyle(app).getPropertyValue('--whole')")
    assert f"/{path}" not in host.requests  # The cache now has the whole file.


def test_both_themes_have_their_colours_in_a_browser_without_light_dark(new_host, new_profile, site):
    # Under another name, the function is as unknown to this browser as it is to an old one.
    old = {
        path: content.replace(b"light-dark(", b"unknown-fn(")
        for path, content in site.items()
        if ".css" in path
    }
    page = new_profile(url=new_host(site | old).url)
    page.add_init_script("delete window.WebAssembly")
    page.goto("./")
    colours = {}
    for system in ("light", "dark"):
        page.emulate_media(color_scheme=system)
        for theme in ("auto", "light", "dark"):
            page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
            style = page.evaluate("({ ...getComputedStyle(document.getElementById('setup')) })")
            colours.setdefault(system if theme == "auto" else theme, set()).add(style["color"])
    [light], [dark] = colours.values()
    assert light != dark and not {light, dark} & {"rgb(0, 0, 0)", "rgb(255, 255, 255)"}


def test_page_starts_where_storage_is_turned_off(phone):
    phone.add_init_script("""
        for (const name of ["localStorage", "indexedDB", "caches"]) {
          const get = () => { throw new DOMException("Denied", "SecurityError") };
          Object.defineProperty(window, name, { get });
        }""")
    driver.start_game(visit(phone), "tiles")
    assert driver.play(phone, moves=2).history


def test_crash_of_the_runtime_is_shown_and_keeps_the_game(new_profile):
    page = visit(new_profile(allowed_errors=("",)))  # Pyodide logs its end at length.
    driver.start_game(page)
    before = driver.play(page, moves=2)
    run_python(page, "import js, pyodide_js; js.crash = pyodide_js._api.fatal_error")
    page.evaluate("setTimeout(() => crash(new WebAssembly.RuntimeError('memory access out of bounds')))")
    expect_failure(page, "Your game is saved")
    with page.expect_navigation():
        page.get_by_role("button", name="Try again").click()
    assert driver.current_game(wait_until_ready(page)).record() == before.record()


def test_policy_allows_no_other_origin_but_relays(phone):
    policy = phone.goto("./").headers["content-security-policy"]
    directives = {name: sources for name, *sources in map(str.split, policy.split(";"))}
    assert directives["default-src"] == ["'none'"]
    relays = [source for source in directives["connect-src"] if source.startswith("ws")]
    assert relays == ["wss:", "ws://127.0.0.1:*", "ws://localhost:*"]
    directives["connect-src"] = set(directives["connect-src"]) - set(relays)
    sources = {source for sources in directives.values() for source in sources}
    assert {source for source in sources if not source.startswith("'")} == {"blob:", "data:"}
    assert "'unsafe-inline'" not in directives["script-src"]
