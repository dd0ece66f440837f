from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand

from transfer.backups.file import check_backup, is_backup
from transfer.backups.making import dated_path, make_backup
from transfer.queries.consistent_read import consistent_read
from transfer.queries.holdings import holdings


class Command(BaseCommand):
    help = "Writes everything to one file. Games can be scored meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="or a folder, for a file named by the time")

    def handle(self, *args: Any, **options: Any) -> None:
        path = Path(options["file"]).expanduser().resolve()
        try:
            if path.is_dir():
                path = dated_path(path, "spades")
            elif path.exists() and not _replaceable(path):
                raise SystemExit(f"{path} is there already and is no backup: pick another name.")
            with consistent_read():
                make_backup(path)
                held = holdings()
            check_backup(path)
        except ValidationError:
            raise SystemExit(f"{path} does not read back as written. Use another disk.") from None
        except OSError as error:
            raise SystemExit(
                f"Cannot write {path} ({error.strerror}). No backup was made."
            ) from None
        self.stdout.write(f"Backed up {held} to {path}")
        self.stdout.write("Keep it private: it holds secret links and hashed passwords.")


def _replaceable(path: Path) -> bool:
    return path.is_file() and (not path.stat().st_size or is_backup(path))
