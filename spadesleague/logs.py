"""Whoever reads the logs must not learn an address or a secret link from them."""

import logging
import re

# A key, random or derived, or most of a mistyped one. No long word lacks all of i, l and o.
_KEY = re.compile(r"[a-hjkmnp-z0-9]{14,}", re.IGNORECASE)
_STREAM_TOKEN = re.compile(r"(?<=/live/)\w+-\d+:[\w-]+")


class DiscreetFormatter(logging.Formatter):
    def __init__(self) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")

    def format(self, record: logging.LogRecord) -> str:
        """Tracebacks are covered too, because an error may quote a row or an address."""
        return _KEY.sub("[key]", _STREAM_TOKEN.sub("[token]", super().format(record)))
