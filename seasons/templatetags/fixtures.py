from typing import Any

from django import template

from players.access import Actor
from scoring.models import Game
from seasons.models import Fixture, Season
from seasons.queries.fixtures import (
    game_lines,
    name_sides,
    not_begun,
    sequel_of,
    waiting_claims,
)
from seasons.queries.schedule import describe, game_in_play, still_to_play

register = template.Library()
register.filter(game_lines)

_MOST_OVERDUE = 3


@register.simple_tag
def up_next(season: Season, actor: Actor) -> dict[str, Any]:
    """What this player sits down to next, and the forfeits that wait on them or for them."""
    claimed = [claim.fixture for claim in waiting_claims(season).select_related("fixture")]
    name_sides(claimed)
    found: dict[str, Any] = {
        "claimed": [f for f in claimed if actor.organises or plays_in(actor, f)]
    }
    if not actor.player_id:
        return found
    if game := game_in_play(season, actor.player_id):
        return found | {"game": game}
    fixtures = [one for one in still_to_play(season, actor.player_id) if one.fixture not in claimed]
    overdue = [one for one in fixtures[1:] if one.overdue][:_MOST_OVERDUE]
    describe(season, fixtures[:1] + overdue)
    return found | {"now": fixtures[0] if fixtures else None, "overdue": overdue}


@register.filter
def all_played(season: Season) -> bool:
    """The schedule has run its course, and nothing has been set up to follow it."""
    if not_begun(season).exists() or hasattr(season, "playoff"):
        return False
    return season.games.exists()


@register.filter
def rematch_label(game: Game) -> str:
    sequel = sequel_of(game)
    if isinstance(sequel, Fixture):
        return "Next game"
    return "Rematch" if sequel else "Rematch (friendly)"


@register.filter
def plays_in(actor: Actor, fixture: Fixture) -> bool:
    return fixture.side_of(actor.player_id) is not None
