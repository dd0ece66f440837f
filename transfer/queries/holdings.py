from django.template.defaultfilters import pluralize

from players.models import League
from scoring.models import Game


def holdings() -> str:
    """What the whole install holds, in words."""
    leagues, games = League.objects.count(), Game.objects.count()
    return f"{leagues:,} league{pluralize(leagues)} and {games:,} game{pluralize(games)}"
