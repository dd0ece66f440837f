"""A season grants what its league grants."""

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from players.access import Actor, league_to_play_in, league_to_read, league_to_run
from players.models import League
from seasons.models import Season


def season_to_read(request: HttpRequest, key: str, season_id: int) -> tuple[Season, Actor]:
    return _season(*league_to_read(request, key), season_id)


def season_to_play_in(request: HttpRequest, key: str, season_id: int) -> tuple[Season, Actor]:
    return _season(*league_to_play_in(request, key), season_id)


def season_to_run(request: HttpRequest, key: str, season_id: int) -> tuple[Season, Actor]:
    return _season(*league_to_run(request, key), season_id)


def _season(league: League, actor: Actor, season_id: int) -> tuple[Season, Actor]:
    return get_object_or_404(league.seasons, pk=season_id), actor
