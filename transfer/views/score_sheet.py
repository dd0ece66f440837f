"""Blank score sheets to print: one match's, or a whole night's."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.addresses import shareable
from scoring.engine.options import Topic
from scoring.engine.rulebook import sentences
from seasons.access import fixture_to_read, season_to_read
from seasons.queries.fixtures import Progress
from seasons.queries.night import night_on, pick_night

HANDS = 14
SHEETS_A_PAGE = 40


@require_safe
def fixture_sheet(request: HttpRequest, key: str, fixture_id: int) -> HttpResponse:
    now, actor = fixture_to_read(request, key, fixture_id)
    season = now.fixture.season
    context = {"league": season.league, "season": season, "actor": actor, "fixture": now.fixture}
    return render(
        request, "transfer/score_sheet.html", context | {"sheets": [_sheet(request, now)]}
    )


@require_safe
def night_sheets(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    """A sheet for each game of the night that has yet to start."""
    season, actor = season_to_read(request, key, season_id)
    night = night_on(season, pick_night(season, request.GET.get("night")))
    games = [(now, number) for now in night.fixtures for number in now.unplayed]
    page = Paginator(games, SHEETS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "league": season.league,
        "season": season,
        "actor": actor,
        "night": night,
        "page": page,
        "sheets": [_sheet(request, now, number) for now, number in page],
    }
    return render(request, "transfer/score_sheet.html", context)


def _sheet(request: HttpRequest, now: Progress, number: int | None = None) -> dict[str, object]:
    fixture, rules = now.fixture, now.fixture.rules
    return {
        "fixture": fixture,
        "number": number,
        "sides": [(name, now.seats[side::2]) for side, name in enumerate(fixture.side_names)],
        "hands": range(1, HANDS + 1),
        "rules": rules,
        "sentences": [sentence.text for topic in Topic for sentence in sentences(rules, topic)],
        "address": shareable(request, fixture.get_absolute_url()),
    }
