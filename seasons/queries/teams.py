"""Which entrants of a league's seasons are the same team."""

from django.db.models import QuerySet

from players.models import Player
from scoring.results import Status
from seasons.engine.identity import Entry, assign_teams, read_entries
from seasons.models import Entrant, Season, Seed
from seasons.models.seasons import EntrantQuerySet
from seasons.queries.fixtures import SIDES, involving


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


def taking_part(season: Season) -> EntrantQuerySet:
    """The season's entrants, without any that exist only because of an abandoned game.

    Those are kept, since the game may be resumed.
    """
    entrants = Entrant.objects.filter(season=season)
    if not (season.is_open or season.any_four):
        return entrants
    abandoned = season.games.filter(game__league=season.league_id, game__status=Status.ABANDONED)
    idle = {pk for sides in abandoned.values_list(*SIDES) for pk in sides if pk}
    if not idle:
        return entrants
    for meetings in (season.games.not_abandoned(), season.fixtures.all()):
        idle = idle.difference(*meetings.filter(involving(idle)).values_list(*SIDES))
    idle -= set(Seed.objects.filter(entrant__in=idle).values_list("entrant", flat=True))
    return entrants.exclude(pk__in=idle, team_name="", division="")
