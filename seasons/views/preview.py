"""The new-season form's preview of its schedule. It saves nothing."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from common.views import HtmxRequest, form_page, refusals_to
from players.access import league_to_run
from seasons.forms.new_season import NewSeasonForm
from seasons.queries.preview import preview


@require_POST
def season_preview(request: HtmxRequest, key: str) -> HttpResponse:
    league, actor = league_to_run(request, key)
    form, planned = NewSeasonForm(request.POST, league), None
    if form.is_valid():
        with refusals_to(form):
            planned = preview(form.season, form.cleaned_data["teams"])
    if request.htmx:
        context = {"form": form, "preview": planned, "live": True}
        return render(request, "seasons/season_preview.html", context)
    return form_page(
        request, "seasons/season_new.html", form, league=league, actor=actor, preview=planned
    )
