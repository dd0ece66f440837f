from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand
from django.db import DatabaseError

from transfer.backups.restoring import restore_backup
from transfer.queries.holdings import holdings


class Command(BaseCommand):
    help = "Checks a backup, and restores all of it or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="replace existing data, keeping a copy of it"
        )

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).expanduser()
        try:
            copy = restore_backup(path, replace=options["replace"])
        except (ValidationError, OSError, DatabaseError) as fault:
            raise SystemExit(f"{path} was not restored. {_cause(fault)}") from None
        self.stdout.write(f"Restored {holdings()} from {path}")
        if copy:
            self.stdout.write(f"What was here before is kept as {copy}")


def _cause(fault: Exception) -> str:
    if isinstance(fault, ValidationError):
        return " ".join(fault.messages)
    if isinstance(fault, OSError):
        return f"Cannot use {fault.filename or 'the disk'} ({fault.strerror})."
    return f"The database failed ({str(fault).splitlines()[0]}), and holds what it held."
