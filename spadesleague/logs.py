"""Removes keys and tokens from the logs, because an address with one in it grants access."""

import logging
import re

# Matches a key, or most of a mistyped one. Keys have no i, l or o, and long words do.
_KEY = re.compile(r"[a-hjkmnp-z0-9]{14,}", re.IGNORECASE)
_STREAM_TOKEN = re.compile(r"(?<=/live/)\w+-\d+:[\w-]+")


class RedactingFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        """Redacts tracebacks too, because an error may quote a row or an address."""
        return _KEY.sub("[key]", _STREAM_TOKEN.sub("[token]", super().format(record)))
