from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.apps import apps
from django.db import DEFAULT_DB_ALIAS
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from transfer.backups.file import FORMAT, MARK, SUFFIX, write_lines
from transfer.backups.tables import APPS_LEFT_OUT, table_lines
from transfer.queries.consistent_read import consistent_read


def make_backup(path: Path) -> None:
    with consistent_read():
        write_lines(path, _lines())


def dated_path(folder: Path, stem: str) -> Path:
    return folder / f"{stem}-{timezone.now():%Y%m%d-%H%M%S-%f}{SUFFIX}"


def latest_migrations() -> dict[str, str]:
    """Each app's latest migration. Together they say what shape a backup's tables have."""
    leaves = MigrationLoader(None).graph.leaf_nodes()
    return {app: name for app, name in leaves if app not in APPS_LEFT_OUT}


def backup_header() -> dict[str, Any]:
    return {MARK: FORMAT, "made_at": timezone.now(), "migrations": latest_migrations()}


def _lines() -> Iterator[Any]:
    yield backup_header()
    yield from table_lines(apps, DEFAULT_DB_ALIAS)
