"""One write to a season at a time, so that a check still holds when its write is made."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction

from players.live import touch_league
from seasons.models import Fixture, Season
from seasons.queries.fixtures import Progress, progress


@contextmanager
def changing(season: Season) -> Iterator[None]:
    """Raising the league's version is the lock, because SQLite has no `select_for_update`."""
    with transaction.atomic():
        touch_league(season.league_id)
        if not Season.objects.filter(pk=season.pk, closed_at=None).exists():
            raise ValidationError(
                f"{season} is closed. An organiser can reopen it in its settings."
            )
        yield


@contextmanager
def changing_fixture(fixture: Fixture) -> Iterator[Progress]:
    """Gives the fixture as it now stands."""
    with changing(fixture.season):
        if not (current := fixture.season.fixtures.filter(pk=fixture.pk).first()):
            raise ValidationError("This fixture has just been taken off the schedule.")
        yield progress(current)
