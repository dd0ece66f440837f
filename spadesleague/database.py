"""Gets the data folder and the database ready for a command."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from spadesleague.locks import exclusive

_MIGRATION_LOCK = 0x5BADE5  # any number that this project's processes agree on


@contextmanager
def writing_to_data_folder() -> Iterator[None]:
    """One process at a time. A failure is raised as one sentence."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(settings.DATA_DIR, os.W_OK):
            raise PermissionError("permission denied")
        with exclusive(settings.DATA_DIR / "lock"):
            yield
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {settings.DATA_DIR} ({error.strerror or error}): "
            "set SPADES_DATA_DIR to a folder that you can write to."
        ) from error


def prepare_database() -> None:
    """Migrates if need be. What stands in the way is raised as one sentence."""
    try:
        with writing_to_data_folder(), _one_machine_at_a_time():
            _migrate()
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]
        advice = (
            "move that file away and restore a backup if it is damaged"
            if connection.vendor == "sqlite"
            else "check DATABASE_URL, and that PostgreSQL is running"
        )
        raise ImproperlyConfigured(
            f"Cannot use the database {connection.settings_dict['NAME']} ({cause}): {advice}."
        ) from error


@contextmanager
def _one_machine_at_a_time() -> Iterator[None]:
    """Servers that start together take turns, so that only the first migrates."""
    if connection.vendor == "sqlite":
        yield
    else:
        with closing(connection), connection.cursor() as cursor:  # closing gives up the lock
            cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations and connection.vendor == "sqlite":
        print(f"Upgrading the database. The old one is kept as {_copy_sqlite()}", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=0)


def _copy_sqlite() -> Path:
    path: Path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path
