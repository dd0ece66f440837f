"""Reading rows for a file, while other people go on writing."""

import json
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, time
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, transaction


@contextmanager
def one_moment() -> Iterator[None]:
    """Every query inside sees the database as it stood at the first. No writer waits for it."""
    database: Any = connections[DEFAULT_DB_ALIAS]
    if database.in_atomic_block:
        yield
    elif database.vendor == "sqlite":
        database.ensure_connection()
        # The usual mode, IMMEDIATE, would hold the one write lock.
        usual, database.transaction_mode = database.transaction_mode, "DEFERRED"
        try:
            with transaction.atomic():
                yield
        finally:
            database.transaction_mode = usual
    else:
        with transaction.atomic(), database.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
            yield


class RowEncoder(json.JSONEncoder):
    """Django's own encoder drops microseconds, which put games and moves in order."""

    def default(self, value: Any) -> Any:
        if isinstance(value, date | time):
            return value.isoformat()
        if isinstance(value, bytes | memoryview):
            return b64encode(value).decode()
        return super().default(value)
