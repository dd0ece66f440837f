"""Minifying changes nothing that a browser reads."""

import re

from django.conf import settings

from benchmarks.weight import _LINKED
from spadesleague.static_files import MINIFIERS

STATIC = settings.BASE_DIR / "static"
SCRIPTS = {file.name: file.read_text("utf-8") for file in STATIC.glob("js/*.js")}
AS_READ = """(texts) => texts.map((text) => {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(text);
  return [...sheet.cssRules].map((rule) => rule.cssText);
})"""


def without_loose_spaces(rules):
    """A browser keeps the spacing in `@supports` and beside `var()`. These spaces never matter."""
    return [re.sub(r"\s*([,/*])\s*", r"\1", rule).replace(": ", ":") for rule in rules]


def test_every_stylesheet_has_the_same_rules(chromium):
    page = chromium.new_page()
    for file in STATIC.glob("css/*.css"):
        source = file.read_text("utf-8")
        before, after = page.evaluate(AS_READ, [source, MINIFIERS["css"](source)])
        assert without_loose_spaces(after) == without_loose_spaces(before), file.name
    page.close()


def test_every_template_literal_stays_as_written():
    for name, source in SCRIPTS.items():
        assert not re.search(r"\$\{[^}]*`", source), f"{name} nests template literals."
        code = re.sub(r"/\*\*.*?\*/|(?<!\S)// [^\n]*", "", source, flags=re.DOTALL)
        minified = MINIFIERS["js"](source)
        assert re.findall("`[^`]*`", minified) == re.findall("`[^`]*`", code), name


def test_the_weight_benchmark_still_finds_every_import():
    for name, source in SCRIPTS.items():
        assert _LINKED.findall(MINIFIERS["js"](source)) == _LINKED.findall(source), name
