"""What the whole install holds. A league that is being imported or deleted does not count."""

from common.words import some
from players.models import League
from scoring.models import Game


def holdings() -> str:
    leagues, games = _counts()
    return f"{some(leagues, 'league')} and {some(games, 'game')}"


def holds_anything() -> bool:
    return any(_counts())


def _counts() -> tuple[int, int]:
    leagues = League.objects.filter(hidden_at=None)
    return leagues.count(), Game.objects.filter(league__hidden_at=None).count()
