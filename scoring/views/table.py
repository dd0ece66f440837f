"""The scorecard, its fragments, and the pad view."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from common.slots import ask_slot
from players.access import Actor
from players.phones import note_visit
from scoring.access import actor_for_game, game_to_watch, takes_part, visible_game
from scoring.forms.hand import HandForm
from scoring.models import Game
from scoring.results import Status
from scoring.scorecard import pad
from scoring.scorecard.stamps import Stamp, keys_shape
from scoring.scorecard.summary import summary_of
from scoring.scorecard.updates import shared_update
from scoring.views.brought import or_game_only


@require_safe
@or_game_only
def table(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    note_visit(request, game.key)
    return scorecard_page(request, game, actor)


@require_safe
def card(request: HttpRequest, key: str) -> HttpResponse:
    game = visible_game(request, key)
    return HttpResponse(card_update(request, game), headers={"Version": game.version})


@require_safe
def controls(request: HttpRequest, key: str) -> HttpResponse:
    """The notices, buttons and menu, which a page from an earlier release fetches apart."""
    game, actor = game_to_watch(request, key)
    response = render(request, "scoring/table.html#controls", _context(game, actor))
    response["Version"] = game.version
    return response


@require_safe
@or_game_only
def pad_view(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    context = {"game": game, "actor": actor, "lines": pad.lines(game.card)}
    return render(request, "scoring/pad.html", context)


def scorecard_page(
    request: HttpRequest, game: Game, actor: Actor, *, status: int = 200, **more: Any
) -> HttpResponse:
    return render(request, "scoring/table.html", _context(game, actor) | more, status=status)


def card_update(request: HttpRequest, game: Game) -> str:
    """HTML from which htmx brings the asking page up to date."""
    shown = request.headers.get("Card-Shown")
    if shared := shared_update(game, Stamp.parse(shown) if shown else None):
        return shared
    # Messages are in no region, so they must wait for a real page load.
    context = _context(game, actor_for_game(request, game)) | {"messages": ()}
    return render_to_string("scoring/table.html", context, request)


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


def _context(game: Game, actor: Actor) -> dict[str, Any]:
    over = game.status != Status.IN_PLAY
    rematch = Game.objects.filter(key=game.rematch_key).first() if over else None
    clock_start = ask_slot("clock_start", game) if game.card.rules.time_limit else None
    return {
        "game": game,
        "actor": actor,
        "scorecard": summary_of(game),
        "rematch": rematch,
        "at_the_table": takes_part(game, actor),
        "form": keys_for(game) if actor.keeps else None,
        "keys_shape": keys_shape(game, clock_start or game.created_at),
        "clock_start": clock_start or game.created_at,
        "follows": game.card.last_key,
    }
