"""What the pages that take a form share."""

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse

from players.access import Actor
from players.views.pages import form_page
from seasons.models import Season


def season_form(
    request: HttpRequest, page: str, form: BaseForm, season: Season, actor: Actor, **more: object
) -> HttpResponse:
    context = {"season": season, "league": season.league, "actor": actor, **more}
    return form_page(request, f"seasons/{page}.html", form, **context)
