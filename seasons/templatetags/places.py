"""The bar of a league's main places."""

from django import template

from players.models import League
from seasons.models import Season
from seasons.queries.league_home import current_season, seasons_of

register = template.Library()


@register.simple_tag
def season_for_places(league: League, shown: Season | str | None) -> Season | None:
    """The season that the page shows, or else the league's current one."""
    if isinstance(shown, Season) and shown.pk and not shown.is_event:
        return shown
    return current_season(league, seasons_of(league))
