"""Starting up, as a host meets it: each test runs the real command in a new folder."""

import json
import os
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
from django.conf import settings

from tests.server.clients import command, finish, start_command
from tests.servers import WINDOWS

COUNT_LEAGUES = (
    "shell",
    "-v0",
    "-c",
    "from players.models import *; print(League.objects.count())",
)
SERVE = ("serve", "--host", "127.0.0.1", "--port", "0")


@pytest.fixture
def unwritable(tmp_path):
    """Not even root can make a folder inside a file."""
    (tmp_path / "file").touch()
    return tmp_path / "file" / "data"


def sentence(result):
    assert (result.returncode, result.stdout) == (1, "")
    (line,) = result.stderr.splitlines()
    return line


def test_two_commands_at_once_share_a_new_folder_and_one_secret_key(tmp_path):
    show_key = "; from django.conf import settings; print(settings.SECRET_KEY, settings.DEBUG)"
    arguments = (*COUNT_LEAGUES[:-1], COUNT_LEAGUES[-1] + show_key)
    started = [start_command(tmp_path / "new", *arguments) for _ in range(2)]
    outputs = [finish(process).stdout.split() for process in started]
    assert outputs == 2 * [["0", (tmp_path / "new/secret-key").read_text("utf-8"), "False"]]
    assert not list(tmp_path.glob("new/before-upgrade-*"))


def test_an_upgrade_first_keeps_a_copy_of_the_database(tmp_path):
    command(tmp_path, "migrate", "contenttypes")  # as an older version left it
    result = command(tmp_path, *COUNT_LEAGUES)

    assert result.stdout == "0\n"
    (copy,) = tmp_path.glob("before-upgrade-*.sqlite3")
    assert copy.name in result.stderr
    with closing(sqlite3.connect(copy)) as old:
        assert old.execute("SELECT DISTINCT app FROM django_migrations").fetchall() == [
            ("contenttypes",)
        ]


def test_a_port_in_use_gets_one_sentence(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        result = command(tmp_path, "--host", "127.0.0.1", "--port", port)
    assert sentence(result).startswith(f"Port {port} is in use")


@pytest.mark.parametrize("arguments", [SERVE, COUNT_LEAGUES], ids=["serve", "shell"])
def test_a_folder_that_cannot_be_written_gets_one_sentence(unwritable, arguments):
    assert f"Cannot write to the data folder {unwritable}" in sentence(
        command(unwritable, *arguments)
    )


def test_scoring_a_file_needs_no_folder_and_makes_none(tmp_path):
    hands = [{"bids": [4, 3, 3, 2], "team_books": [8, 5]}]
    game = json.dumps({"format": 1, "rules": {"preset": "standard"}, "hands": hands})
    result = command(tmp_path / "data", "score", "-", "--json", typed=game)
    assert json.loads(result.stdout)["totals"] == [71, 50]
    assert not (tmp_path / "data").exists()


def test_a_damaged_database_gets_one_sentence_and_is_left_alone(tmp_path):
    (file := tmp_path / "spades.sqlite3").write_bytes(b"not a database" * 100)
    assert "restore a backup" in sentence(command(tmp_path, *SERVE))
    assert file.read_bytes() == b"not a database" * 100


def test_postgresql_out_of_reach_gets_one_sentence_without_the_password(tmp_path):
    with socket.socket() as silent:  # bound but not listening, so it refuses
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://spades:hunter2@127.0.0.1:{silent.getsockname()[1]}/spades"
        line = sentence(command(tmp_path, *SERVE, DATABASE_URL=url))
    assert "check DATABASE_URL" in line
    assert "hunter2" not in line


def test_a_wrong_setting_gets_one_sentence(tmp_path):
    assert sentence(command(tmp_path, *SERVE, SPADES_SIGN_UP="maybe")) == (
        "SPADES_SIGN_UP must be on or off, not 'maybe'."
    )


def test_an_https_address_is_all_that_the_deployment_check_asks_for(tmp_path):
    result = command(tmp_path, "check", "--deploy", SPADES_URL="https://spades.example.org")
    assert result.stdout == "System check identified no issues (0 silenced).\n"


def test_help_lists_our_commands_and_not_the_frameworks(tmp_path):
    listed = {line.split()[0] for line in command(tmp_path, "--help").stdout.splitlines()}
    assert {"serve", "score", "standings"} <= listed
    assert "makemessages" not in listed


@pytest.mark.skipif(WINDOWS, reason="It limits the size of files, as a stand-in for a full disk.")
def test_manage_py_migrates_a_new_folder_which_can_be_backed_up_once_it_is_full(tmp_path):
    def manage(*arguments, room="unlimited"):
        plain = {"DATABASE_URL": "", "DJANGO_SETTINGS_MODULE": "spadesleague.settings"}
        limited = ["sh", "-c", f'ulimit -f {room} && exec "$@"', "sh"]
        return subprocess.run(
            [*limited, sys.executable, "-B", settings.BASE_DIR / "manage.py", *arguments],
            env=os.environ | plain | {"SPADES_DATA_DIR": str(tmp_path / "data")},
            capture_output=True,
            encoding="utf-8",
        )

    assert manage(*COUNT_LEAGUES).stdout == "0\n"
    # Room for a small backup, but not for the 32 kB file that SQLite opens beside a database.
    refusal = sentence(manage(*COUNT_LEAGUES, room=16))
    assert "free some space" in refusal
    assert "move that file" not in refusal
    assert manage("backup", tmp_path, room=16).stdout.startswith("Backed up 0 leagues")
