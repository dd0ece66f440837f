"""Boards to read across a room. Nobody touches them, so each finds the next game by itself."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from common.views import HtmxRequest
from scoring.access import game_to_watch
from scoring.models import Game
from scoring.queries.tables import Night, game_after
from scoring.scorecard.summary import summary_of
from scoring.views.brought import or_game_only
from scoring.views.line import line_to_watch

PAIRS_SHOWN = 5


@require_safe
@or_game_only
def game_tv(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    if game.table:
        return _go(request, reverse("table_tv", args=[game.table.key]))
    # A link to one game's pad does not open the rest of a closed league.
    shut_out = game.league and game.league.closed and not actor.is_member
    if request.htmx and not shut_out and (rematch := game_after(game)):
        return _go(request, reverse("game_tv", args=[rematch.key]))
    return _board(request, game, {"path": game.get_absolute_url()})


@require_safe
def table_tv(request: HtmxRequest, key: str) -> HttpResponse:
    line, _ = line_to_watch(request, key)
    context = {
        "table": line.table,
        "pairs": line.pairs[:PAIRS_SHOWN],
        "more": len(line.pairs[PAIRS_SHOWN:]),
        "night": Night(line.table),
        "path": line.table.get_absolute_url(),
    }
    return _board(request, line.game, context)


def _board(request: HtmxRequest, game: Game, context: dict[str, Any]) -> HttpResponse:
    context = context | {"game": game, "scorecard": summary_of(game)}
    return render(request, "scoring/tv.html", context)


def _go(request: HtmxRequest, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
