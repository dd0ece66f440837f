"""The bracket, the organizer's steps to set it up, and closing the season."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.forms.models import model_to_dict
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from common.views import posted, refusal_shown, refusals_to
from seasons.access import season_to_read, season_to_run
from seasons.actions import playoffs as actions
from seasons.actions.closing import close_season, reopen_season
from seasons.forms.playoffs import ChampionForm, PlanForm, RulingForm, SeedsForm
from seasons.models import Season
from seasons.queries.bracket_rounds import ruling_sentences, trees_of
from seasons.queries.closing import contenders, loose_ends
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import Bracket, bracket_of, playoff_of, proposed_seeds
from seasons.queries.standings import standings
from seasons.views.pages import season_form


@require_safe
def playoffs(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_read(request, key, season_id)
    context: dict[str, Any] = {"league": season.league, "season": season, "actor": actor}
    context["tab"] = "playoffs"
    if playoff := playoff_of(season):
        bracket = Bracket(playoff)
        context["playoff"] = playoff
        context["trees"] = trees_of(bracket, lambda one: reverse("fixture", args=[key, one.pk]))
        if bracket.seeded:
            set_aside = season.fixtures.filter(playoff_round__isnull=False, playoff_slot=None)
            asked = questions(bracket)
            context |= {
                "questions": asked,
                "winner": None if asked else bracket.names.get(bracket.champion or 0),
                "places": [(place, bracket.names[team]) for team, place in bracket.places.items()],
                "rulings": ruling_sentences(bracket),
                "set_aside": [
                    (fixture, bracket.names[fixture.home_id], bracket.names[fixture.away_id])
                    for fixture in set_aside
                ],
            }
    return render(request, "seasons/playoffs.html", context)


def plan(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    playoff = playoff_of(season)
    initial = model_to_dict(playoff) if playoff else _default_plan(season)
    form = PlanForm(posted(request), season, initial)
    if form.is_valid():
        with refusals_to(form):
            actions.plan_playoffs(season, **form.cleaned_data)
            return redirect(
                "season_playoffs" if bracket_of(season) else "playoff_seeds", key, season_id
            )
    return season_form(request, "seasons/playoff_plan.html", form, season, actor, playoff=playoff)


def seeds(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    if not (playoff := playoff_of(season)):
        return redirect("playoff_plan", key, season_id)
    rows, bracket = standings(season).rows, Bracket(playoff)
    absent, proposed = bracket.passed_over, bracket.seeded
    if "again" in request.GET or not proposed:
        absent = [row.id for row in rows if str(row.id) in request.GET.getlist("absent")]
        proposed = proposed_seeds(rows, playoff.size, absent)
    form = SeedsForm(posted(request), playoff, rows, proposed)
    if form.is_valid():
        with refusals_to(form):
            actions.confirm_seeds(season, form.seeds, form.best_of, absent)
            messages.success(request, "The seeds are confirmed.")
            return redirect("season_playoffs", key, season_id)
    ranks = [row.rank for row in rows]
    at_stake = {row.rank for row in rows if row.id in proposed and ranks.count(row.rank) > 1}
    context = {
        "rows": rows,
        "absent": absent,
        "level": [row for row in rows if row.rank in at_stake and row.rank and not row.withdrawn],
        "loose": loose_ends(season),
    }
    return season_form(request, "seasons/playoff_seeds.html", form, season, actor, **context)


@require_POST
def cancel(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, _ = season_to_run(request, key, season_id)
    with refusal_shown(request):
        actions.cancel_playoffs(season)
    return redirect("season_playoffs", key, season_id)


def ruling(request: HttpRequest, key: str, season_id: int, question_key: str) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    bracket = bracket_of(season)
    asked = {question.key: question for question in questions(bracket)} if bracket else {}
    if question_key not in asked:
        messages.info(request, actions.ALREADY_SETTLED)
        return redirect("season_playoffs", key, season_id)
    form = RulingForm(posted(request), asked[question_key])
    if form.is_valid():
        with refusals_to(form):
            actions.rule_on(season, question_key, **form.cleaned_data, by=actor)
            return redirect("season_playoffs", key, season_id)
    return season_form(request, "seasons/playoff_ruling.html", form, season, actor)


def close(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    rows, why = contenders(season)
    form = ChampionForm(posted(request), rows, why)
    if form.is_valid():
        with refusals_to(form):
            close_season(season, form.cleaned_data.get("champion"))
            return redirect(season)
    context = {"contenders": rows, "why": why, "loose": loose_ends(season)}
    return season_form(request, "seasons/season_close.html", form, season, actor, **context)


@require_POST
def reopen(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, _ = season_to_run(request, key, season_id)
    reopen_season(season)
    messages.success(request, f"{season} is open again.")
    return redirect(season)


def _default_plan(season: Season) -> dict[str, Any]:
    """The form's defaults: four teams, a week after the last match or else within the hour."""
    soon = timezone.localtime().replace(minute=0, second=0, microsecond=0) + timedelta(hours=1)
    last = season.fixtures.last()
    after = timezone.localtime(last.starts_at) + timedelta(weeks=1) if last else soon
    size, starts_at = min(season.entrants.count(), 4), max(after, soon)
    return {
        "size": size,
        "starts_at": starts_at,
        "days_apart": 0,
        "double": False,
        "reset_final": True,
    }
