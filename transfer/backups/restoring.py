"""Restoring is one transaction, so a running server sees the old data or the new."""

from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DEFAULT_DB_ALIAS, DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Max

from players import live
from seasons.actions.consequences import advance_all
from seasons.models import Season
from transfer.backups.file import Damaged, Newer, check_backup
from transfer.backups.making import dated_path, make_backup
from transfer.backups.tables import load_tables, models_in
from transfer.backups.upgrading import current_lines

_VERSION_GAP = 100_000  # in versions: past any that a league deleted since the backup had reached


def restore_backup(path: Path, *, replace: bool = False) -> Path | None:
    """Restores a backup. Returns the path of a copy of the data it replaced, if any."""
    _check(path)
    try:
        with current_lines(path) as lines, transaction.atomic():
            _lock_tables()
            copy, highest = _keep_a_copy(replace), _highest_version()
            _empty_tables()
            load_tables(lines, apps, DEFAULT_DB_ALIAS)
            advance_all(Season.objects.all())  # an earlier version may have left one behind
            # Caches and open pages go by version, so none may come round a second time.
            version = max(highest, _highest_version()) + _VERSION_GAP
            for label in live.MODELS.values():
                apps.get_model(label).objects.update(version=version)
    except (IntegrityError, DataError) as error:
        cause = str(error).partition("\n")[0].rstrip(".")
        raise Damaged(f"the database refuses one of its rows ({cause})") from error
    return copy


def _check(path: Path) -> None:
    header = check_backup(path)
    if not header["migrations"].items() <= MigrationLoader(None).graph.nodes.keys():
        raise Newer


def _tables() -> list[str]:
    return [model._meta.db_table for model in models_in(apps)]


def _lock_tables() -> None:
    """Stops other writers, so that the copy misses nothing. SQLite's transaction does too."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"LOCK {', '.join(map(connection.ops.quote_name, _tables()))}")


def _keep_a_copy(replace: bool) -> Path | None:
    if not any(model._base_manager.exists() for model in models_in(apps)):
        return None
    if not replace:
        raise ValidationError(
            "This install already holds data. Add --replace to replace all of it; "
            "a copy is then kept in the data folder."
        )
    make_backup(copy := dated_path(settings.DATA_DIR, "before-restore"))
    return copy


def _highest_version() -> int:
    models = map(apps.get_model, live.MODELS.values())
    tops = [model.objects.aggregate(top=Max("version", default=0))["top"] for model in models]
    return int(max(tops))


def _empty_tables() -> None:
    connection.ops.execute_sql_flush(
        connection.ops.sql_flush(no_style(), _tables(), allow_cascade=True)
    )
