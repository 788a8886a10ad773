"""Fixtures for the browser tests. Any console error, or request to another origin, fails a test."""

import shutil

import pytest

from e2e.harness import Host, Profile, chromium_options, clear_storage, go, visit
from keltis_tools.site.build import build_single_file, build_site

# Together these save more than half of a test's time. Layout, hit testing and input are as they always are.
QUICK = [
    # A page lives for seconds, too short for V8's optimiser of WebAssembly to pay off.
    "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up",
    # Nobody looks, so next to nothing is painted.
    "--disable-gpu",
    "--force-gpu-mem-available-mb=1",
    "--blink-settings=imagesEnabled=false",
]


@pytest.fixture(scope="session")
def chromium(request, playwright):
    """The browser, set up to be quick. With `--headed` it is the stock one, and is shown."""
    if request.config.getoption("headed"):
        yield request.getfixturevalue("stock_chromium")
        return
    shell = shutil.which("chromium-headless-shell")
    options = {"executable_path": shell} if shell else chromium_options()
    with playwright.chromium.launch(args=QUICK, **options) as browser:
        yield browser


@pytest.fixture(scope="session")
def stock_chromium(playwright, pytestconfig):
    """The whole browser with its own settings, for tests with the mark of this name."""
    with playwright.chromium.launch(
        headless=not pytestconfig.getoption("headed"), **chromium_options()
    ) as browser:
        yield browser


@pytest.fixture(scope="session")
def site():
    """The built site: its files' content by path."""
    return build_site()


@pytest.fixture(scope="session")
def site_url(site):
    """The address of the site, served under exactly the headers of netlify.toml."""
    host = Host(site)
    yield host.url
    host.stop()


@pytest.fixture(scope="session")
def single_file(tmp_path_factory):
    """The file: address of the single-file build."""
    path = tmp_path_factory.mktemp("single file") / "keltis.html"
    path.write_bytes(build_single_file())
    return path.as_uri()


@pytest.fixture
def new_host(site):
    """Start a `Host` for this test alone, to stop, break or deploy to."""
    hosts = []

    def start(files=site, **options):
        hosts.append(Host(dict(files), **options))
        return hosts[-1]

    yield start
    for host in hosts:
        host.stop()


@pytest.fixture
def new_profile(request, site_url):
    """Open a blank tab in a new browser profile, with storage of its own; `visit(page)` loads the site.

    `allowed_errors` are parts of the console errors that the test provokes. Other options go to
    Playwright's `new_context`, such as `locale`, `color_scheme` or `service_workers="allow"`.
    """
    is_stock, profiles = request.node.get_closest_marker("stock_chromium"), []
    chromium = request.getfixturevalue("stock_chromium" if is_stock else "chromium")

    def open_tab(screen="phone", *, url=site_url, **options):
        profiles.append(Profile(chromium, screen, url, **options))
        return profiles[-1].context.new_page()

    yield open_tab
    for profile in profiles:
        profile.context.close()
    problems = [problem for profile in profiles for problem in profile.problems]
    assert not problems, "\n".join(problems)


@pytest.fixture(scope="session")
def idle_profiles():
    return {}


@pytest.fixture
def running(request, chromium, site_url, idle_profiles):
    """`running(screen)` is a tab at the start screen, with empty storage, in which Python is up already.

    Later tests get the same tab. So a test that changes settings, adds scripts or styles, or goes Back
    takes `phone` or `desktop`.
    """
    taken, failures = {}, request.session.testsfailed

    def take(screen):
        if screen not in idle_profiles:
            idle_profiles[screen] = Profile(chromium, screen, site_url)
            visit(idle_profiles[screen].context.new_page())
        taken[screen] = idle_profiles.pop(screen)
        return taken[screen].context.pages[0]

    yield take
    problems = [problem for profile in taken.values() for problem in profile.problems]
    for screen, profile in taken.items():
        if problems or request.session.testsfailed > failures:
            profile.context.close()
            continue
        [page] = profile.context.pages
        go(page, "/games")
        page.wait_for_selector("#go-stats")
        clear_storage(page)
        go(page, "")
        page.wait_for_selector("#start")
        idle_profiles[screen] = profile
    assert not problems, "\n".join(problems)


@pytest.fixture
def phone(new_profile):
    """A blank tab on a 360×740 touch screen."""
    return new_profile("phone")


@pytest.fixture
def desktop(new_profile):
    """A blank tab on a 1280×800 screen."""
    return new_profile("desktop")
