"""Which entrants of a league's seasons are the same team."""

from django.db.models import QuerySet

from players.models import Player
from seasons.engine.identity import Entry, assign_teams, read_entries
from seasons.models import Entrant


def league_entries(league_id: int) -> list[Entry]:
    """The league's entrants that are teams, oldest season first."""
    entrants = Entrant.objects.filter(season__league=league_id).oldest_first()
    return read_entries(
        entrants.values_list("pk", "season", "team", "team_name", "first", "second"),
        Player.objects.filter(league=league_id).values_list("pk", "name", "merged_into"),
    )


def every_season_of(entrant: Entrant) -> QuerySet[Entrant]:
    """The entrants of its team or, where partners rotate, of its player. The oldest is first."""
    team_of = assign_teams(league_entries(entrant.season.league_id))
    if team := team_of.get(entrant.pk):
        same = Entrant.objects.filter(pk__in=[pk for pk in team_of if team_of[pk] == team])
    elif entrant.first_id:
        same = Entrant.objects.filter(first=entrant.first_id, second=None, team_name="")
    else:
        same = Entrant.objects.filter(pk=entrant.pk)
    return same.select_related("season", "first", "second").oldest_first()
