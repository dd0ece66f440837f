"""A season's rules page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from scoring.views.rules_page import rules_page
from seasons.access import season_to_read


@require_safe
def season_rules(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_read(request, key, season_id)
    context = {"league": season.league, "season": season, "actor": actor, "tab": "rules"}
    return render(request, "seasons/rules.html", context | rules_page(season.rules, request.GET))
