"""What the old address of a quick game shows, once that game has been brought into a league."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from scoring.access import GameOnly
from scoring.arguments.history import History
from scoring.scorecard import pad
from scoring.scorecard.summary import summary_of

View = Callable[..., HttpResponse]


def or_game_only(view: View) -> View:
    """For someone who has only the game's address, shows one page with nothing of its league."""

    @wraps(view)
    def wrapper(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(request, *args, **kwargs)
        except GameOnly as refusal:
            game = refusal.game
        context = {
            "game": game,
            "game_only": True,
            "scorecard": summary_of(game),
            "lines": pad.lines(game.card),
            "events": History(game).events[::-1],
        }
        return render(request, "scoring/game_only.html", context)

    return wrapper
