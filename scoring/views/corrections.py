"""A view for each kind of correction. Each builds its draft and passes it to `propose`."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse

from common.views import HtmxRequest, posted
from scoring import changes, fairness
from scoring.access import access_error, game_to_correct_or_dispute
from scoring.card import Entry
from scoring.changes import Change, Kind
from scoring.engine import Hand
from scoring.forms.corrections import (
    ConfirmOnlyDraft,
    CorrectDraft,
    Draft,
    InsertDraft,
    ResultDraft,
    SeatsDraft,
)
from scoring.models import Game, Move
from scoring.queries.timeline import timeline
from scoring.results import Result
from scoring.views.proposing import propose


def correct(request: HtmxRequest, key: str, hand: str) -> HttpResponse:
    """Corrects a hand. With `?before=N`, the form starts as the hand was before revision N."""
    game, actor = game_to_correct_or_dispute(request, key)
    entry = _entry_or_404(game, hand)
    if entry.voided:
        if request.POST:
            messages.error(request, "Someone took this hand off the card, so nothing was done.")
            return redirect("hand", key, hand)
        return redirect(reverse("hand_insert", args=[key], query={"restore": hand}))
    earlier = _hand_before_revision(game, request.GET.get("before", ""))
    start = earlier or (_hand_before_misdeal(game, entry) if entry.hand.misdeal else entry.hand)
    draft = CorrectDraft(posted(request), game=game, entry=entry, hand=start)
    return propose(request, game, actor, draft, filled_in=earlier is not None)


def void(request: HtmxRequest, key: str, hand: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    change = changes.void(hand, replaces=_entry_or_404(game, hand).revision)
    return propose(request, game, actor, ConfirmOnlyDraft(change))


def undo(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    entry = game.card.entry(request.POST.get("hand", game.card.last_key))
    if entry is None:
        messages.info(request, "No hand has been scored, so there is nothing to undo.")
        return redirect(game)
    return propose(
        request, game, actor, ConfirmOnlyDraft(changes.undo(entry.key, replaces=entry.revision))
    )


def insert(request: HtmxRequest, key: str) -> HttpResponse:
    """Inserts a missing hand. With `?restore=KEY`, the form starts from that voided hand."""
    game, actor = game_to_correct_or_dispute(request, key)
    _require_seats(game)
    voided = game.card.entry(request.GET.get("restore", ""))
    follows = game.card.standing_at(voided.key) if voided else game.card.last_key
    draft = InsertDraft(posted(request), game=game, follows=follows, hand=voided and voided.hand)
    return propose(request, game, actor, draft, filled_in=voided is not None)


def seats(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    _require_seats(game)
    return propose(request, game, actor, SeatsDraft(posted(request), game=game))


def declare(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    return propose(request, game, actor, ResultDraft(posted(request), game=game))


def abandon(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    return propose(request, game, actor, ConfirmOnlyDraft(Change(Kind.ABANDON)))


def resume(request: HtmxRequest, key: str) -> HttpResponse:
    game, actor = game_to_correct_or_dispute(request, key)
    return propose(request, game, actor, ConfirmOnlyDraft(Change(Kind.RESUME)))


def amend(request: HtmxRequest, key: str, dispute_id: int) -> HttpResponse:
    """Lets whoever decides a dispute apply a different change, starting from the one asked for."""
    game, actor = game_to_correct_or_dispute(request, key)
    dispute = get_object_or_404(game.disputes, pk=dispute_id)
    entry = game.card.entry(dispute.hand)
    if not dispute.is_open or (entry and entry.voided):
        return redirect(dispute)
    if Move.Act.AMEND not in fairness.allowed_acts(actor, dispute):
        raise access_error(game, actor, "Only whoever decides this dispute can amend it.")
    sent, asked = posted(request), dispute.change_on(game.card).data
    hand = Hand.from_dict(asked["hand"]) if "hand" in asked else entry and entry.hand
    draft: Draft
    if dispute.kind == Kind.INSERT:
        draft = InsertDraft(sent, game=game, follows=asked["follows"], hand=hand)
    elif entry:
        draft = CorrectDraft(sent, game=game, entry=entry, hand=hand)
    elif dispute.kind == Kind.SEATS:
        draft = SeatsDraft(sent, game=game, seats=asked["seats"])
    else:
        draft = ResultDraft(
            sent, game=game, result=asked["result"] and Result.from_dict(asked["result"])
        )
    return propose(request, game, actor, draft, amending=dispute, filled_in=True)


def _entry_or_404(game: Game, hand: str) -> Entry:
    if entry := game.card.entry(hand):
        return entry
    raise Http404


def _require_seats(game: Game) -> None:
    if not game.card.seats:
        raise Http404


def _hand_before_revision(game: Game, number: str) -> Hand | None:
    for moment in timeline(game) if number else ():
        if str(moment.revision.number) == number:
            entry = moment.before.entry(moment.revision.hand)
            return entry.hand if entry else None
    return None


def _hand_before_misdeal(game: Game, entry: Entry) -> Hand:
    """What the misdeal threw out. A form that began as a misdeal would ignore any books tapped."""
    step = timeline(game)[entry.revision - 1]
    if corrected := step.before.entry(entry.key):
        return corrected.hand
    return Hand() if entry.inserted else step.before.in_play.hand
