"""Fixtures for the browser tests. Any console error, or request to another origin, fails a test."""

import shutil

import pytest

from e2e.harness import SCREENS, Host, Profile, chromium_options
from keltis_tools.site.build import build_single_file, build_site


@pytest.fixture(scope="session")
def chromium(playwright, pytestconfig):
    """The browser; `--headed` shows it.

    Most of a test's time is Python's start. That takes less than half as long in the headless shell, and
    without V8 optimising WebAssembly that is thrown away seconds later.
    """
    headless, shell = not pytestconfig.getoption("headed"), shutil.which("chromium-headless-shell")
    options = {"executable_path": shell} if headless and shell else chromium_options()
    flags = ["--disable-gpu", "--js-flags=--no-wasm-dynamic-tiering --no-wasm-tier-up"]
    with playwright.chromium.launch(headless=headless, args=flags, **options) as browser:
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

    def open_tab(screen="phone", *, url=site_url, allowed_errors=(), **options):
        defaults = {"base_url": url, "locale": "en-GB", "reduced_motion": "reduce"}
        context = chromium.new_context(**defaults | SCREENS[screen] | options | {"service_workers": "allow"})
        if options.get("service_workers") != "allow":
            context.add_init_script("delete Navigator.prototype.serviceWorker")
        profiles.append(Profile(context, url, allowed_errors))
        return context.new_page()

    yield open_tab
    for profile in profiles:
        profile.context.close()
    problems = [problem for profile in profiles for problem in profile.problems]
    assert not problems, "\n".join(problems)


@pytest.fixture
def phone(new_profile):
    """A blank tab on a 360×740 touch screen."""
    return new_profile("phone")


@pytest.fixture
def desktop(new_profile):
    """A blank tab on a 1280×800 screen."""
    return new_profile("desktop")
