"""Opening a season, its settings and its rules."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from common.repeats import content_key
from common.views import form_page, posted, refusals_to
from common.words import some
from players.access import league_to_run
from players.models import Link
from players.queries import link_path
from scoring.views.rules_page import rules_page
from seasons.access import season_to_read, season_to_run
from seasons.actions.room import WouldMove, change_room
from seasons.actions.seasons import change_settings, open_season
from seasons.forms.new_season import NewSeasonForm
from seasons.forms.season_settings import RoomForm, SeasonSettingsForm
from seasons.queries.schedule import balance_line, nights
from seasons.views.pages import season_form


def season_new(request: HttpRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    pasted = "" if league.seasons.exists() else request.session.get("roster", "")
    form = NewSeasonForm(posted(request), league, pasted)
    if form.is_valid():
        name, *facts = (form.cleaned_data[f] for f in ("name", "rules", "first_night", "teams"))
        with refusals_to(form):
            season = open_season(league, name, *facts, **form.settings)
            request.session.pop("roster", None)
            request.session["opened"] = {str(season.pk): content_key(request.POST)}
            return redirect("season_ready", key, season.pk)
        # A double tap: the season has been made since this form was drawn.
        since = form.cleaned_data["follows"]
        if since is not None and (made := league.seasons.filter(name=name, pk__gt=since).first()):
            # After Back, other content is no repeat, and the form says that the name is taken.
            sent = content_key(request.POST)
            if request.session.get("opened", {}).get(str(made.pk), sent) == sent:
                return redirect("season_ready", key, made.pk)
    return form_page(request, "seasons/season_new.html", form, league=league, actor=actor)


def season_ready(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    schedule = nights(season)
    context = {
        "league": season.league,
        "season": season,
        "actor": actor,
        "join_path": link_path(season.league, Link.Kind.JOIN),
        "entrants": season.entrants.count(),
        "nights": schedule,
        "fixtures": sum(len(night.fixtures) for night in schedule),
        "balance": balance_line(season),
    }
    return render(request, "seasons/season_ready.html", context)


def season_settings(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    form = SeasonSettingsForm(posted(request), season)
    if form.is_valid():
        with refusals_to(form):
            change_settings(season, **form.cleaned_data)
            messages.success(request, "The season’s settings are saved.")
            return redirect(season)
    return season_form(request, "seasons/season_settings.html", form, season, actor)


def season_room(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_run(request, key, season_id)
    room = {name: getattr(season, name) for name in RoomForm.base_fields}
    form, would = RoomForm(posted(request), initial=room), None
    if form.is_valid():
        ask_first = request.POST.get("sure_of") != form.asked
        try:
            with refusals_to(form):
                moved = change_room(season, **form.cleaned_data, ask_first=ask_first)
                messages.success(request, f"The room is saved. {some(moved, 'match')} moved.")
                return redirect("season_schedule", key, season_id)
        except WouldMove as preview:
            would = preview
    return season_form(request, "seasons/season_room.html", form, season, actor, would=would)


@require_safe
def season_rules(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_read(request, key, season_id)
    context = {"league": season.league, "season": season, "actor": actor, "tab": "rules"}
    return render(request, "seasons/rules.html", context | rules_page(season.rules, request.GET))
