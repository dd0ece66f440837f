from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from common.views import HtmxRequest
from seasons.access import season_to_read
from seasons.queries.playoff_race import planned_race, playoff_marks
from seasons.queries.standings import standings
from stats.playoff_chances import chances_in


@require_safe
@vary_on_headers("HX-Request")
def playoff_chances(request: HtmxRequest, key: str, season_id: int) -> HttpResponse:
    """Pages fetch this after they have loaded, so that none waits for the simulation."""
    season, actor = season_to_read(request, key, season_id)
    race, marked = planned_race(season), playoff_marks(season)
    chances = chances_in(season, race, marked) if race and marked else {}
    rows = [row for row in standings(season).rows if row.id in chances and not row.withdrawn]
    rows.sort(key=lambda row: -chances[row.id])
    context = {
        "league": season.league,
        "actor": actor,
        "season": season,
        "race": race,
        "lines": [(row, chances[row.id], actor.player_id in row.players) for row in rows],
    }
    return render(request, f"stats/playoff_chances.html{'#chances' * bool(request.htmx)}", context)
