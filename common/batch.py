"""Many rows in one statement, with their values worked out before the transaction begins.

`bulk_create` does that work as it writes, and would hold SQLite's one write lock for too long.
"""

from collections.abc import Collection, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.db.models import CASCADE, SET_NULL, AutoField, Field, ForeignObjectRel, Model

_LARGE_CACHE_KB = 32_000


class Batch:
    """Inserts the objects or, given `update`, sets those fields. They are all of one model.

    A related object may be unsaved until `write`, and the `late` fields may change until then.
    """

    def __init__(
        self, objects: Sequence[Model], *, update: Sequence[str] = (), late: Sequence[str] = ()
    ) -> None:
        self.connection = connections[DEFAULT_DB_ALIAS]
        self.objects = objects
        self.rows: list[list[Any]] = []
        if not objects:
            return
        meta = objects[0]._meta
        stored = [f for f in meta.get_fields() if isinstance(f, Field) and not f.many_to_many]
        if update:
            self.fields = [field for field in stored if field.name in update]
            columns = ", ".join(f'"{field.column}" = %s' for field in self.fields)
            key = next(field for field in stored if field.primary_key)
            self.sql = f'UPDATE "{meta.db_table}" SET {columns} WHERE "{key.column}" = %s'
            self.fields.append(key)
        else:
            self.fields = [field for field in stored if not isinstance(field, AutoField)]
            columns = ", ".join(f'"{field.column}"' for field in self.fields)
            blanks = ", ".join(["%s"] * len(self.fields))
            self.sql = f'INSERT INTO "{meta.db_table}" ({columns}) VALUES ({blanks})'
        self.late = [n for n, field in enumerate(self.fields) if field.name in late]
        self.rows = [[self._value(one, field) for field in self.fields] for one in objects]
        self.related = [n for n, field in enumerate(self.fields) if field.is_relation]

    def write(self) -> None:
        if not self.rows:
            return
        for one, row in zip(self.objects, self.rows, strict=True):
            for n in self.late:
                row[n] = self._value(one, self.fields[n])
            for n in self.related:
                if isinstance(row[n], Model):
                    row[n] = row[n].pk
        with self.connection.cursor() as cursor:
            cursor.executemany(self.sql, self.rows)

    def _value(self, one: Model, field: "Field[Any, Any]") -> Any:
        value = field.value_from_object(one)
        if field.is_relation:
            # With no id, there is no query: this is the unsaved object that was assigned, or None.
            return getattr(one, field.name, None) if value is None else value
        return field.get_db_prep_save(value, self.connection)


def delete_rows(model: type[Model], ids: Collection[int]) -> None:
    """Deletes rows and all that cascades from them, in one statement for each table.

    `QuerySet.delete` would first load every row that others may refer to, such as each revision.
    """
    if ids:
        listed = ",".join(f"{pk:d}" for pk in ids)
        _delete_where(model, f'"{model._meta.pk.column}" IN ({listed})')


def _delete_where(model: type[Model], condition: str) -> None:
    """The database's own foreign keys refuse what `RESTRICT` would."""
    meta = model._meta
    doomed = f'SELECT "{meta.pk.column}" FROM "{meta.db_table}" WHERE {condition}'
    with connection.cursor() as cursor:
        for relation in meta.get_fields(include_hidden=True):
            if isinstance(relation, ForeignObjectRel):
                other, column = relation.field.model, f'"{relation.field.column}"'
                if relation.on_delete is CASCADE:
                    _delete_where(other, f"{column} IN ({doomed})")
                elif relation.on_delete is SET_NULL:
                    cursor.execute(
                        f'UPDATE "{other._meta.db_table}" SET {column} = NULL'
                        f" WHERE {column} IN ({doomed})"
                    )
        cursor.execute(f'DELETE FROM "{meta.db_table}" WHERE {condition}')


@contextmanager
def large_transaction() -> Iterator[None]:
    """`transaction.atomic`, with enough of SQLite's page cache that no page is written twice."""
    with ExitStack() as stack:
        # Inside a transaction that has failed, Django would refuse to set the size back.
        if connection.vendor == "sqlite" and transaction.get_autocommit():
            cursor = stack.enter_context(connection.cursor())
            [usual] = cursor.execute("PRAGMA cache_size").fetchone()
            cursor.execute(f"PRAGMA cache_size={-_LARGE_CACHE_KB}")
            stack.callback(cursor.execute, f"PRAGMA cache_size={usual:d}")
        stack.enter_context(transaction.atomic())
        yield
