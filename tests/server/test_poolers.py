"""A transaction pooler may give each transaction another connection, so none may leave state."""

import pytest
from django.db import connection

from scoring.models import Game
from spadesleague import startup
from tests import kit

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor != "postgresql", reason="Poolers are for PostgreSQL."),
]


def count(rows):
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT count(*) FROM {rows}")
        return cursor.fetchone()[0]


def test_reading_rows_in_batches_leaves_no_cursor_open():
    first, _ = kit.quick_game(), kit.quick_game()
    games = Game.objects.order_by("pk").iterator(1)
    assert next(games) == first
    assert count("pg_cursors") == 0


def test_the_migration_lock_ends_without_its_connection_closing(monkeypatch):
    locks, held = "pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()", []
    monkeypatch.setattr(startup, "_migrate", lambda: held.append(count(locks)))
    monkeypatch.setattr(connection, "close", lambda: None)  # a pooler keeps its own open
    startup.prepare_database()
    assert (held, count(locks)) == ([1], 0)
