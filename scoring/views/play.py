"""Bids and hands on their way in. The outbox gets JSON; a plain form gets a page."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_POST, require_safe

from common.keys import derived_key
from common.views import status_of
from players.access import Actor
from scoring import changes
from scoring.access import game_to_keep, visible_game
from scoring.actions.corrections import apply_change
from scoring.actions.games import revise
from scoring.engine import SIDES
from scoring.forms.hand import IN_PLAY_FIELDS, InPlayForm
from scoring.forms.sending import DealerForm, SendingForm
from scoring.models import Game
from scoring.refusals import AlreadyScored, HandsDiffer
from scoring.scorecard import hand_labels
from scoring.views.table import card_update, keys_for, scorecard_page

Sending = dict[str, Any]
AnyForm = TypeVar("AnyForm", bound=Form)


@require_POST
def bid(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_keep(request, key)

    def save(sending: Sending) -> None:
        taps = _valid(InPlayForm(request.POST)).taps(
            request.POST.getlist("tapped") or IN_PLAY_FIELDS
        )
        change = changes.bid(taps, follows=sending["follows"], waited=sending["waited"] or 0)
        revise(game, change, by=actor, request_key=sending["request_key"])

    return _answer(request, game, actor, save)


@require_POST
def dealer(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_keep(request, key)

    def save(sending: Sending) -> None:
        change = changes.pass_deal(_valid(DealerForm(request.POST)).cleaned_data["dealer"])
        revise(game, change, by=actor, request_key=sending["request_key"])

    return _answer(request, game, actor, save)


@require_POST
def score(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_keep(request, key)

    def save(sending: Sending) -> str:
        once = sending["request_key"]
        how, *which = sending["settle"].split("-")
        follows = which[0] if how == "after" else sending["follows"]
        form = _valid(keys_for(game, request.POST, follows=follows))
        if how == "instead":
            change = changes.correct(which[0], form.hand, replaces=int(which[1]))
            apply_change(game, change, by=actor, reason="Two phones differed", request_key=once)
            return change.hand
        change = changes.score(
            form.hand,
            key=once,
            follows=follows,
            deal_passes=form.cleaned_data["misdeal"] != "same",
            waited=sending["waited"] or 0,
        )
        try:
            return revise(game, change, by=actor, request_key=once).hand
        except AlreadyScored as agreed:
            return agreed.entry.key if agreed.entry else ""

    return _answer(request, game, actor, save)


@require_safe
def sums(request: HttpRequest, key: str) -> HttpResponse:
    """The arithmetic of a hand that is not scored yet. It changes nothing."""
    game = visible_game(request, key)
    form = keys_for(game, request.GET)
    context: dict[str, Any] = {"game": game, "form": form}
    if form.is_valid():
        sheet = game.card.sheet.after(form.hand)
        context |= {
            "row": sheet.rows[-1],
            "winner": None if sheet.winner is None else game.side_names[sheet.winner],
            "helped": [
                game.side_names[s] for s in hand_labels.helped_by_renege(game.card, form.hand)
            ],
        }
    response = render(request, "scoring/table.html#sums", context)
    response["Version"] = game.version
    return response


def _valid(form: AnyForm) -> AnyForm:
    if not form.is_valid():
        raise ValidationError([str(error) for errors in form.errors.values() for error in errors])
    return form


def _answer(
    request: HttpRequest, game: Game, actor: Actor, save: Callable[[Sending], str | None]
) -> HttpResponse:
    reply: dict[str, Any]
    from_outbox = request.headers.get("Accept") == "application/json"
    try:
        sending = _valid(SendingForm(request.POST)).cleaned_data
        if not from_outbox:
            # Back brings a page's key again, and only the very same form is a repeat.
            sending["request_key"] = derived_key(request.path, request.POST.urlencode())
        reply, status = {"hand": save(sending)}, 200
    except ValidationError as refusal:
        reply = {"error": " ".join(refusal.messages)}
        status = status_of(refusal)
        if isinstance(refusal, HandsDiffer):
            reply |= _choice(game, refusal)
    if from_outbox:
        card = card_update(request, game)
        return JsonResponse(reply | {"card": card, "version": game.version}, status=status)
    if status == 200:
        return redirect(game)
    follows = request.POST.get("follows", "")
    form = keys_for(game, request.POST, follows=follows)
    form.errors.clear()  # `reply` says it, once
    return scorecard_page(request, game, actor, status=status, form=form, follows=follows, **reply)


def _choice(game: Game, conflict: HandsDiffer) -> dict[str, Any]:
    """Both versions of a hand, and the buttons to choose between them."""
    theirs = conflict.entry
    versions = {"On the card": theirs.hand} if theirs else {}
    context = {
        "game": game,
        "theirs": theirs,
        "versions": {
            whose: [hand_labels.full_words(hand, side) for side in SIDES]
            for whose, hand in (versions | {"On this phone": conflict.mine}).items()
        },
    }
    choice = render_to_string("scoring/table.html#choice", context)
    return {"choice": choice, "hand": theirs and theirs.key}
