"""`spadesleague COMMAND` is `manage.py COMMAND` with the database made ready first."""

import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands

from spadesleague.database import prepare_database

# These need no database, or see to it themselves.
_UNPREPARED = {
    *("score", "serve", "test", "bench"),
    *("check", "collectstatic", "diffsettings", "makemigrations", "migrate", "showmigrations"),
}
_ASKS_FOR_HELP = {"-h", "--help", "--version"}


def main() -> None:
    arguments = sys.argv[1:]
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in _ASKS_FOR_HELP):
        arguments.insert(0, "serve")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in a code page that lacks most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesleague.settings")
    try:
        django.setup()
        if arguments[0] in get_commands().keys() - _UNPREPARED and not _ASKS_FOR_HELP & {
            *arguments
        }:
            prepare_database()
        execute_from_command_line(["spadesleague", *arguments])
    except ImproperlyConfigured as fault:
        sys.exit(str(fault))
    except KeyboardInterrupt:
        sys.exit(130)
