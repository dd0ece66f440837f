"""Rendering a form on one of a season's pages."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from common.views import form_page
from players.access import Actor
from seasons.models import Season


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
