"""A tournament that starts from the home page has a league of its own, which nobody need see."""

from collections.abc import Sequence

from django.db.models import Count, F, QuerySet

from players.models import League
from tournaments.models import Tournament


def standing_alone() -> QuerySet[Tournament]:
    """Those that are their league's only season, and share its name."""
    named_alike = Tournament.objects.filter(season__name=F("season__league__name"))
    return named_alike.annotate(seasons=Count("season__league__seasons")).filter(seasons=1)


def lone_tournaments(leagues: Sequence[League]) -> dict[int, Tournament]:
    """Fills the `lone_tournaments` slot."""
    found = standing_alone().filter(season__league__in=leagues).select_related("season__league")
    return {tournament.season.league_id: tournament for tournament in found}
