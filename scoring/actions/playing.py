"""Scoring a hand at the table, so that nothing already entered for the next one is lost."""

from players.access import Actor
from scoring import changes
from scoring.actions.carrying import Taps, carry_over, open_undo, taps_for_redeal, taps_set_aside
from scoring.actions.corrections import apply_change
from scoring.actions.games import locked, revise
from scoring.changes import Change
from scoring.engine import Hand
from scoring.models import Game, Revision
from scoring.play import bids_disagree
from scoring.refusals import Conflict, HandsDiffer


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
    if not (ask or hand.misdeal or open_undo(game)):
        # A second lock would raise the version twice, and every phone would fetch the whole page.
        return revise(game, change, by=by, request_key=request_key)
    with locked(game):
        before, undo = game.card, open_undo(game)
        in_turn = change.data["follows"] == before.last_key
        if ask and in_turn and bids_disagree(before.in_play.hand, hand):
            raise BidsDiffer("Another phone entered other bids for this hand.", hand)
        revision = revise(game, change, by=by, request_key=request_key)
        if game.card.revision == before.revision:  # a repeat
            return revision
        taps = taps_set_aside(game, undo) if undo else {}
        if hand.misdeal:
            taps |= adjustment or taps_for_redeal(before.in_play.hand)
        carry_over(game, taps, by)
        return revision


def amend_sent_hand(
    game: Game, sent_as: str, hand: Hand | None, *, by: Actor, request_key: str
) -> None:
    """Corrects the hand that went in under the request key `sent_as`, or with None undoes it."""
    sent = game.revisions.filter(request_key=sent_as).exclude(hand="").first()
    if sent is None:
        raise Conflict("Another phone scored that hand first. Tap it on the card to correct it.")
    # The phone knows of its own earlier corrections, and of nobody else's.
    seen = game.revisions.filter(hand=sent.hand, phone=sent.phone_id).latest("number").number
    if hand is None:
        change = changes.undo(sent.hand, replaces=seen)
    else:
        change = changes.correct(sent.hand, hand, replaces=seen)
    apply_change(game, change, by=by, reason="Changed while offline", request_key=request_key)
