"""The lock that every write to a tournament takes."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction

from seasons.actions.lock import changing
from tournaments.actions.calling import keep_moving
from tournaments.models import SignUp, Tournament

GONE = "That sign-up is gone: it was withdrawn, removed or paired with another."


@contextmanager
def changing_tournament(tournament: Tournament) -> Iterator[None]:
    """Locks and reloads the tournament. Afterward, free tables go to the matches that are ready."""
    season = tournament.season
    with transaction.atomic():
        with changing(season):
            tournament.refresh_from_db()
            tournament.season = season
            yield
        keep_moving(tournament)


@contextmanager
def changing_sign_up(sign_up: SignUp) -> Iterator[None]:
    tournament = sign_up.tournament
    with changing_tournament(tournament):
        try:
            sign_up.refresh_from_db()
        except SignUp.DoesNotExist:
            raise ValidationError(GONE) from None
        sign_up.tournament = tournament
        yield
