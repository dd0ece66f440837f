"""The demo's past is played out by turning Django's clock back.

Actions read the time for themselves, to sign a change and to judge whether it is too late for one.
So they need no way to backdate, which a page could then misuse.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta, tzinfo
from unittest.mock import patch

from django.utils import timezone


class Clock:
    def __init__(self) -> None:
        self.present = self.moment = timezone.now()

    def now(self, tz: tzinfo | None = None) -> datetime:
        return self.moment.astimezone(tz)

    def wait(self, **span: float) -> None:
        self.moment += timedelta(**span)

    @contextmanager
    def running(self) -> Iterator[None]:
        """Replaces the clock of the whole process, so it must never run inside a server."""
        # Fields hold `timezone.now` itself as their default, so what it calls is replaced instead.
        with patch.object(timezone, "datetime", self):
            yield
