"""A lock between processes. `bootstrap.py` uses it before anything is installed."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

_PATIENCE = 60 * 60  # seconds


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """SQLite's file lock works on every system, and dies with the process that holds it."""
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=_PATIENCE)))
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
        yield
