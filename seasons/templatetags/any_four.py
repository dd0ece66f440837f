from django import template
from django.urls import reverse

from players.models import League
from scoring.models import Game
from scoring.results import Status
from seasons.models import Season
from seasons.queries.standings import Row
from seasons.queries.whos_here import tonight_in

register = template.Library()
register.simple_tag(tonight_in)


@register.filter
def has_brought_games(league: League) -> bool:
    return league.games.exclude(brought_at=None).exists()


@register.filter
def partnership_address(row: Row, league: League) -> str:
    """An imported game may not name both partners, and then there is no page for them."""
    if len(row.players) != 2:
        return league.get_absolute_url()
    return reverse("partnership", args=[league.key, *sorted(row.players)])


@register.filter
def tonights_any_four_season(game: Game) -> Season | None:
    """The running season for any four that this game counts in, if it was finished tonight."""
    if not game.league or game.status != Status.FINISHED or not hasattr(game, "in_season"):
        return None
    season = game.in_season.season
    tonight = game.league.night_of(game.played_at) == game.league.tonight()
    return season if tonight and season.any_four and not season.closed_at else None
