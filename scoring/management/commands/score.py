import io
import json
import os
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from scoring.engine import Refusal, Sheet
from scoring.engine.gamefile import LARGEST_FILE, result_dict, score_file
from scoring.engine.plain_sheet import plain_sheet


class Command(BaseCommand):
    help = "Scores the games in a game file. Needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="a game file, or - for standard input")
        parser.add_argument("--json", action="store_true", help="print a line of JSON per game")

    def handle(self, *args: str, **options: Any) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="replace")  # not every console has every letter
        refused = False
        try:
            for number, result in enumerate(score_file(_read(options["file"])), 1):
                refused |= isinstance(result, Refusal)
                as_json = options["json"]
                self.stdout.write(
                    json.dumps(result_dict(result)) if as_json else _readable(number, result)
                )
            self.stdout.flush()
        except BrokenPipeError:
            # The reader has gone, as `head` does. Python would complain again on its way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            sys.exit(1)
        if refused:
            sys.exit(1)


def _read(name: str) -> bytes:
    try:
        if name == "-":
            return sys.stdin.buffer.read(LARGEST_FILE + 1)
        with Path(name).open("rb") as file:
            return file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None


def _readable(number: int, result: Sheet | Refusal) -> str:
    heading = "\n" * (number > 1) + f"Game {number}"
    if isinstance(result, Refusal):
        return f"{heading} is refused. {result}"
    return f"{heading}. " + "\n".join(plain_sheet(result))
