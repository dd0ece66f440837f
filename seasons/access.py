"""A season grants what its league grants."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from players.access import Actor, league_to_play_in, league_to_read, league_to_run
from players.models import League
from seasons.models import Entrant, Season
from seasons.queries.fixtures import Progress, progress


def season_to_read(request: HttpRequest, key: str, season_id: int) -> tuple[Season, Actor]:
    league, actor = league_to_read(request, key)
    return get_object_or_404(league.seasons, pk=season_id), actor


def season_to_play_in(request: HttpRequest, key: str, season_id: int) -> tuple[Season, Actor]:
    return _season(*league_to_play_in(request, key), season_id)


def season_to_run(request: HttpRequest, key: str, season_id: int) -> tuple[Season, Actor]:
    return _season(*league_to_run(request, key), season_id)


def _season(league: League, actor: Actor, season_id: int) -> tuple[Season, Actor]:
    """A tournament's season changes only from its desk."""
    return get_object_or_404(league.seasons.without_events(), pk=season_id), actor


def fixture_to_read(request: HttpRequest, key: str, fixture_id: int) -> tuple[Progress, Actor]:
    league, actor = league_to_read(request, key)
    return _fixture(league.seasons.all(), fixture_id), actor


def fixture_to_play(request: HttpRequest, key: str, fixture_id: int) -> tuple[Progress, Actor]:
    league, actor = league_to_play_in(request, key)
    now = _fixture(league.seasons.without_events(), fixture_id)
    if not now.open_to(actor):
        raise PermissionDenied("Only this match’s players, or an organizer, can do that.")
    return now, actor


def fixture_to_run(request: HttpRequest, key: str, fixture_id: int) -> tuple[Progress, Actor]:
    league, actor = league_to_run(request, key)
    return _fixture(league.seasons.without_events(), fixture_id), actor


def fixture_to_rule_on(request: HttpRequest, key: str, fixture_id: int) -> tuple[Progress, Actor]:
    now, actor = fixture_to_run(request, key, fixture_id)
    if not now.ruled_by(actor):
        raise PermissionDenied("You play in this match, so it goes to an organizer who does not.")
    return now, actor


def entrant_to_run(request: HttpRequest, key: str, entrant_id: int) -> tuple[Entrant, Actor]:
    league, actor = league_to_run(request, key)
    entrants = Entrant.objects.select_related("season__league", "first", "second")
    return get_object_or_404(
        entrants, pk=entrant_id, season__in=league.seasons.without_events()
    ), actor


def _fixture(seasons: QuerySet[Season], fixture_id: int) -> Progress:
    season = get_object_or_404(seasons, fixtures__id=fixture_id)
    return progress(get_object_or_404(season.fixtures, pk=fixture_id))
