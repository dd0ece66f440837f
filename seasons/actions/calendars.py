"""The secret in a league's calendar addresses. It is made with the league."""

from common.keys import new_key
from players.models import League
from seasons.models import Calendar


def calendar_secret(league: League) -> str:
    """Makes the secret if the league has none, so a page must not call it."""
    return Calendar.objects.get_or_create(league=league)[0].secret


def replace_calendar_secret(league: League) -> None:
    Calendar.objects.update_or_create(league=league, defaults={"secret": new_key()})
