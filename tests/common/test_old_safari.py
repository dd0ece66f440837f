"""No browser at hand is as old as Safari 15.4, so the source is searched for what it lacks."""

import re

import pytest
from django.conf import settings

# Where to look, a pattern, and a sample that it must find. The versions are from MDN.
TOO_NEW = {
    "popover (17)": ("templates", r"\spopover", "<nav popover>"),
    "nesting (16.5)": ("static/css", r"[{;]\s*&", "a { &:hover {} }"),
    "color functions (16.2)": ("static/css", r"color-mix\(|light-dark\(", "color-mix(in srgb)"),
    "scripting query (17)": ("static/css", r"\(scripting", "@media (scripting: none)"),
    "range query (16.4)": ("static/css", r"@media[^{]*[<>]", "@media (width < 9rem) {"),
    "lh (16.4)": ("static/css", r"\dr?lh\b", "height: 4lh"),
    "alt text alone (17.4)": ("static/css", r'(?<!"; )content: "[^"]*" /', 'content: "›" / ""'),
    "cqi alone (16)": ("static/css", r"(?m)^(?!.*?([\w-]+): [^;]*; \1: ).*\dcqi", "top: 3cqi;"),
    "user-select alone": ("static/css", r"(?m)^(?!.*-webkit-user).*user-select", "user-select: x"),
    "AbortSignal (16)": ("static/js", r"AbortSignal\.(timeout|any)", "AbortSignal.timeout(1)"),
    "array copies (16)": ("static/js", r"\.(toSorted|toReversed|toSpliced)\(", "a.toSorted()"),
    "requestSubmit (16)": ("static/js", r"\.requestSubmit\(", "form.requestSubmit()"),
    "lookbehind (16.4)": ("static/js", r"\(\?<[=!]", "/(?<=a)b/"),
    "checkVisibility, groupBy (17.4)": ("static/js", r"\.(checkVisibility|groupBy)\(", ".groupBy("),
}


@pytest.mark.parametrize(("folder", "pattern", "sample"), TOO_NEW.values(), ids=TOO_NEW)
def test_pages_do_without(folder, pattern, sample):
    assert re.search(pattern, sample)
    files = list((settings.BASE_DIR / folder).rglob("*.*"))
    assert files
    assert [file.name for file in files if re.search(pattern, file.read_text("utf-8"))] == []
