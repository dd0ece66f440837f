"""SQL built once, for the statements behind every tap and every visit to the standings.

Django takes about ten times longer to build one of them than the database takes to run it.
"""

from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import cached_property
from inspect import signature
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import ModelIterable, get_related_populators  # type: ignore[attr-defined]


class Prepared:
    """Decorates a function that gives a queryset, to be called for a list of its results.

    Its arguments (strings, whole numbers or moments) may only be compared with columns. It may
    give model instances, with `select_related` and annotations, or a plain `values_list`.
    """

    def __init__(self, query: Callable[..., QuerySet[Any, Any]]) -> None:
        self.query = query

    @cached_property
    def _statement(self) -> "_Statement":
        places = range(len(signature(self.query).parameters))
        return _Statement(self.query(*map(_Argument, places)))

    def __call__(self, *arguments: str | int | datetime) -> list[Any]:
        return self._statement.run(arguments)


class _Argument(Expression):
    """Holds an argument's place among a statement's parameters."""

    def __init__(self, place: int) -> None:
        super().__init__(output_field=Field())
        self.place = place

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, Any]:
        return "%s", [self]


class _Statement:
    def __init__(self, queryset: QuerySet[Any, Any]) -> None:
        self.compiler = compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.params = compiler.as_sql()
        columns = [column for column, *_ in compiler.select]
        self.converters = compiler.get_converters(columns)
        self.model = queryset.model if queryset._iterable_class is ModelIterable else None
        if self.model:
            self.names = [columns[n].target.attname for n in compiler.klass_info["select_fields"]]
            self.related = get_related_populators(
                compiler.klass_info, compiler.select, DEFAULT_DB_ALIAS
            )

    def run(self, arguments: Sequence[Any]) -> list[Any]:
        database = connections[DEFAULT_DB_ALIAS]
        adapt = database.ops.adapt_datetimefield_value
        given = [adapt(one) if isinstance(one, datetime) else one for one in arguments]
        params = [given[one.place] if type(one) is _Argument else one for one in self.params]
        with database.cursor() as cursor:
            cursor.execute(self.sql, params)
            rows: Iterable[Sequence[Any]] = cursor.fetchall()
        if self.converters:
            rows = self.compiler.apply_converters(rows, self.converters)
        return list(map(self._instance, rows) if self.model else rows)

    def _instance(self, row: Sequence[Any]) -> Any:
        assert self.model
        instance = self.model.from_db(DEFAULT_DB_ALIAS, self.names, row[: len(self.names)])
        for name, place in self.compiler.annotation_col_map.items():
            setattr(instance, name, row[place])
        for related in self.related:
            related.populate(row, instance)
        return instance


def save_fields(row: Model, names: Sequence[str], **only_if: int) -> bool:
    """As `save(update_fields=names)`, where the stored row still has the `only_if` values."""
    columns = _stored(row, map(row._meta.get_field, names))
    assignments = ", ".join(f"{column} = %s" for column in columns)
    conditions = " AND ".join(f"{name} = %s" for name in ("id", *only_if))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        sql = f"UPDATE {row._meta.db_table} SET {assignments} WHERE {conditions}"
        cursor.execute(sql, [*columns.values(), row.pk, *only_if.values()])
        return bool(cursor.rowcount)


def save_new(row: Model) -> None:
    """As `save()`, for a row that has no id yet."""
    columns = _stored(row, (field for field in row._meta.concrete_fields if not field.primary_key))
    names, places = ", ".join(columns), ", ".join(["%s"] * len(columns))
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        sql = f"INSERT INTO {row._meta.db_table} ({names}) VALUES ({places}) RETURNING id"
        cursor.execute(sql, list(columns.values()))
        (row.pk,) = cursor.fetchone()
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def _stored(row: Model, fields: Iterable[Any]) -> dict[str, Any]:
    """By column."""
    database = connections[DEFAULT_DB_ALIAS]
    return {f.column: f.get_db_prep_save(getattr(row, f.attname), database) for f in fields}
