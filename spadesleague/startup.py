"""Prepares the database and the static files. A failure is reported in one sentence."""

import os
import shutil
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from spadesleague.locks import exclusive

_MIGRATION_LOCK_ID = 0x5BADE5  # any number that this project's processes agree on
# The builds of htmx that no page loads, which would only take time to compress.
_UNUSED_STATIC_FILES = ["htmax-*", "htmx-4*", "htmx-2.js", "ext"]
_FREE_SPACE = "free some space if the disk is full, and check that you may write there"
_RELEASES_KEPT = 3  # an older process may still be serving from its own static files


def collect_static_files() -> Path:
    """Copies and compresses the static files into the data folder, once for each release."""
    root = Path(settings.STATIC_ROOT)
    with _data_folder_lock():
        if not (done := root / "collected").exists():
            root.mkdir(parents=True, exist_ok=True)
            _run_in_subprocess(
                "collectstatic", *(f"--ignore={pattern}" for pattern in _UNUSED_STATIC_FILES)
            )
            done.touch()
            releases = sorted(root.parent.iterdir(), key=lambda folder: folder.stat().st_mtime)
            for folder in releases[:-_RELEASES_KEPT]:
                shutil.rmtree(folder, ignore_errors=True)
    return root


def prepare_database(*, to_back_up: bool = False) -> None:
    """Applies any pending migrations, after keeping a copy of a SQLite database."""
    try:
        with _data_folder_lock(), _migration_lock():
            if to_back_up and connection.vendor == "sqlite":
                _connect_even_on_a_full_disk()
            _migrate()
    except (DatabaseError, sqlite3.Error) as error:
        cause = str(error).partition("\n")[0]
        if connection.vendor != "sqlite":
            advice = "check DATABASE_URL, and that PostgreSQL is running"
        elif _sqlite_error_name(error).startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            advice = "it is damaged, so move that file away and restore a backup"
        else:
            advice = _FREE_SPACE
        raise ImproperlyConfigured(
            f"Cannot use the database {connection.settings_dict['NAME']} ({cause}): {advice}."
        ) from error


def django_command(*arguments: str) -> list[str]:
    """The command line that runs one of Django's commands, or ours, in a new process."""
    project = f"--pythonpath={Path(__file__).resolve().parent.parent}"
    return [sys.executable, "-P", "-X", "utf8", "-m", "django", *arguments, project]


def _connect_even_on_a_full_disk() -> None:
    """SQLite's first connection writes a file to share with others, unless it works alone."""
    try:
        connection.ensure_connection()
    except OperationalError as error:
        if not _sqlite_error_name(error).startswith(("SQLITE_IOERR_SHM", "SQLITE_FULL")):
            raise
        connection.settings_dict["OPTIONS"]["init_command"] = "PRAGMA locking_mode=EXCLUSIVE"
        connection.ensure_connection()


def _sqlite_error_name(error: Exception) -> str:
    return str(getattr(error.__cause__ or error, "sqlite_errorname", ""))


@contextmanager
def _data_folder_lock() -> Iterator[None]:
    """Creates the data folder if needed, and lets one process at a time write to it."""
    try:
        settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
        if not os.access(settings.DATA_DIR, os.W_OK):
            raise PermissionError("permission denied")
        with exclusive(settings.DATA_DIR / "lock"):
            yield
    except OSError as error:
        # Once this folder is in use, another one would open as an empty install.
        in_use = os.path.isdir(settings.DATA_DIR)  # noqa: PTH112 (`Path.is_dir` can raise)
        advice = _FREE_SPACE if in_use else "set SPADES_DATA_DIR to a folder that you can write to"
        raise ImproperlyConfigured(
            f"Cannot write to the data folder {settings.DATA_DIR} ({error.strerror or error}): "
            f"{advice}."
        ) from error


@contextmanager
def _migration_lock() -> Iterator[None]:
    """Locks a PostgreSQL database, so that of servers starting together only one migrates."""
    if connection.vendor == "sqlite":
        yield
    else:
        # The lock ends with the transaction. A session's would outlive it behind a pooler.
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK_ID])
            yield


def _migrate() -> None:
    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        return
    if executor.loader.applied_migrations and connection.vendor == "sqlite":
        print(f"Upgrading the database. The old one is kept as {_copy_sqlite()}", file=sys.stderr)
    _run_in_subprocess("migrate")


def _copy_sqlite() -> Path:
    path: Path = settings.DATA_DIR / f"before-upgrade-{timezone.now():%Y%m%d-%H%M%S}.sqlite3"
    with closing(sqlite3.connect(path)) as copy:
        connection.connection.backup(copy)
    return path


def _run_in_subprocess(command: str, *options: str) -> None:
    """Runs a Django command. In the server's own process it would leave 25 MB in use."""
    arguments = django_command(command, *options, "--no-input", "-v0")
    if subprocess.call(arguments, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL):
        raise ImproperlyConfigured(f"Cannot start, because `{command}` failed as shown above.")
