"""Answering a notice: That's right, OK, or picking what to dispute."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_GET, require_POST

from common.views import refusal_shown
from players.access import league_to_play_in
from scoring.access import game_to_correct_or_dispute
from scoring.actions.notices import accept_result, clear_notices
from scoring.queries.notices import MAX_NOTICES
from scoring.scorecard.hand_list import hand_lines


@require_POST
def notice_seen(request: HttpRequest, key: str, revision: int) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    clear_notices(game, by=actor, revision=revision)
    return _back(request, game.get_absolute_url())


@require_POST
def accept(request: HttpRequest, key: str) -> HttpResponse:
    """Accepts results. `results` holds a "key:revision" for each game, with spaces between."""
    league, actor = league_to_play_in(request, key)
    sent = (one.partition(":") for one in request.POST.get("results", "").split()[:MAX_NOTICES])
    shown = {
        game: int(number) for game, _, number in sent if number.isdecimal() and len(number) < 9
    }
    for game in league.games.filter(key__in=filter(str.isalnum, shown)).order_by("pk"):
        try:
            accept_result(game, by=actor, revision=shown[game.key])
        except ValidationError as refusal:
            messages.error(request, refusal.messages[0])
    return _back(request, league.get_absolute_url())


@require_POST
def accept_one(request: HttpRequest, key: str, revision: int) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    with refusal_shown(request):
        accept_result(game, by=actor, revision=revision)
    return _back(request, game.get_absolute_url())


@require_GET
def what_to_dispute(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    if game.card.declared:
        return redirect("game_declare", key)
    hands = [line for line in hand_lines(game, game.card) if line.number]
    context = {"game": game, "actor": actor, "hands": hands}
    return render(request, "scoring/what_to_dispute.html", context)


def _back(request: HttpRequest, otherwise: str) -> HttpResponse:
    page = request.POST.get("next", "")
    ours = page.startswith("/") and url_has_allowed_host_and_scheme(page, allowed_hosts=None)
    return redirect(page if ours else otherwise)
