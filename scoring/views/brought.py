"""What the old address of a quick game shows, once that game has been brought into a league."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render

from common.views import HtmxRequest
from scoring.access import GameOnly
from scoring.arguments.history import History
from scoring.scorecard import pad
from scoring.scorecard.summary import summary_of

View = Callable[..., HttpResponse]
EVENTS_SHOWN = 100


def or_game_only(view: View) -> View:
    """For someone who has only the game's address, shows one page with nothing of its league."""

    @wraps(view)
    def wrapper(request: HtmxRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except GameOnly as refusal:
            if request.htmx:
                raise  # a page that was open reloads when its update is refused
            game = refusal.game
        page = Paginator(History(game).events[::-1], EVENTS_SHOWN).get_page(request.GET.get("page"))
        context = {
            "game": game,
            "game_only": True,
            "scorecard": summary_of(game),
            "lines": pad.lines(game.card),
            "events": page,
            "page": page,
        }
        return render(request, "scoring/game_only.html", context)

    return wrapper
