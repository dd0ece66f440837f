from common.words import some
from players.models import League
from scoring.models import Game


def holdings() -> str:
    """What the whole install holds, in words."""
    leagues, games = League.objects.count(), Game.objects.count()
    return f"{some(leagues, 'league')} and {some(games, 'game')}"
