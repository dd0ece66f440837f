"""Slots: how a lower app shows or asks for a higher app's work without importing it.

The lower app names a slot, and the `SLOTS` setting lists what fills it: templates for
`{% slot %}`, or functions for `ask_slot`. A name that the setting lacks raises `KeyError`.
"""

from typing import Any

from django.conf import settings
from django.utils.module_loading import import_string


def ask_slot(name: str, *args: object) -> Any:
    """Calls the slot's functions in order, and returns the first true answer, or None."""
    answers = (import_string(path)(*args) for path in settings.SLOTS[name])
    return next(filter(None, answers), None)
