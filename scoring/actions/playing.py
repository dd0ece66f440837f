"""Scoring a hand at the table, so that nothing already entered for the next one is lost."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError

from players.access import Actor
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.games import locked, revise
from scoring.changes import Change, Kind
from scoring.engine import Hand
from scoring.fold import after
from scoring.models import Game, Revision
from scoring.play import UNDONE, bids_disagree
from scoring.refusals import Conflict, HandsDiffer

Taps = dict[str, Any]


class BidsDiffer(HandsDiffer):
    """The hand in play has other bids than the hand that was sent."""


def score_hand(
    game: Game,
    change: Change,
    *,
    by: Actor,
    request_key: str,
    ask: bool = False,
    adjustment: Taps | None = None,
) -> Revision:
    """Scores a hand, then enters what carries over to the next as a bid of its own.

    With `ask`, a hand is refused if the card holds other bids for it. A misdeal carries over
    the `adjustment` that came with it, or else the card's.
    """
    hand = Hand.from_dict(change.data["hand"])
    if not (ask or hand.misdeal or game.card.in_play.closed_at == UNDONE):
        # A second lock would raise the version twice, and every phone would fetch the whole page.
        return revise(game, change, by=by, request_key=request_key)
    with locked(game):
        before = game.card
        in_turn = change.data["follows"] == before.last_key
        if ask and in_turn and bids_disagree(before.in_play.hand, hand):
            raise BidsDiffer("Another phone entered other bids for this hand.", hand)
        revision = revise(game, change, by=by, request_key=request_key)
        if game.card.revision == before.revision:  # a repeat
            return revision
        if hand.misdeal:
            noted = before.in_play.hand
            taps = {"adjust.0": noted.adjust[0], "adjust.1": noted.adjust[1], "note": noted.note}
            _carry_over(game, adjustment or taps, by)
        elif before.in_play.closed_at == UNDONE:
            _carry_over(game, _taps_lost_to_undo(game), by)
        return revision


def amend_sent_hand(
    game: Game, sent_as: str, hand: Hand | None, *, by: Actor, request_key: str
) -> None:
    """Corrects the hand that went in under the request key `sent_as`, or with None undoes it."""
    sent = game.revisions.filter(request_key=sent_as).exclude(hand="").first()
    if sent is None:
        raise Conflict("Another phone scored that hand first. Tap it on the card to correct it.")
    if hand is None:
        change = changes.undo(sent.hand, replaces=sent.number)
    else:
        change = changes.correct(sent.hand, hand, replaces=sent.number)
    apply_change(game, change, by=by, reason="Changed while offline", request_key=request_key)


def _carry_over(game: Game, taps: Taps, by: Actor) -> None:
    if not any(taps.values()):
        return
    change = changes.bid(taps, follows=game.card.last_key)
    # The hand may have ended the game, or ruled out a blind bid.
    with suppress(ValidationError):
        after(game.card, change)
        revise(game, change, by=by)


def _taps_lost_to_undo(game: Game) -> Taps:
    """What had been entered for the hand after the one that was last undone."""
    undone = game.revisions.filter(kind=Kind.UNDO).latest("number").hand
    bids = game.revisions.filter(kind=Kind.BID, data__follows=undone).order_by("number")
    return {name: value for bid in bids for name, value in bid.data["taps"].items()}
