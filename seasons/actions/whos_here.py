"""Saying who is there tonight, in a season for any four."""

from collections.abc import Sequence

from django.core.exceptions import ValidationError

from players.actions.roster import add_typed_players
from players.locks import current_players
from players.models import Player
from seasons.actions.lock import changing
from seasons.models import Attendance, Season

MOST_PRESENT = 24


def set_present(season: Season, players: Sequence[Player], *, guests: Sequence[str] = ()) -> None:
    """Replaces who is there tonight. Guests join the roster."""
    with changing(season):
        present = {*current_players(players), *add_typed_players(season.league, guests)}
        if not 4 <= len(present) <= MOST_PRESENT:
            raise ValidationError(f"Check 4 to {MOST_PRESENT} players. That makes {len(present)}.")
        Player.objects.filter(pk__in=[player.pk for player in present]).update(retired=False)
        season.attendance.all().delete()
        night = season.league.tonight()
        Attendance.objects.bulk_create(
            Attendance(season=season, player=player, night=night) for player in present
        )
