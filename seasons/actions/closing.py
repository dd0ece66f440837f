"""Closing a season names its champion. Its pages stay, and it can be reopened."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.live import touch_league
from seasons.actions.consequences import advance
from seasons.models import Season
from seasons.queries.closing import contenders


@transaction.atomic
def close_season(season: Season, champion_id: int | None = None) -> None:
    """Closes the season. `champion_id` is optional where the results allow only one champion."""
    touch_league(season.league_id)
    season.refresh_from_db()
    if season.closed_at:
        return
    advance(season)  # in case its rows were stored straight through the ORM
    allowed: list[int | None] = [row.id for row in contenders(season)[0]]
    if champion_id is None and len(allowed) == 1:
        champion_id = allowed[0]
    if champion_id not in (allowed or [None]):
        raise ValidationError("Choose the champion from those whom the results now allow.")
    season.closed_at, season.champion_id = timezone.now(), champion_id
    season.save(update_fields=["closed_at", "champion"])


@transaction.atomic
def reopen_season(season: Season) -> None:
    touch_league(season.league_id)
    season.closed_at = season.champion = None
    season.save(update_fields=["closed_at", "champion"])
    advance(season)  # the bracket of a closed season does not follow corrections
