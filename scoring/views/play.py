"""Bids and hands on their way in. The outbox gets JSON; a plain form gets a page."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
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
from scoring.actions.playing import BidsDiffer, amend_sent_hand, score_hand
from scoring.engine import SIDES, Hand
from scoring.forms.hand import IN_PLAY_FIELDS, HandForm, InPlayForm, field_values
from scoring.forms.sending import DealerForm, SendingForm
from scoring.models import Game
from scoring.refusals import AlreadyScored, Conflict, HandsDiffer
from scoring.scorecard import hand_labels
from scoring.views.table import card_update, keys_for, scorecard_page

Sending = dict[str, Any]
AnyForm = TypeVar("AnyForm", bound=Form)


class BidTaken(Conflict):
    """A tap would replace a bid that its phone has not seen."""


@require_POST
def bid(request: HttpRequest, key: str) -> HttpResponse:
    game, actor = game_to_keep(request, key)

    def save(sending: Sending) -> None:
        taps = _valid(InPlayForm(request.POST)).taps(
            request.POST.getlist("tapped") or IN_PLAY_FIELDS
        )
        if "was" in request.POST and sending["follows"] == game.card.last_key:
            _check_bid_was_seen(game, request.POST, sending["was"])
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
        if how in ("undo", "fix"):
            hand = _corrected_hand(request, game, sending["follows"]) if how == "fix" else None
            amend_sent_hand(game, which[0], hand, by=actor, request_key=once)
            return ""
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
        adjustment = form.taps(["adjust0", "adjust1", "note"]) if "note" in request.POST else None
        try:
            return score_hand(
                game, change, by=actor, request_key=once, ask=how == "ask", adjustment=adjustment
            ).hand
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


def _check_bid_was_seen(game: Game, tap: QueryDict, was: str) -> None:
    name = tap.get("tapped", "")
    on_card = str(field_values(game.card.in_play.hand).get(name, ""))
    if on_card not in ("", was, tap.get(name)):
        raise BidTaken("Another phone entered a different bid there. Tap yours to replace it.")


def _corrected_hand(request: HttpRequest, game: Game, key: str) -> Hand:
    """The posted hand, read for the place on the card that the hand `key` has."""
    row = game.card.rows.get(key)
    form = HandForm(request.POST, game=game, bids_itself=bool(row and row.bid_itself))
    return _valid(form).hand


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
        elif isinstance(refusal, BidTaken):
            reply["bidTaken"] = True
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
    hands = {"On the card": theirs.hand} if theirs else {}
    versions = {
        whose: [hand_labels.full_words(hand, side) for side in SIDES]
        for whose, hand in (hands | {"On this phone": conflict.mine}).items()
    }
    bids = [hand_labels.bid_words(game.card.in_play.hand, side) for side in SIDES]
    bid_row = [f"Bid {bid}" if bid else "No bid" for bid in bids]
    if bids_differ := isinstance(conflict, BidsDiffer):
        versions = {"On the card": bid_row} | versions
    elif any(bids):  # adding a hand would replace them
        versions["The next hand so far"] = bid_row
    context = {"game": game, "theirs": theirs, "versions": versions, "bids_differ": bids_differ}
    choice = render_to_string("scoring/table.html#choice", context)
    return {"choice": choice, "hand": theirs and theirs.key}
