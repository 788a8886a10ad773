"""How fast the bots and the coach think in Chromium, each beside its plain version or beside CPython.

python -m benchmarks.thinking
"""

from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks import thinking_trials
from e2e.harness import Host, chromium_options, run_python, visit
from keltis_tools.site.build import build_site


def main():
    here = thinking_trials.measure()
    host = Host(build_site())
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**chromium_options())
        page = visit(browser.new_page(service_workers="block"), host.url)
        page.set_default_timeout(0)
        there = run_python(page, Path(thinking_trials.__file__).read_text() + "\nresult = measure()")
    host.stop()
    print(f"{'':52}{'CPython':>10}{'Chromium':>10}")
    for name, figure in here.items():
        print(f"{name:52}{figure:10,.0f}{there[name]:10,.0f}")


if __name__ == "__main__":
    main()
