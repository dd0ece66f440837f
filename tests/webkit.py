"""WebKit, the engine of every browser on an iPhone, driven by Selenium on a virtual display."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

NEEDED = "WebKit tests are skipped: they need Debian's webkit2gtk-driver and xvfb."
NARROWEST = 447, 800  # its window goes no narrower
AS_IOS_16 = "--features=-PopoverAttribute"
TIMEOUT_SECONDS = 30
# Scrolls to the target and waits until that is drawn. The note of its tap outlasts the page.
_AIM = """const [target, done] = arguments;
target.addEventListener("click", () => (sessionStorage.tapped = "yes"));
target.scrollIntoView({block: "center"});
requestAnimationFrame(() => requestAnimationFrame(() => done()));"""


def _mini_browser():
    return next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)


@contextmanager
def _virtual_display():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


@contextmanager
def launch_webkit():
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(_mini_browser())
    for argument in ("--automation", AS_IOS_16):
        options.add_argument(argument)
    with _virtual_display() as display:
        environment = os.environ | {"DISPLAY": display, "no_proxy": "*"}
        # Given the driver's path, Selenium downloads nothing and sends no statistics.
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(options=options, service=service) as driver:
            driver.set_window_size(*NARROWEST)
            yield WebKit(driver)


class WebKit:
    """A page that waits for what it is asked to find or tap."""

    def __init__(self, driver):
        self.driver, self.run = driver, driver.execute_script

    def open(self, url, client=None):
        self.driver.get(url)
        if client:
            for cookie in client.cookies.values():
                self.driver.add_cookie({"name": cookie.key, "value": cookie.value, "path": "/"})
            self.driver.get(url)

    def wait(self, condition, what):
        waiting = WebDriverWait(self.driver, TIMEOUT_SECONDS, 0.05, [WebDriverException])
        return waiting.until(lambda _: condition(), f"No {what}, from {self.driver.current_url}")

    def find(self, css):
        return self.wait(lambda: self.driver.find_element(By.CSS_SELECTOR, css), css)

    def tap(self, css):
        self._tap(By.CSS_SELECTOR, css)

    def press(self, name):
        """Taps the button or link whose text starts so."""
        self._tap(
            By.XPATH, f"//*[self::a or self::button][starts-with(normalize-space(), '{name}')]"
        )

    def _tap(self, by, selector):
        """Tries until a tap arrives, since the driver's can miss a page that is still moving."""

        def tapped():
            if self.run("return sessionStorage.tapped"):
                return True
            found = self.driver.find_elements(by, selector)
            shown = (one for one in found if self.run("return arguments[0].checkVisibility()", one))
            if target := next(shown, None):
                self.driver.execute_async_script(_AIM, target)
                target.click()
            return self.run("return sessionStorage.tapped")

        self.wait(lambda: self.run("delete sessionStorage.tapped; return true"), "page")
        self.wait(tapped, f"tap on {selector}")

    def texts(self, css):
        script = "return [...document.querySelectorAll(arguments[0])].map((it) => it.textContent)"
        return [" ".join(text.split()) for text in self.run(script, css)]

    def expect(self, css, *texts):
        self.wait(lambda: self.texts(css) == list(texts), f"{texts} in {css}")


@pytest.fixture(scope="module")
def webkit_window():
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb") and _mini_browser()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(NEEDED)
    with launch_webkit() as page:
        yield page


@pytest.fixture
def webkit(webkit_window, server):
    yield webkit_window
    webkit_window.driver.delete_all_cookies()
    webkit_window.open("about:blank")


def pytest_terminal_summary(terminalreporter):
    if any(NEEDED in str(one.longrepr) for one in terminalreporter.stats.get("skipped", ())):
        terminalreporter.write_line(NEEDED)
