"""One night of a season, for the pages that work on all of its matches."""

from datetime import date

from seasons.models import Season
from seasons.queries.fixtures import not_begun
from seasons.queries.schedule import Night, Stretch, nights


def night_dates(season: Season) -> list[date]:
    times = season.fixtures.order_by().values_list("starts_at", flat=True).distinct()
    return sorted({season.league.night_of(at) for at in times})


def night_on(season: Season, day: date) -> Night:
    found = nights(season, during=Stretch(day, day))
    return found[0] if found else Night(day, season.week_of(day))


def pick_night(season: Season, asked: str | None) -> date:
    """The night that was asked for. Otherwise the latest that lacks a score, or else the next."""
    league, dates = season.league, night_dates(season)
    if named := [day for day in dates if str(day) == asked]:
        return named[0]
    tonight = league.tonight()
    unscored = map(league.night_of, not_begun(season).values_list("starts_at", flat=True))
    upcoming = next((day for day in dates if day >= tonight), max(dates, default=tonight))
    return max((day for day in unscored if day <= tonight), default=upcoming)
