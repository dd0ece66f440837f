"""What the league's first page and its TV board show around the standings."""

from dataclasses import dataclass

from django.db.models import Max
from django.utils import timezone

from players.models import League
from seasons.models import Season
from seasons.queries.scorelines import Scoreline, results_of, scorelines
from seasons.queries.standings import Standings, by_version, week_at

LATEST_RESULTS = 6


@dataclass(frozen=True)
class SoFar:
    latest: list[Scoreline]
    week: int  # of the latest result; 0 before any
    weeks: int  # on the schedule; 0 without one


def seasons_of(league: League) -> list[Season]:
    """The latest first."""
    return list(league.seasons.select_related("playoff").order_by("-first_night", "-pk"))


def current_season(league: League, seasons: list[Season]) -> Season | None:
    """The latest that is under way, or else the next to begin, or else the last one closed."""
    still_open = [season for season in seasons if not season.closed_at]
    tonight = league.night_of(timezone.now())
    under_way = [season for season in still_open if season.first_night <= tonight]
    return next(iter(under_way or still_open[::-1] or seasons), None)


def season_so_far(season: Season, table: Standings) -> SoFar:
    def work_out() -> SoFar:
        latest = scorelines(season.league, results_of(season)[:LATEST_RESULTS], table.names)
        last = None
        if not season.is_open:
            last = season.fixtures.filter(playoff_round=None).aggregate(at=Max("starts_at"))["at"]
        week = season.week_of(latest[0].night) if latest else 0
        return SoFar(latest, week, week_at(season, last) if last else 0)

    return by_version(season, "so_far", work_out)
