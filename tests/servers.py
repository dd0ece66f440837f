"""The real server, as a child process on loopback, against the test database."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from django.conf import settings
from django.db import connection

COMMAND = [sys.executable, "-m", "spadesleague"]
WINDOWS = sys.platform == "win32"


def database_url():
    database = connection.settings_dict
    if connection.vendor == "sqlite":
        return f"sqlite:///{quote(str(database['NAME']))}"
    user, password, host = (quote(database[part], safe="") for part in ("USER", "PASSWORD", "HOST"))
    port = f":{database['PORT']}" if database["PORT"] else ""
    return f"postgres://{user}:{password}@{host}{port}/{database['NAME']}"


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.005)
    return result


@contextmanager
def unreadable(model):
    """Every process that reads this table meanwhile gets a database error."""
    with connection.cursor() as cursor:
        cursor.execute(f"ALTER TABLE {model._meta.db_table} RENAME TO away")
        try:
            yield
        finally:
            cursor.execute(f"ALTER TABLE away RENAME TO {model._meta.db_table}")


class Server:
    """`start()` after `stop()` or `kill()` comes back on the same port."""

    def __init__(self, folder, environment):
        self.port, self.process = 0, None
        self.stdout, self.stderr = folder / "stdout", folder / "stderr"
        self.environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "tests.server_settings",
            "DATABASE_URL": database_url(),
            **environment,
        }

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        return self.stderr.read_text("utf-8")

    def start(self):
        with self.stdout.open("wb") as stdout, self.stderr.open("ab") as stderr:
            self.process = subprocess.Popen(
                [*COMMAND, "serve", "--host", "127.0.0.1", "--port", str(self.port)],
                cwd=settings.BASE_DIR,
                env=self.environment,
                stdout=stdout,
                stderr=stderr,
                creationflags=subprocess.CREATE_NEW_PROCESS_GROUP if WINDOWS else 0,
            )
        self.port = int(wait_until(self._announced)[1])

    def _announced(self):
        assert self.process.poll() is None, self.log
        return re.search(rb"running at http://127\.0\.0\.1:(\d+)/", self.stdout.read_bytes())

    def stop(self):
        """As Ctrl-C does."""
        self.process.send_signal(signal.CTRL_BREAK_EVENT if WINDOWS else signal.SIGINT)
        self.process.wait(30)

    def terminate(self):
        """As a service manager does."""
        self.process.terminate()
        self.process.wait(30)

    def kill(self):
        self.process.kill()
        self.process.wait(30)


@pytest.fixture
def start_server(transactional_db, tmp_path_factory):
    """`start_server(SPADES_URL=...)` starts one more, with those settings."""
    servers = []

    def start_server(**environment):
        servers.append(Server(tmp_path_factory.mktemp("server"), environment))
        servers[-1].start()
        return servers[-1]

    yield start_server
    for server in servers:
        server.kill()
        print(server.log, file=sys.stderr)  # pytest shows it when the test fails


@pytest.fixture
def server(start_server):
    return start_server()
