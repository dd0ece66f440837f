"""When a league's time zone changes, Friday at 7 p.m. stays Friday at 7 p.m."""

from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from django.db.models import F, Q, QuerySet

from players.models import League
from seasons.models import Booking, Bye, Fixture, Playoff

# A game that is dated this much before it was stored had its date typed in.
_BACKDATED = timedelta(minutes=1)


def keep_clock_times(league: League, was: ZoneInfo, **kwargs: object) -> None:
    """Receives `time_zone_changed`. It moves the times that someone chose or typed.

    A game scored live and a drop-in draw happened at a real moment, which stays.
    """
    fixtures = Fixture.objects.filter(season__league=league)
    scheduled = fixtures.filter(drawn=False)
    byes = Bye.objects.filter(season__league=league).exclude(
        starts_at__in=fixtures.filter(drawn=True).values("starts_at")
    )
    typed = Q(played_at__lt=F("created_at") - _BACKDATED) | Q(in_season__source__gt="")
    scheduled.update(moves=F("moves") + 1)
    for rows, field in (
        (scheduled, "starts_at"),
        (byes, "starts_at"),
        (Playoff.objects.filter(season__league=league), "starts_at"),
        (Booking.objects.filter(playoff__season__league=league), "starts_at"),
        (league.games.filter(typed), "played_at"),
    ):
        _move(rows, field, was, league.zone)


def _move(rows: QuerySet[Any], field: str, was: ZoneInfo, zone: ZoneInfo) -> None:
    moved = [
        rows.model(pk=pk, **{field: moment.astimezone(was).replace(tzinfo=zone)})
        for pk, moment in rows.values_list("pk", field)
    ]
    rows.model.objects.bulk_update(moved, [field], batch_size=200)
