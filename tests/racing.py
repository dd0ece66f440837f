"""Two writes on two connections, in an order that the test forces."""

from concurrent.futures import ThreadPoolExecutor
from threading import Event

from django.db import connection

TIMEOUT = 20  # seconds; reached only when a test fails


def race(first, second, *, after):
    """Stops `first` after its first statement that starts with `after`, and runs `second`.

    `first` goes on once `second` is waiting for a lock, or is done. Gives both results, and
    raises what either raised.
    """
    stopped, resume, asked_to_write = Event(), Event(), Event()

    def stop_once(execute, sql, *more):
        result = execute(sql, *more)
        if sql.startswith(after) and not stopped.is_set():
            stopped.set()
            assert resume.wait(TIMEOUT)
        return result

    def note_begin(execute, sql, *more):
        if sql == "BEGIN IMMEDIATE":  # where SQLite waits
            asked_to_write.set()
        return execute(sql, *more)

    with ThreadPoolExecutor(2) as pool:
        one = pool.submit(_on_own_connection, first, stop_once)
        try:
            assert stopped.wait(TIMEOUT), one.result()
            other = pool.submit(_on_own_connection, second, note_begin)
            while not (other.done() or asked_to_write.wait(0.01) or _postgresql_is_waiting()):
                pass
        finally:
            resume.set()
        return one.result(), other.result()


def _on_own_connection(write, wrapper):
    try:
        with connection.execute_wrapper(wrapper):
            return write()
    finally:
        connection.close()


def _postgresql_is_waiting():
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND wait_event_type = 'Lock'"
        )
        return bool(cursor.fetchone())
