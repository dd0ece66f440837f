"""A season's teams, and merging two names on the roster."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.views import form_page, posted, refusals_to
from common.words import some
from players.access import Actor, league_to_run
from seasons.access import entrant_to_run, season_to_read, season_to_run
from seasons.actions import teams
from seasons.actions.merges import merge_players
from seasons.actions.playoffs import seed_without
from seasons.forms.teams import MergeForm, TeamForm
from seasons.models import Entrant
from seasons.queries.fixtures import involving, not_begun
from seasons.queries.playoffs import bracket_of
from seasons.views.pages import season_form


def season_teams(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    find = season_to_run if request.method == "POST" else season_to_read
    season, actor = find(request, key, season_id)
    form = TeamForm(posted(request), season)
    if form.is_valid():
        with refusals_to(form):
            entrant = teams.join_late(season, form.team)
            fixtures = season.fixtures.filter(involving([entrant])).count()
            scheduled = f", with {some(fixtures, 'match')}" if fixtures else ""
            messages.success(request, f"{entrant} joined{scheduled}.")
            return redirect("season_teams", key, season_id)
    entrants = sorted(
        season.entrants.select_related("first", "second"),
        key=lambda entrant: (entrant.division, entrant.name.casefold()),
    )
    return season_form(request, "seasons/teams.html", form, season, actor, entrants=entrants)


def team_edit(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    entrant, actor = entrant_to_run(request, key, entrant_id)
    form = TeamForm(posted(request), entrant.season, entrant)
    if form.is_valid() and not entrant.season.rotates:
        with refusals_to(form):
            teams.change_team(entrant, form.team)
            messages.success(request, f"Saved {entrant}.")
            return redirect("season_teams", key, entrant.season_id)
        entrant.refresh_from_db()
    return _team_page(request, form, entrant, actor)


@require_POST
def team_withdraw(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    entrant, actor = entrant_to_run(request, key, entrant_id)
    try:
        with transaction.atomic():
            if request.POST.get("playoffs") == "reseed":
                seed_without(entrant)
            teams.withdraw(entrant, by=actor, forfeits=request.POST.get("rest") == "forfeits")
    except ValidationError as refusal:
        return _show_refusal(request, entrant, actor, refusal)
    messages.success(request, f"{entrant} withdrew. What was played stays.")
    return redirect("season_teams", key, entrant.season_id)


@require_POST
def team_bring_back(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    entrant, actor = entrant_to_run(request, key, entrant_id)
    try:
        teams.bring_back(entrant, by=actor)
    except ValidationError as refusal:
        return _show_refusal(request, entrant, actor, refusal)
    left = not_begun(entrant.season).filter(involving([entrant])).count()
    to_play = f", with {some(left, 'match')} to play" if left else ""
    messages.success(request, f"{entrant}: back in the season{to_play}.")
    return redirect("season_teams", key, entrant.season_id)


def player_merge(request: HttpRequest, key: str) -> HttpResponse:
    """Merges two players. That cannot be undone, so the first POST only shows a preview."""
    league, actor = league_to_run(request, key)
    form = MergeForm(posted(request), league, initial={"duplicate": request.GET.get("duplicate")})
    if form.is_valid() and "confirmed" in request.POST:
        duplicate, kept = form.cleaned_data["duplicate"], form.cleaned_data["kept"]
        with refusals_to(form):
            merge_players(duplicate, kept)
            messages.success(request, f"{duplicate} is now {kept}, with every game kept.")
            return redirect("league_players", key)
    return form_page(request, "seasons/merge.html", form, league=league, actor=actor)


def _show_refusal(
    request: HttpRequest, entrant: Entrant, actor: Actor, refusal: ValidationError
) -> HttpResponse:
    messages.error(request, " ".join(refusal.messages))
    response = _team_page(request, TeamForm(None, entrant.season, entrant), entrant, actor)
    response.status_code = 422
    return response


def _team_page(
    request: HttpRequest, form: TeamForm, entrant: Entrant, actor: Actor
) -> HttpResponse:
    left = not_begun(entrant.season).filter(involving([entrant])).count()
    context: dict[str, object] = {"entrant": entrant, "left": left}
    if (bracket := bracket_of(entrant.season)) and entrant.pk in bracket.seeded:
        context["still_in_playoffs"] = entrant.pk not in bracket.places
        if seeds := bracket.seeds_without(entrant.pk):
            context["replacement"] = bracket.names[seeds[-1]]
    return season_form(request, "seasons/team_edit.html", form, entrant.season, actor, **context)
