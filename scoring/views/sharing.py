"""Sharing a game, and handing its scorekeeping to another phone."""

from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from common.addresses import ADDRESS_COOKIE, address_choices, reach
from common.repeats import RequestKeyForm
from common.views import form_page, posted, refusal_shown, refusals_to, require_get_or_post
from players.access import with_phone
from players.models import Link
from players.phones import set_lasting_cookie, set_phone_cookie
from scoring.access import access_error, actor_for_game, game_to_keep, game_to_watch
from scoring.actions import keeping
from scoring.actions.copies import copy_game
from scoring.queries.keeping import current_link, keepers_of, may_see_link


@require_safe
def share(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    if (picked := request.GET.get("address", "")) in address_choices(request):
        set_lasting_cookie(request, ADDRESS_COOKIE, picked)  # every link and QR code then uses it
    context = {"game": game, "actor": actor, "reach": reach(request)}
    return render(request, "scoring/share.html", context | {"networks": address_choices(request)})


@require_get_or_post
def hand_over(request: HttpRequest, key: str) -> HttpResponse:
    """Shows the scorekeeper link, on its own page so that nobody mistakes it for the watch link."""
    game, actor = game_to_keep(request, key)
    if request.method == "POST":
        with refusal_shown(request):
            keeping.make_keeper_link(game, by=actor, request_key=_request_key(request))
        return redirect("game_hand_over", key)
    link = current_link(game)
    context = {
        "game": game,
        "actor": actor,
        "link": link,
        "shown": link and may_see_link(game, actor),
        "let_in": keepers_of(game).exclude(link=None).exclude(phone=actor.phone_id).count(),
    }
    return render(request, "scoring/hand_over.html", context)


@require_get_or_post
def scorekeeper_link(request: HttpRequest, secret: str) -> HttpResponse:
    links = Link.objects.current().filter(kind=Link.Kind.SCOREKEEPER, game__isnull=False)
    if (link := links.filter(secret=secret).first()) is None:
        return render(request, "scoring/keeper_link.html", status=404)
    game = link.game
    actor, refusals = actor_for_game(request, game), []
    if actor.keeps:
        return redirect(game)
    set_phone_cookie(request)
    if request.method == "POST":
        try:
            keeping.keep_score_by_link(game, link, by=with_phone(request, actor))
            return redirect(game)
        except ValidationError as refusal:
            refusals = refusal.messages
    context = {"game": game, "refusals": refusals}
    return render(request, "scoring/keeper_link.html", context, status=422 if refusals else 200)


@require_POST
def keep(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    if not actor.keeps:
        if refusal := keeping.keep_refusal(game, actor):
            raise access_error(game, actor, refusal)
        with refusal_shown(request):
            keeping.keep_score(game, by=with_phone(request, actor))
    return redirect(game)


@require_get_or_post
def copy(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_watch(request, key)
    if game.league_id:
        raise access_error(game, actor, "A league game is never copied: take up its pad instead.")
    set_phone_cookie(request)
    form = RequestKeyForm(posted(request))
    if form.is_valid():
        with refusals_to(form):
            return redirect(copy_game(request, game, request_key=form.cleaned_data["request_key"]))
    return form_page(request, "scoring/copy.html", form, game=game, actor=actor)


@require_POST
def each_books(request: HttpRequest, key: str) -> HttpResponse:
    game, _ = game_to_keep(request, key)
    keeping.record_each_books(game, on="on" in request.POST)
    return redirect(game)


def _request_key(request: HttpRequest) -> str:
    form = RequestKeyForm(request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors["request_key"].as_data())
    return str(form.cleaned_data["request_key"])
