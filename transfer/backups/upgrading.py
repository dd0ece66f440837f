"""An older backup is loaded into a scratch database of its own shape, and migrated there."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from transfer.backups.file import read_lines, write_lines
from transfer.backups.making import backup_header, latest_migrations
from transfer.backups.tables import load_tables, table_lines


@contextmanager
def current_lines(path: Path) -> Iterator[Iterator[Any]]:
    """Yields the backup's tables, as this version defines them."""
    lines = read_lines(path)
    made_with = next(lines)["migrations"]
    if made_with == latest_migrations():
        yield lines
        return
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix="restoring-") as folder:
        upgraded = Path(folder, "upgraded")
        with sqlite_as_default(Path(folder, "old.sqlite3")) as scratch:
            then = MigrationExecutor(scratch).migrate(list(made_with.items()))
            with transaction.atomic():
                load_tables(lines, then.apps, DEFAULT_DB_ALIAS)
            now = MigrationExecutor(scratch).migrate(list(latest_migrations().items()))
            write_lines(upgraded, chain([backup_header()], table_lines(now.apps, DEFAULT_DB_ALIAS)))
        with closing(read_lines(upgraded)) as lines:
            next(lines)
            yield lines


@contextmanager
def sqlite_as_default(path: Path) -> Iterator[DatabaseWrapper]:
    """Makes this file the thread's default database.

    A data migration that names no database then changes this file, and never the live data.
    """
    sqlite = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    config = connections.configure_settings({DEFAULT_DB_ALIAS: sqlite})[DEFAULT_DB_ALIAS]
    live, scratch = connections[DEFAULT_DB_ALIAS], DatabaseWrapper(config)
    connections[DEFAULT_DB_ALIAS] = scratch
    try:
        yield scratch
    finally:
        connections[DEFAULT_DB_ALIAS] = live
        scratch.close()
