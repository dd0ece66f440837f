"""Locks a season's league, and reloads the season, match or team that a write is about."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction

from players.live import touch_league
from seasons.actions.consequences import advancing_afterward
from seasons.models import Entrant, Fixture, Season
from seasons.queries.fixtures import Progress, progress

TEAM_GONE = "A team was just merged into another, or removed. Look at the teams again."


@contextmanager
def changing(season: Season) -> Iterator[None]:
    """Locks the league, raises its version and reloads the season, which must not be closed.

    Afterward, in the same transaction, the season advances to match what was written.
    """
    league = season.league
    with transaction.atomic():
        touch_league(league.pk)
        try:
            season.refresh_from_db()
        except Season.DoesNotExist:
            raise ValidationError(f"{season} was just removed. Pick another season.") from None
        season.league = league
        if season.closed_at:
            raise ValidationError(
                f"{season} is closed. An organizer can reopen it in its settings."
            )
        with advancing_afterward(season):
            yield


@contextmanager
def changing_fixture(fixture: Fixture) -> Iterator[Progress]:
    """Gives the match as it now stands."""
    with changing(fixture.season):
        if not (current := fixture.season.fixtures.filter(pk=fixture.pk).first()):
            raise ValidationError("This match has just been taken off the schedule.")
        yield progress(current)


@contextmanager
def changing_entrant(entrant: Entrant) -> Iterator[None]:
    """Also reloads the entrant, whose players a merge may have changed."""
    season = entrant.season
    with changing(season):
        try:
            entrant.refresh_from_db()
        except Entrant.DoesNotExist:
            raise ValidationError(TEAM_GONE) from None
        entrant.season = season
        yield
