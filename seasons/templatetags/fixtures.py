from django import template
from django.utils import timezone

from players.access import Actor
from scoring.models import Game
from seasons.models import Entrant, Fixture, Season
from seasons.queries.fixtures import (
    game_lines,
    involving,
    is_at_event,
    not_begun,
    sequel_of,
)
from seasons.queries.up_next import up_next

register = template.Library()
register.filter(game_lines)
register.simple_tag(up_next)


@register.filter
def all_played(season: Season) -> bool:
    """Whether every scheduled match has begun, and no playoffs are planned."""
    if not_begun(season).exists() or hasattr(season, "playoff"):
        return False
    return season.games.exists()


@register.filter
def overdue_matches(entrant: Entrant) -> int:
    """How many of its matches should have started by now, and have no game."""
    theirs = not_begun(entrant.season).filter(involving([entrant]))
    return theirs.filter(starts_at__lt=timezone.now()).count()


@register.filter
def rematch_label(game: Game) -> str:
    sequel = sequel_of(game)
    if isinstance(sequel, Fixture):
        return "Next game"
    if is_at_event(game):
        return ""
    return "Rematch" if sequel else "Rematch (exhibition)"


@register.filter
def plays_in(actor: Actor, fixture: Fixture) -> bool:
    return fixture.side_of(actor.player_id) is not None
