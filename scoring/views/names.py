"""The page where a quick game's scorekeeper corrects a mistyped name."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from common.views import form_page, posted, refusals_to, require_get_or_post
from scoring.access import game_to_keep
from scoring.actions.names import correct_names
from scoring.forms.names import NamesForm


@require_get_or_post
def names(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_keep(request, key)
    if game.league_id:
        raise PermissionDenied("In a league, an organizer corrects a name on the roster.")
    form = NamesForm(posted(request), game=game)
    if form.is_valid():
        with refusals_to(form):
            correct_names(game, form.corrections, by=actor)
            return redirect(game)
    return form_page(request, "scoring/names.html", form, game=game, actor=actor)
