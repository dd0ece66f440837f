"""A player's own page of the current season: next match, playoff picture, schedule and results."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from players.access import Actor, league_to_read
from scoring.results import Status
from seasons.models import Season
from seasons.queries.champions import champion_of
from seasons.queries.coming_up import coming_up
from seasons.queries.fixtures import involving
from seasons.queries.league_home import current_season, seasons_of
from seasons.queries.playoff_race import planned_race, playoff_sentence
from seasons.queries.scorelines import scorelines
from seasons.queries.standings import Row, standings
from stats.games import Record, Subject
from stats.ledger import ledger_of

LATEST_RESULTS = 20


@require_safe
def my_team(request: HttpRequest, key: str) -> HttpResponse:
    """`?team=` picks an entrant, for a watcher or for a player with several partners."""
    league, actor = league_to_read(request, key)
    season = current_season(league, seasons_of(league))
    rows = standings(season).rows if season else []
    mine = [row for row in rows if actor.player_id in row.players]
    mine.sort(key=lambda row: (row.withdrawn, -row.record.games))
    asked = [row for row in rows if str(row.id) == request.GET.get("team")]
    row = next(iter(asked + mine), None)
    context = {
        "league": league,
        "actor": actor,
        "season": season,
        "tab": "my_team",
        "row": row,
        "is_mine": row in mine,
        "others": [one for one in mine or rows if one != row],
    }
    if season and row:
        context |= _team_context(season, row, actor)
    return render(request, "stats/my_team.html", context)


def _team_context(season: Season, row: Row, actor: Actor) -> dict[str, Any]:
    league, table = season.league, standings(season)
    names = table.names
    coming = coming_up(season, season.entrants.get(pk=row.id), names)
    following = next((one for one in coming if not one.bye), None)
    match = following.match if following else None
    games = league.games.filter(in_season__in=season.games.filter(involving([row.id])))
    games = games.exclude(status=Status.ABANDONED).order_by("-played_at", "-pk")
    return {
        "champion": champion_of(season),
        "in_division": table.in_division(row),
        "bye": coming[0] if coming and coming[0].bye else None,
        "next": following,
        "can_start": match and not (match.claim or match.fixture.on_hold) and match.has(actor),
        "rivalries": _rivalries(season, row, following.opponents) if following else [],
        "playoff_sentence": playoff_sentence(season, row.id),
        "in_a_race": planned_race(season) is not None,
        "later": [one for one in coming[1:] if one is not following],
        "games": [
            (line, *line.sides_for(row.id))
            for line in scorelines(league, games[:LATEST_RESULTS], names)
        ],
    }


def _rivalries(
    season: Season, row: Row, opponents: tuple[int, ...]
) -> list[tuple[Subject, Subject, Record]]:
    """The entrant's all-time record against each of these opponents."""
    ledger = ledger_of(season.league)
    us = ledger.roster.entrant(row.id)
    rivals = filter(None, map(ledger.roster.entrant, opponents))
    return [(us, rival, ledger.record(us, against=rival)) for rival in rivals] if us else []
