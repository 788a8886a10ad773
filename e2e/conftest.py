"""Fixtures for the browser tests. Any console error, or request to another origin, fails a test."""

import pytest

from e2e.harness import SCREENS, Host, Profile, chromium_options
from keltis_tools.site.build import build_single_file, build_site


@pytest.fixture(scope="session")
def chromium(playwright, pytestconfig):
    """The browser; `--headed` shows it."""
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
def new_profile(chromium, site_url):
    """Open a blank tab in a new browser profile, with storage of its own; `visit(page)` loads the site.

    `allowed_errors` are parts of the console errors that the test provokes. Other options go to
    Playwright's `new_context`, such as `locale`, `color_scheme` or `service_workers="allow"`.
    """
    profiles = []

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
