"""`spadesleague COMMAND` is `manage.py COMMAND` with the database made ready first."""

import io
import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line, get_commands, load_command_class

from spadesleague import __version__
from spadesleague.startup import prepare_database

# These need no database, or prepare it themselves.
_SKIP_DATABASE_SETUP = {
    *("bracket", "score", "serve", "test", "bench"),
    *("check", "collectstatic", "diffsettings", "makemigrations", "migrate", "showmigrations"),
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write a pipe in a code page that lacks most names.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "spadesleague.settings")
    if sys.argv[1:2] in (["bracket"], ["score"]):
        os.environ["SPADES_SECRET_KEY"] = "unused"  # or the settings make a folder to keep one in
    try:
        django.setup()
        _run(sys.argv[1:] or ["serve"])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except BrokenPipeError:  # as under `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        sys.exit(130)


def _run(arguments: list[str]) -> None:
    match arguments:
        case ["help" | "--help" | "-h"]:
            print(_help_text())
        case ["version" | "--version"]:
            print(f"Spades League {__version__}")
        case [option, *_] if option.startswith("-"):
            _run(["serve", *arguments])
        case [command, *options]:
            needs_database = command in get_commands().keys() - _SKIP_DATABASE_SETUP
            if arguments == ["migrate"] or (needs_database and not {"-h", "--help"} & {*options}):
                prepare_database(to_back_up=command == "backup")
            execute_from_command_line(["spadesleague", *arguments])


def _help_text() -> str:
    lines = [
        f"  {name:16}{load_command_class(app, name).help}"
        for name, app in sorted(get_commands().items())
        if app != "axes" and not app.startswith("django.")
    ]
    more = "Add --help to one for its options. Django's own commands, such as shell, work too."
    return "\n".join(["Spades League's commands:", *lines, more])
