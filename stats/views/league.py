"""Records, leaderboards and ratings: for a league, and for one of its seasons."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from players.access import league_to_read
from seasons.access import season_to_read
from seasons.models import Season
from seasons.queries.standings import ranks_by_week, standings
from stats.boards import leaderboards
from stats.charts.people import rank_chart
from stats.games import Kind, Subject
from stats.ledger import Ledger, ledger_of
from stats.measures import ALL_NILS, COVERS, NILS
from stats.nights import games_by_night, with_recaps
from stats.ratings import PROVISIONAL_UNDER, START, Rating
from stats.records import awards

KINDS: dict[Kind, str] = {"player": "Players", "pair": "Partnerships", "team": "Teams"}
NIL_STATS = {stat.slug for stat in (ALL_NILS, NILS, COVERS)}


@require_safe
def records(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    context = {"league": league, "actor": actor, "seasons": league.seasons.order_by("-first_night")}
    context |= _awards_and_boards(request, ledger_of(league), None, first_choice="player")
    return render(request, "stats/records.html", context)


@require_safe
def season_stats(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_read(request, key, season_id)
    ledger = ledger_of(season.league)
    context = {
        "league": season.league,
        "actor": actor,
        "season": season,
        "tab": "stats",
        "chart": rank_chart(standings(season).rows, ranks_by_week(season)),
        "nights": with_recaps(
            ledger, list(games_by_night(ledger.games_in(season.pk)).items())[-1:]
        ),
        **_awards_and_boards(request, ledger, season, first_choice="team"),
    }
    return render(request, "stats/season.html", context)


@require_safe
def ratings(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_read(request, key)
    ledger = ledger_of(league)
    tables = {"Players": ledger.roster.players.values(), "Teams": ledger.roster.teams.values()}
    context = {
        "league": league,
        "actor": actor,
        "tables": {title: _by_rating(ledger, set(rows)) for title, rows in tables.items() if rows},
        "any_games": bool(ledger.games),
        "start": START,
        "provisional_under": PROVISIONAL_UNDER,
    }
    return render(request, "stats/ratings.html", context)


def _awards_and_boards(
    request: HttpRequest, ledger: Ledger, season: Season | None, *, first_choice: Kind
) -> dict[str, Any]:
    season_id = season.pk if season else None
    games = ledger.games_in(season_id)
    lineups = {lineup for game in games for lineup in game.lineups}
    present = {who.kind for one in lineups for who in (*one.players, one.pair, one.team) if who}
    kinds = {kind: title for kind, title in KINDS.items() if kind in present}
    wanted = request.GET.get("of"), first_choice, *kinds
    kind = next((kind for want in wanted for kind in kinds if kind == want), first_choice)
    boards = ledger.cached(leaderboards, season_id, kind)
    barred = NIL_STATS if season and not (season.rules.nil or season.rules.blind_nil) else ()
    return {
        "games": len(games),
        "awards": [
            award
            for award in ledger.cached(awards, season_id)
            if award.holders or award.stat_slug not in barred
        ],
        "kinds": kinds,
        "kind": kind,
        "boards": [board for board in boards if board.places],
        "unfilled": [
            board.category
            for board in boards
            if not (board.places or board.category.stat_slug in barred)
        ],
    }


def _by_rating(ledger: Ledger, subjects: set[Subject]) -> list[tuple[int | None, Subject, Rating]]:
    """Ranks the subjects by rating. Provisional ratings come last, with no rank."""
    rows = sorted(
        ((who, ledger.ratings.of(who.rated_as)) for who in subjects),
        key=lambda row: (row[1].provisional, not row[1].games, -row[1].points, row[0].name),
    )
    points = [rating.points for _, rating in rows]
    return [
        (None if rating.provisional else points.index(rating.points) + 1, who, rating)
        for who, rating in rows
    ]
