"""The secret in a league's calendar addresses. It is made when it is first asked for."""

from players.models import League
from seasons.models import Calendar


def calendar_secret(league: League) -> str:
    return Calendar.objects.get_or_create(league=league)[0].secret


def replace_calendar_secret(league: League) -> None:
    Calendar.objects.filter(league=league).delete()
