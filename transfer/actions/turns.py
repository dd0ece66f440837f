"""A league that is being imported or deleted, in transactions too short to hold up a tap."""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.models import League

T = TypeVar("T")

ROWS_PER_TURN = 1000
_MAX_PAUSE_SECONDS = 0.11  # SQLite's waiting writers try again at least every 0.1


class TakenOver(ValidationError):
    def __init__(self) -> None:
        super().__init__("That was interrupted, and nothing was kept. Try again.")


class HiddenLeague:
    """Each turn moves `League.hidden_at` on, so one that stays put marks abandoned work."""

    def __init__(self, league: League) -> None:
        self.league = league
        self._rest_until = 0.0

    @contextmanager
    def turn(self) -> Iterator[None]:
        """One transaction, with the league locked. Raises TakenOver if another has had a turn."""
        # SQLite has no queue for its lock. A waiting writer sleeps about as long as it has waited.
        time.sleep(max(0, self._rest_until - time.monotonic()))
        now = timezone.now()
        with transaction.atomic():
            began = time.monotonic()
            as_left = League.objects.filter(pk=self.league.pk, hidden_at=self.league.hidden_at)
            if not as_left.update(hidden_at=now):
                raise TakenOver
            yield
        self.league.hidden_at, ended = now, time.monotonic()
        self._rest_until = ended + min(ended - began, _MAX_PAUSE_SECONDS)


def in_turns(sized: Iterable[tuple[T, int]]) -> Iterator[list[T]]:
    """Groups things, each given with its number of rows, into what one turn can write."""
    group: list[T] = []
    rows = 0
    for one, size in sized:
        if group and rows + size > ROWS_PER_TURN:
            yield group
            group, rows = [], 0
        group.append(one)
        rows += size
    if group:
        yield group
