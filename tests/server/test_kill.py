"""Nothing that the server called saved is lost, and nothing unsaved is called saved."""

import json
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from http.client import HTTPException
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from scoring.models import Game, Revision
from tests.server.clients import Table, fetch
from tests.servers import unreadable, wait_until

KILLS = 10


def test_ten_kills_while_four_tables_write_lose_no_hand_and_double_none(server, capsys):
    tables = [Table() for _ in range(4)]

    def keep_scoring(table):
        with suppress(OSError, HTTPException):
            for _ in range(12):
                assert table.score(server).status == 200

    def saved():
        return sum(len(table.saved) for table in tables)

    for kill in range(KILLS):
        enough = saved() + 4 + kill  # so that each kill lands at another point in the writing
        with ThreadPoolExecutor(len(tables)) as pool:
            playing = pool.map(keep_scoring, tables)
            wait_until(lambda enough=enough: saved() >= enough)
            server.kill()
            list(playing)
        server.start()
        for table in tables:
            # The hand whose reply never came may have been stored or not.
            assert table.stored() in (table.saved, [*table.saved, table.waiting])

    for table in tables:
        assert table.score(server).status == 200
        assert table.stored() == table.saved
        game, hands = Game.objects.get(pk=table.game.pk), len(table.saved)
        assert (game.points_0, game.points_1) == (60 * hands, 70 * hands)
    call_command("verify")
    assert "Replayed 4 games: every stored result matches." in capsys.readouterr().out


def refused_then_saved(table, server, trouble):
    """The outbox keeps a hand on any 5xx, and sends it again."""
    assert table.score(server).status == 200
    with trouble:
        refusal = table.score(server)
    assert refusal.status == 503
    assert "not saved" in json.loads(refusal.body)["error"]
    assert len(table.stored()) == 1
    assert table.score(server).status == 200
    assert table.stored() == table.saved


def test_a_database_error_in_mid_write_is_not_saved(server):
    refused_then_saved(Table(), server, unreadable(Revision))


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits another process's files.")
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL has a disk of its own.")
def test_a_full_disk_is_not_saved(server):
    import resource

    @contextmanager
    def no_room():
        soft, hard = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, hard))
        yield
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (soft, hard))

    refused_then_saved(Table(), server, no_room())


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot move an open file.")
@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL is no file.")
def test_a_database_file_that_was_moved_away_is_not_saved_to(server):
    @contextmanager
    def moved_away():
        file = Path(connection.settings_dict["NAME"])
        away = file.rename(file.with_suffix(".away"))
        try:
            yield
            assert fetch(server, "/healthz").status == 503
        finally:
            away.replace(file)

    refused_then_saved(Table(), server, moved_away())
    wait_until(lambda: "was moved or replaced" in server.log)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no server to restart.")
def test_a_restart_of_postgresql_between_hands_goes_unnoticed(server):
    table = Table()
    for _ in range(3):
        assert table.score(server).status == 200
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
                " WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
            assert cursor.fetchall()
    assert table.stored() == table.saved
