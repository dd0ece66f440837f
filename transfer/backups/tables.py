"""Converts tables to a backup's lines and back. A table is a heading, then a list for each row."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from django.apps.registry import Apps
from django.db import connections
from django.db.models import AutoField, BinaryField, DateField, Model, TimeField

from transfer.backups.file import Damaged

# Sign-ins, failed ones too, belong to a server. The other two are Django's own, and unused.
APPS_LEFT_OUT = {"sessions", "axes", "auth", "contenttypes"}
_BATCH = 500


def models_in(apps: Apps) -> list[type[Model]]:
    """Every table that a backup holds, many-to-many tables included. None has to be listed."""
    return [model for model in apps.get_models(include_auto_created=True) if _is_backed_up(model)]


def _is_backed_up(model: type[Model]) -> bool:
    related = [field.related_model for field in model._meta.concrete_fields]
    labels = {one._meta.app_label for one in (model, *related) if isinstance(one, type)}
    return labels.isdisjoint(APPS_LEFT_OUT) and not model._meta.proxy


def table_lines(apps: Apps, database: str) -> Iterator[Any]:
    for model in models_in(apps):
        rows, columns = model._base_manager.using(database).order_by("pk"), _columns(model)
        yield {
            "table": model._meta.label_lower,
            "columns": columns,
            "rows": rows.count(),
            "last_id": _last_id(model, database),
        }
        # By key, because without server-side cursors PostgreSQL would send the whole table at once.
        values, key = rows.values_list(*columns), columns.index(model._meta.pk.attname)
        batch = list(values[:_BATCH])
        while batch:
            yield from batch
            batch = list(values.filter(pk__gt=batch[-1][key])[:_BATCH])


def load_tables(lines: Iterator[Any], apps: Apps, database: str) -> None:
    """Fills empty tables. Call it in a transaction: a row may precede one that it refers to."""
    waiting = {model._meta.label_lower: model for model in models_in(apps)}
    for heading in lines:
        model = waiting.pop(heading["table"], None)
        if model is None or sorted(heading["columns"]) != sorted(_columns(model)):
            raise Damaged(f"its table {heading['table']} is not as its version defines it")
        rows = _instances(model, heading["columns"], islice(lines, heading["rows"]))
        while batch := list(islice(rows, _BATCH)):
            model._base_manager.using(database).bulk_create(batch)
        _advance_sequence(model, database, heading["last_id"])
    if waiting:
        raise Damaged(f"it lacks the table {min(waiting)}")
    connections[database].check_constraints()


def _columns(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _instances(model: type[Model], columns: list[str], rows: Iterable[Any]) -> Iterator[Model]:
    stored_as_text = [
        field
        for field in model._meta.concrete_fields
        if isinstance(field, DateField | TimeField | BinaryField)
    ]
    for row in rows:
        values = dict(zip(columns, row, strict=True))
        for field in stored_as_text:
            values[field.attname] = field.to_python(values[field.attname])
        yield model(**values)


def _last_id(model: type[Model], database: str) -> int:
    """The highest id ever given out. Addresses and import logs may still name a deleted row."""
    key, table = model._meta.pk, model._meta.db_table
    if not isinstance(key, AutoField):
        return 0
    with connections[database].cursor() as cursor:
        if connections[database].vendor == "sqlite":
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        else:
            sql = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
            cursor.execute(sql, [table, key.column])
        return cursor.fetchone()[0] or 0


def _advance_sequence(model: type[Model], database: str, last_id: int) -> None:
    table = model._meta.db_table
    if last_id <= _last_id(model, database):
        return
    with connections[database].cursor() as cursor:
        if connections[database].vendor == "sqlite":
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last_id])
        else:
            sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(sql, [table, model._meta.pk.column, last_id])
