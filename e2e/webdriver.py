"""Firefox and WebKit as distributions ship them. Playwright cannot drive those, so Selenium does."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import pytest
from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from e2e.harness import TIMEOUT_MS


def program(*names):
    """The first of these that is installed. Without one the test is skipped."""
    return next(filter(None, map(shutil.which, names)), None) or pytest.skip(f"{names[0]} is not installed")


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as browser:
        yield SeleniumPage(browser)


@contextmanager
def webkit():
    path = program("WebKitWebDriver")
    with _virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            path, env=os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield SeleniumPage(browser)


@contextmanager
def _virtual_screen():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x900x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


class SeleniumPage:
    """As much of Playwright's `Page` as the harness and the driver use."""

    def __init__(self, browser):
        self.browser = browser
        browser.set_window_size(1280, 900)
        passing = (
            ElementClickInterceptedException,
            ElementNotInteractableException,
            StaleElementReferenceException,
        )
        self._until = WebDriverWait(browser, TIMEOUT_MS / 1000, 0.03, passing).until

    def goto(self, url):
        self.browser.get(url)

    def evaluate(self, expression, arg=None):
        script = f"const it = ({expression}); return typeof it === 'function' ? it(arguments[0]) : it"
        return self.browser.execute_script(script, arg)

    def wait_for_function(self, expression, arg=None):
        value = self._until(lambda _: self.evaluate(expression, arg), expression)
        return SimpleNamespace(json_value=lambda: value)

    def query_selector(self, selector):
        return self.evaluate("(selector) => document.querySelector(selector)", selector)

    def wait_for_selector(self, selector, state=None):
        return self._until(lambda _: self.query_selector(selector), selector)

    def get_attribute(self, selector, name):
        return self.wait_for_selector(selector).get_dom_attribute(name)

    def text_content(self, selector):
        return self.wait_for_selector(selector).get_property("textContent")

    def locator(self, selector):
        texts = [
            one.get_property("textContent") for one in self.browser.find_elements(By.CSS_SELECTOR, selector)
        ]
        return SimpleNamespace(all_text_contents=lambda: texts)

    def click(self, selector):
        selector = selector.removesuffix(" >> nth=0")
        self._until(lambda _: self.browser.find_element(By.CSS_SELECTOR, selector).click() or True, selector)
