"""Cleaning the names that people type or paste."""

import re

# The control characters that are not white space. Nobody can see one, so nobody could remove it.
_CONTROLS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f]")


def clean_name(text: str) -> str:
    """The text on one line, with single spaces and no control characters."""
    return " ".join(_CONTROLS.sub("", text).split())
