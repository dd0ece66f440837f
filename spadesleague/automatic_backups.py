"""The daily backup that `serve` makes, and whether the last attempt failed."""

import logging
import subprocess
import threading
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from spadesleague.locks import exclusive
from spadesleague.startup import django_command
from transfer.backups.rotation import BackupFolder
from transfer.queries.holdings import holds_anything

# In memory, because a full disk could not record it. Each process finds out by its own attempt.
failing = threading.Event()
logger = logging.getLogger(__name__)


class BackupFailed(Exception):
    pass


def back_up_if_due() -> None:
    """Logs a failure and sets `failing`. It never raises, so that there is a next attempt."""
    folder = BackupFolder(settings.BACKUP_DIR)
    try:
        if folder.is_due(timezone.now()) and holds_anything():
            _back_up(folder)
    except Exception as error:
        logger.error("The automatic backup to %s failed: %s", folder.path, error)
        failing.set()
    else:
        failing.clear()


def _back_up(folder: BackupFolder) -> None:
    folder.path.mkdir(mode=0o700, parents=True, exist_ok=True)
    with exclusive(folder.path / ".lock"):
        now = timezone.now()
        if folder.is_due(now):  # unless another process made it while this one waited
            folder.remove_unfinished()
            _write_and_check(folder.path_for(now))
            folder.remove_surplus(now)


def _write_and_check(path: Path) -> None:
    """Runs `backup` as a process of its own, so that it takes no time from this one's requests."""
    result = subprocess.run(
        django_command("backup", str(path)),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if result.returncode:
        path.unlink(missing_ok=True)
        raise BackupFailed(result.stderr.strip() or f"It ended with status {result.returncode}.")
