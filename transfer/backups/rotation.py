"""The folder of automatic backups: when another is due, and which old ones to keep."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from common.keys import derived_key
from transfer.backups.file import PARTIAL_SUFFIX, SUFFIX

DAILIES = 7
WEEKLIES = 13
INTERVAL = timedelta(days=1)


def times_to_keep(times: Iterable[datetime]) -> set[datetime]:
    """The latest few, and the first of each of the latest weeks that have any.

    It goes by count, so that a laptop that was off all summer keeps its spring backups.
    """
    latest_first = sorted(times, reverse=True)
    first_of_week = {time.isocalendar()[:2]: time for time in latest_first}
    return {*latest_first[:DAILIES], *list(first_of_week.values())[:WEEKLIES]}


class BackupFolder:
    """This install's automatic backups in a folder, which may also hold anything else."""

    def __init__(self, path: Path) -> None:
        self.path = path
        # The mark keeps two installs that share a folder from counting each other's files.
        self._prefix = f"automatic-{derived_key('automatic backups')[:6]}-"
        self._name_format = f"{self._prefix}%Y%m%d-%H%M%S{SUFFIX}"

    def path_for(self, time: datetime) -> Path:
        return self.path / time.astimezone(UTC).strftime(self._name_format)

    def is_due(self, now: datetime) -> bool:
        return all(now - time >= INTERVAL for time in self._made_by(now))

    def remove_surplus(self, now: datetime) -> None:
        files = self._made_by(now)
        for time in files.keys() - times_to_keep(files):
            files[time].unlink()

    def remove_unfinished(self) -> None:
        """Removes what was left by a process that was killed while it wrote a backup."""
        for file in self.path.glob(f".{self._prefix}*{PARTIAL_SUFFIX}"):
            file.unlink()

    def _made_by(self, now: datetime) -> dict[datetime, Path]:
        """Files by their time. One dated after `now` means a wrong clock, and is left alone."""
        files = {}
        for file in self.path.glob(f"{self._prefix}*"):
            with suppress(ValueError):  # a copy that someone renamed
                files[datetime.strptime(file.name, self._name_format).replace(tzinfo=UTC)] = file
        return {time: file for time, file in files.items() if time <= now}
