"""SQL built once, for the few statements behind every tap.

Django takes about ten times longer to build one of them than the database takes to run it.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

_STAND_IN = 1_900_000_000


class Prepared:
    """Decorates a function that gives a `values_list`, to be called for that query's rows.

    Its arguments, strings or whole numbers, may only be compared with columns.
    """

    def __init__(self, query: Callable[..., QuerySet[Any, Any]]) -> None:
        self.query = query

    @cached_property
    def _built(self) -> tuple[Any, str, Sequence[Any], dict[str, int], Any]:
        stand_ins = range(_STAND_IN, _STAND_IN + self.query.__code__.co_argcount)
        compiler = self.query(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        places = {str(stand_in): place for place, stand_in in enumerate(stand_ins)}
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return compiler, sql, params, places, converters

    def __call__(self, *arguments: str | int) -> list[Sequence[Any]]:
        compiler, sql, params, places, converters = self._built
        params = [arguments[places[str(one)]] if str(one) in places else one for one in params]
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, params)
            return list(compiler.apply_converters(cursor.fetchall(), converters))


def columns(model: type[Model], through: str = "") -> list[str]:
    """What to ask a `values_list` for, to hand it to `model.from_db`."""
    return [through + field.attname for field in model._meta.concrete_fields]


def save_fields(row: Model, names: Sequence[str], **only_if: int) -> bool:
    """As `save(update_fields=names)`, where the stored row still has the `only_if` values."""
    database, meta = connections[DEFAULT_DB_ALIAS], row._meta
    fields: list[Any] = [meta.get_field(name) for name in names]
    values = [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
    assignments = ", ".join(f"{field.column} = %s" for field in fields)
    conditions = " AND ".join(f"{name} = %s" for name in ("id", *only_if))
    with database.cursor() as cursor:
        sql = f"UPDATE {meta.db_table} SET {assignments} WHERE {conditions}"
        cursor.execute(sql, [*values, row.pk, *only_if.values()])
        return bool(cursor.rowcount)
