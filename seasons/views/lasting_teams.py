"""A team's seasons, where an organizer joins it to another team or parts a season from it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from common.views import posted, refusal_shown, refusals_to, require_get_or_post
from seasons.access import entrant_to_run
from seasons.actions.lasting_teams import join_teams, part_team
from seasons.forms.lasting_teams import JoinTeamsForm
from seasons.queries.teams import every_season_of
from seasons.views.pages import season_form


@require_get_or_post
def team_seasons(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    entrant, actor = entrant_to_run(request, key, entrant_id)
    history = list(every_season_of(entrant))
    form = JoinTeamsForm(posted(request), history)
    if form.is_valid():
        other = form.teams[form.cleaned_data["other"]]
        with refusals_to(form):
            join_teams(entrant, other)
            messages.success(request, f"{history[-1]} and {other} are now one team.")
            return redirect("team_seasons", key, entrant_id)
    context = {"entrant": history[-1], "history": history[::-1]}
    return season_form(request, "seasons/team_seasons.html", form, entrant.season, actor, **context)


@require_POST
def team_part(request: HttpRequest, key: str, entrant_id: int) -> HttpResponse:
    entrant, _ = entrant_to_run(request, key, entrant_id)
    with refusal_shown(request):
        part_team(entrant)
        messages.success(request, f"{entrant} in {entrant.season} is now a team of its own.")
    return redirect("team_seasons", key, entrant_id)
