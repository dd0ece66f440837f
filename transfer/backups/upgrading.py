"""An older backup is loaded into a scratch database of its own shape, and migrated there."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from transfer.backups.file import read_lines
from transfer.backups.making import latest_migrations
from transfer.backups.tables import load_tables, table_lines

_SCRATCH = "scratch"


@contextmanager
def current_lines(path: Path) -> Iterator[Iterator[Any]]:
    """The backup's tables, as this version defines them."""
    lines = read_lines(path)
    made_with = next(lines)["migrations"]
    if made_with == latest_migrations():
        yield lines
        return
    with _scratch_database() as scratch:
        then = MigrationExecutor(scratch).migrate(list(made_with.items()))
        with transaction.atomic(_SCRATCH):
            load_tables(lines, then.apps, _SCRATCH)
        now = MigrationExecutor(scratch).migrate(list(latest_migrations().items()))
        yield table_lines(now.apps, _SCRATCH)


@contextmanager
def _scratch_database() -> Iterator[DatabaseWrapper]:
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": Path(folder, "old.sqlite3")}
        config = connections.configure_settings({DEFAULT_DB_ALIAS: sqlite})[DEFAULT_DB_ALIAS]
        connections[_SCRATCH] = scratch = DatabaseWrapper(config, _SCRATCH)
        try:
            yield scratch
        finally:
            scratch.close()
            del connections[_SCRATCH]
