"""The league's first page, a season's standings, the games behind a row, and the TV board."""

import time
from typing import Any, cast

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from players.access import Actor, league_to_read
from players.phones import note_visit
from scoring.models.games import GameQuerySet
from scoring.results import Status
from seasons.engine.ranking import CRITERIA
from seasons.models import Entrant, Season
from seasons.queries.all_time import narrowed_standings, periods_of
from seasons.queries.champions import champion_of
from seasons.queries.closing import champion_in_doubt
from seasons.queries.coming_up import coming_up
from seasons.queries.fixtures import involving
from seasons.queries.league_home import current_season, season_so_far, seasons_of
from seasons.queries.playoff_questions import playoff_news, playoffs_won
from seasons.queries.playoff_race import playoff_marks
from seasons.queries.playoffs import playoff_of, proposed_seeds
from seasons.queries.scorelines import scorelines, tables_in_play
from seasons.queries.standings import end_of_week, standings
from seasons.queries.tv import board_of

GAMES_PER_PAGE = 50


@require_safe
def league_home(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    note_visit(request, league.key)
    seasons = seasons_of(league)
    if season := current_season(league, seasons):
        return _standings_page(request, season, actor, seasons)
    match list(league.seasons.values_list("pk", flat=True)):  # any that it has are tournaments
        case [only]:
            return redirect("tournament", key, only)
        case [_, *_]:
            return redirect("tournaments", key)
    return render(request, "seasons/no_season.html", {"league": league, "actor": actor})


@require_safe
def season_standings(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    league, actor = league_to_read(request, key)
    note_visit(request, league.key)
    seasons = seasons_of(league)
    if season := next((season for season in seasons if season.pk == season_id), None):
        return _standings_page(request, season, actor, seasons)
    return redirect("tournament", key, get_object_or_404(league.seasons, pk=season_id).pk)


@require_safe
def entrant_games(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    league, actor = league_to_read(request, key)
    entrants = Entrant.objects.select_related("season")
    entrant = get_object_or_404(entrants, pk=entrant_id, season__league=league)
    season = entrant.season
    season.league = league
    week = _week_asked(request, season_so_far(season, standings(season)).week)
    table = standings(season, week)
    row = next((row for row in table.rows if row.id == entrant_id), None)
    if not row:  # its only game was abandoned
        return redirect(season)

    theirs = season.games.filter(involving([entrant_id]))
    games = league.games.filter(in_season__in=theirs).exclude(status=Status.ABANDONED)
    if week:
        games = games.filter(played_at__lt=end_of_week(season, week))
    pages = Paginator(games.order_by("-played_at", "-pk"), GAMES_PER_PAGE)
    page = pages.get_page(request.GET.get("page"))
    lines = scorelines(league, cast(GameQuerySet, page.object_list), table.names)
    context = {
        "league": league,
        "actor": actor,
        "season": season,
        "week": week,
        "row": row,
        "in_division": table.in_division(row),
        "champion": champion_of(season),
        "coming": [] if week or season.is_event else coming_up(season, entrant, table.names),
        "page": page,
        "games": [(line, *line.sides_for(entrant_id)) for line in lines],
    }
    return render(request, "seasons/entrant.html", context)


@require_safe
def league_tv(request: HttpRequest, key: str) -> HttpResponse:
    league, _ = league_to_read(request, key)
    season = current_season(league, seasons_of(league))
    context = {
        "league": league,
        "season": season,
        "board": board_of(league, season, time.time()),
        "playoff_marks": playoff_marks(season) if season else None,
    }
    return render(request, "seasons/league_tv.html", context)


def _standings_page(
    request: HttpRequest, season: Season, actor: Actor, seasons: list[Season]
) -> HttpResponse:
    league, table = season.league, standings(season)
    so_far = season_so_far(season, table)
    if week := _week_asked(request, so_far.week):
        table = standings(season, week)
    live = not (week or season.closed_at)
    by_division = bool(table.divisions) and request.GET.get("view") != "overall"
    playoff = playoff_of(season)
    cut = proposed_seeds(table.rows, playoff.size) if playoff and not playoff.confirmed_at else []
    context: dict[str, Any] = {
        "league": league,
        "actor": actor,
        "season": season,
        "tab": "standings",
        "other_seasons": [other for other in seasons if other != season],
        "standings": table,
        "tables": table.divisions.items() if by_division else [("", table.rows)],
        # Reversing an address for each row would cost as much as ranking them.
        "entrant_address": reverse("entrant", args=[league.key, 0]).removesuffix("0/"),
        "as_of": f"?week={week}" if week else "",
        "by_division": by_division,
        "draws": any(row.record.draws for row in table.rows),
        "criteria": [CRITERIA[criterion].lower() for criterion in season.ranking],
        "mine": {row.id for row in table.rows if actor.player_id in row.players},
        "champion": champion_of(season),
        "champion_in_doubt": champion_in_doubt(season),
        "playoff": playoff,
        "playoff_marks": None if week else playoff_marks(season),
        "playoff_news": playoff_news(season),
        "playoffs_won": playoffs_won(season),
        "last_in": cut[-1] if cut and table.played and not by_division else None,
        "so_far": so_far,
        "week": week,
        "earlier_weeks": range(so_far.week - 1, 0, -1),
        "in_play": tables_in_play(league, table.names) if live else [],
    }
    if season.any_four and not week:
        context |= _all_time_context(request, season, actor)
    return render(request, "seasons/standings.html", context)


def _all_time_context(request: HttpRequest, season: Season, actor: Actor) -> dict[str, Any]:
    """A season for any four has no weeks. It is narrowed by `?when=`, and by `?view=`."""
    periods = periods_of(season)
    period = periods.get(request.GET.get("when", ""))
    by_partnership = request.GET.get("view") == "partnerships"
    context: dict[str, Any] = {
        "periods": list(periods.values()),
        "period": period,
        "by_partnership": by_partnership,
        "earlier_weeks": (),
    }
    if period or by_partnership:
        rows = narrowed_standings(season, period, partnerships=by_partnership).rows
        context["tables"] = [("", rows)]
        context["mine"] = {row.id for row in rows if actor.player_id in row.players}
    return context


def _week_asked(request: HttpRequest, latest: int) -> int | None:
    """The week in `?week=`, or None (meaning now) unless it is one of the weeks so far."""
    asked = request.GET.get("week", "")
    return int(asked) if asked and asked in map(str, range(1, latest + 1)) else None
