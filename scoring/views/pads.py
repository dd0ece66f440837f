"""An organizer's list of the phones that keep a league game's score."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from players.access import Actor
from scoring.access import access_error, game_to_watch
from scoring.actions.keeping import take_pad_away
from scoring.models import Game
from scoring.queries.keeping import current_link, pad_holders


@require_safe
def game_pads(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = _game_to_run(request, key)
    context = {"game": game, "actor": actor, "link": current_link(game)}
    return render(request, "scoring/pads.html", context | {"holders": pad_holders(game)})


@require_POST
def take_away(request: HttpRequest, key: str, keeper_id: int) -> HttpResponse:
    game, actor = _game_to_run(request, key)
    take_pad_away(game, keeper_id, by=actor)
    messages.success(request, "That phone no longer has the pad.")
    return redirect("game_pads", key)


def _game_to_run(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    game, actor = game_to_watch(request, key)
    if not actor.organises:
        raise access_error(game, actor, "Only an organizer of this game’s league can do that.")
    return game, actor
