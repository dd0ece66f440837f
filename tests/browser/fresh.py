"""Compares a live page that was left open with a fresh load of the same address."""

import difflib
import time
from contextlib import suppress

from playwright.sync_api import Error

# The title, then all text, link targets and checked keys in order. The closed menu is included.
_CONTENT = """() => {
  const lines = [document.title];
  const walk = (node) => {
    if (node.nodeType === Node.TEXT_NODE) lines.push(node.data.replace(/\\s+/g, " ").trim());
    if (node.nodeType !== Node.ELEMENT_NODE) return;
    if (node.matches("script, noscript, [hidden], #live, #messages, #spoken, [role=timer]")) return;
    if (node.matches("[data-loaded-later]")) return;
    lines.push(node.getAttribute("href"), node.getAttribute("action"));
    if (node.checked) lines.push(`${node.name}=${node.value}`);
    if (node.disabled) lines.push("disabled");
    node.childNodes.forEach(walk);
  };
  walk(document.body);
  return lines.filter(Boolean);
}"""
_CONTENT_OF_HTML = f"""(html) => {{
  const document = new DOMParser().parseFromString(html, "text/html");
  return ({_CONTENT})();
}}"""
TIMEOUT_SECONDS = 20


def expect_same_as_fresh_load(*pages):
    """Call it once a change is committed. Each page has until the timeout to catch up."""
    for page in pages:
        fresh = page.context.new_page()
        fresh.goto(page.url)
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while (shown := page.evaluate(_CONTENT)) != (expected := fresh.evaluate(_CONTENT)):
            assert time.monotonic() < deadline, _difference(page.url, shown, expected)
            page.wait_for_timeout(50)
        fresh.close()


def expect_same_as_served(page):
    """A quicker check that opens no second tab, for a page whose scripts add no text."""
    deadline = time.monotonic() + 3 * TIMEOUT_SECONDS  # some wait for their ten-second timer
    shown, expected = [], []
    while time.monotonic() < deadline:
        html = page.request.get(page.url).text()
        with suppress(Error):  # the page may be reloading itself
            shown, expected = page.evaluate(_CONTENT), page.evaluate(_CONTENT_OF_HTML, html)
            if shown == expected:
                return
        page.wait_for_timeout(500)
    raise AssertionError(_difference(page.url, shown, expected))


def _difference(url, shown, expected):
    lines = difflib.unified_diff(shown, expected, f"{url} left open", "fresh load", lineterm="")
    return "\n".join(lines)
