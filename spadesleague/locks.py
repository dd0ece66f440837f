"""A lock between processes. `bootstrap.py` uses it before anything is installed."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

_TIMEOUT_SECONDS = 60 * 60


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Locks `path` through SQLite, whose lock is portable and is freed if the process dies."""
    with ExitStack() as stack:
        try:
            lock = stack.enter_context(closing(sqlite3.connect(path, timeout=_TIMEOUT_SECONDS)))
            lock.execute("PRAGMA journal_mode=OFF")  # so that it works on a full disk
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            raise OSError(str(error)) from error
        yield
