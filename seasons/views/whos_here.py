"""Who is there tonight, in a season for any four."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.views import posted, refusals_to
from seasons.access import season_to_play_in
from seasons.actions.whos_here import set_present
from seasons.forms.fixtures import DrawForm
from seasons.queries.whos_here import last_present
from seasons.views.pages import season_form


def whos_here(request: HttpRequest, key: str, season_id: int) -> HttpResponse:
    season, actor = season_to_play_in(request, key, season_id)
    if not season.any_four:
        return redirect(season)
    form = DrawForm(posted(request), season, [player.pk for player in last_present(season)])
    if form.is_valid():
        with refusals_to(form):
            set_present(season, form.cleaned_data["players"], guests=form.cleaned_data["guests"])
            return redirect(season)
    return season_form(request, "seasons/whos_here.html", form, season, actor)
