"""The scorecard, its fragments, and the pad view."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from common.views import HtmxRequest
from players.access import Actor
from players.phones import note_visit
from scoring.access import game_to_watch, takes_part, visible_game
from scoring.forms.hand import HandForm
from scoring.models import Game
from scoring.results import Status
from scoring.scorecard import drawing, pad


@require_safe
def table(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    note_visit(request, game.key)
    return scorecard_page(request, game, actor)


@require_safe
def card(request: HttpRequest, key: str) -> HttpResponse:
    game = visible_game(request, key)
    headers = {"Version": game.version, "Vary": "Accept-Encoding"}
    if "gzip" not in request.META.get("HTTP_ACCEPT_ENCODING", ""):
        return HttpResponse(drawing.fragment(game), headers=headers)
    packed = drawing.packed_fragment(game)
    return HttpResponse(packed, headers=headers | {"Content-Encoding": "gzip"})


@require_safe
def controls(request: HttpRequest, key: str) -> HttpResponse:
    """What depends on who is asking: notices, buttons and the menu."""
    game, actor = game_to_watch(request, key)
    response = render(request, "scoring/table.html#controls", _controls(game, actor))
    response["Version"] = game.version
    return response


@require_safe
def pad_view(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    template = "scoring/pad.html#pad" if request.htmx else "scoring/pad.html"
    return render(request, template, {"game": game, "actor": actor, "lines": pad.lines(game.card)})


def scorecard_page(
    request: HttpRequest, game: Game, actor: Actor, *, status: int = 200, **more: Any
) -> HttpResponse:
    context = _controls(game, actor) | {
        "parts": drawing.drawn(game),
        "form": keys_for(game) if actor.keeps else None,
        "follows": game.card.last_key,
    }
    return render(request, "scoring/table.html", context | more, status=status)


def keys_for(game: Game, data: QueryDict | None = None, *, follows: str | None = None) -> HandForm:
    """The keys for the hand in play, or for the one after `follows` while that is on the card."""
    card = game.card
    if follows is None or (follows and follows not in card.rows):
        follows = card.last_key
    after = card.rows.get(follows)
    return HandForm(
        data,
        game=game,
        hand=card.in_play.hand,
        bids_itself=card.bids_itself_after(after.number if after else 0),
        dealer=card.dealer,
    )


def _controls(game: Game, actor: Actor) -> dict[str, Any]:
    over = game.status != Status.IN_PLAY
    rematch = Game.objects.filter(key=game.rematch_key).first() if over else None
    at_the_table = takes_part(game, actor)
    return {"game": game, "actor": actor, "rematch": rematch, "at_the_table": at_the_table}
