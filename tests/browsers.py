"""Chromium, and phones to open pages on."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 800}
PLAIN_HOST = "table.test"  # not a secure context, unlike localhost
_FLAGS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]
# The headless shell opens a page three times as fast as the whole browser.
_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")

expect.set_options(timeout=15_000)


def pytest_collection_modifyitems(items):
    for item in items:
        if "chromium" in item.fixturenames:
            item.add_marker(pytest.mark.browser)


def launch(playwright, *, back_forward_cache=False):
    """The Chromium on PATH, or else Playwright's own. None where neither can be had.

    Real browsers have the back/forward cache on. Playwright and the headless shell turn it off.
    """
    found = next(filter(None, map(shutil.which, _NAMES)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        install = [sys.executable, "-m", "playwright", "install", "chromium"]
        if subprocess.run(install, capture_output=True, check=False).returncode:
            return None
    if back_forward_cache:
        return playwright.chromium.launch(
            executable_path=found,
            args=[*_FLAGS, "--enable-bfcache"],
            ignore_default_args=["--disable-back-forward-cache"],
        )
    return playwright.chromium.launch(executable_path=found, args=_FLAGS)


@pytest.fixture(scope="session")
def driver():
    with sync_playwright() as playwright:
        yield playwright


def launch_or_stop(playwright, **options):
    browser = launch(playwright, **options)
    if browser is None:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("Browser tests need Chromium: install it so that `chromium` is on your PATH.")
    return browser


@pytest.fixture(scope="session")
def chromium(driver):
    with launch_or_stop(driver) as browser:
        yield browser


@pytest.fixture
def open_phone(chromium):
    """`open_phone(url, client)` gives a page with that client's cookies, or with none."""
    contexts, errors = [], []

    def open_phone(url, client=None, **options):
        context = chromium.new_context(**{"viewport": PHONE, "base_url": url} | options)
        contexts.append(context)
        cookies = client.cookies.values() if client else ()
        origin = "/".join(url.split("/")[:3])
        context.add_cookies([{"name": c.key, "value": c.value, "url": origin} for c in cookies])
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(url)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert not errors


def tap(page, name):
    """The first button or link whose name starts so, on the page or in a league's bar."""
    main, name = page.locator("main, #places"), re.compile(f"^{re.escape(name)}")
    main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first.click()
