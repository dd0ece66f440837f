from django.db import transaction

from players.live import touch_league
from players.models import NAME_LENGTH, League, Organiser, User


@transaction.atomic
def create_league(name: str, time_zone: str, user: User | None = None) -> League:
    """Without a user it has no organiser until someone opens its organiser link."""
    league = League.objects.create(name=name, time_zone=time_zone)
    if user:
        Organiser.objects.create(league=league, user=user, name=user.username[:NAME_LENGTH])
    return league


@transaction.atomic
def change_league(league: League, *, name: str, time_zone: str, closed: bool) -> None:
    League.objects.filter(pk=league.pk).update(name=name, time_zone=time_zone, closed=closed)
    touch_league(league.pk)
