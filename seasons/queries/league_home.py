"""What the league's first page and its TV board show around the standings."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet

from players.models import League
from seasons.models import Fixture, Season
from seasons.queries.scorelines import Scoreline, latest_results
from seasons.queries.standings import Standings, cached_for_season, week_at


@dataclass(frozen=True)
class SeasonSoFar:
    latest: list[Scoreline]
    week: int  # of the latest result; 0 before any
    weeks: int  # on the schedule; 0 without one


def seasons_of(league: League) -> list[Season]:
    """The league's seasons, latest first. Its tournaments have pages of their own."""
    seasons = league.seasons.without_events().select_related("playoff")
    return list(seasons.order_by("-first_night", "-pk"))


def current_season(league: League, seasons: list[Season]) -> Season | None:
    """The latest season under way, or else the next to begin, or else the last one closed."""
    still_open = [season for season in seasons if not season.closed_at]
    tonight = league.tonight()
    under_way = [season for season in still_open if season.first_night <= tonight]
    return next(iter(under_way or still_open[::-1] or seasons), None)


def season_so_far(season: Season, table: Standings) -> SeasonSoFar:
    def compute() -> SeasonSoFar:
        latest = latest_results(season, table.names)
        week = season.week_of(latest[0].night) if latest else 0
        last = [] if season.is_open else list(_last_fixture(season.pk))
        return SeasonSoFar(latest, week, week_at(season, *last[0]) if last else 0)

    return cached_for_season(season, "so_far", compute)


def _last_fixture(season_id: int) -> QuerySet[Fixture, Any]:
    fixtures = Fixture.objects.regular_season().filter(season=season_id)
    return fixtures.order_by("-starts_at").values_list("starts_at")[:1]
