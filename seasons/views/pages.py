"""What a season's views share: a form's page, and a match that is gone."""

from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from common.views import form_page
from players.access import Actor, league_to_read
from seasons.models import Fixture, Season


def season_form(
    request: HttpRequest,
    template: str,
    form: BaseForm,
    season: Season,
    actor: Actor,
    **more: object,
) -> HttpResponse:
    context = {"season": season, "league": season.league, "actor": actor, **more}
    return form_page(request, template, form, **context)


def unless_removed(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Explains a page, a form or a calendar's link for a match that has left the schedule."""

    @wraps(view)
    def checked(request: HttpRequest, key: str, fixture_id: int, **ids: int) -> HttpResponse:
        try:
            return view(request, key, fixture_id, **ids)
        except Http404:
            if Fixture.objects.filter(pk=fixture_id).exists():
                raise
        league, actor = league_to_read(request, key)
        if request.method != "POST":
            context = {"league": league, "actor": actor}
            return render(request, "seasons/fixture_removed.html", context, status=404)
        messages.error(
            request,
            "That match has changed or left the schedule, so nothing was started or saved. "
            "Check what you play next.",
        )
        return redirect(league)

    return checked
