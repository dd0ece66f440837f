"""The two changes of ordinary play: a bid on the hand in play, and scoring that hand."""

from dataclasses import replace
from typing import Any

from django.core.exceptions import ValidationError

from scoring.card import Card, Entry, InPlay
from scoring.changes import Change
from scoring.engine import SIDES, Hand, blind_refusal, check_bids
from scoring.engine.checks import check_hand, has_bid
from scoring.engine.hand import MOST_HANDS
from scoring.refusals import AlreadyScored, Conflict, HandsDiffer
from scoring.results import Status

LATE_BID_SECONDS = 60  # a bid changed this long after the bidding closed is marked late
# The `closed_at` of an undone hand. It has been played, so any change to its bids is late.
UNDONE = 0.0


def bid(card: Card, change: Change) -> Card:
    _check_in_play(card)
    if change.data["follows"] != card.last_key:
        raise Conflict("That bid was for a hand that is no longer in play.")
    hand = tapped(card.in_play.hand, change.data["taps"])
    for side in SIDES:
        # A second nil takes the place of the side's contract.
        if hand.team_bids[side] and len(hand.nil_seats(side)) == 2:
            hand = tapped(hand, {f"team_bids.{side}": None})
    check_bids(card.rules, hand, so_far=True)
    in_play = _next_in_play(card, hand, change)
    return replace(card, in_play=in_play, revision=card.revision + 1, earlier_sheet=card.sheet)


def score(card: Card, change: Change) -> Card:
    hand = Hand.from_dict(change.data["hand"])
    if change.data["follows"] != card.last_key:
        raise _conflict_for(card, hand, change.data["follows"])
    _check_in_play(card)
    check_room(card, change)
    check_hand(card.rules, hand, bids_itself=card.sheet.next_bids_itself)
    played = card.in_play if hand.misdeal else _next_in_play(card, hand, change)
    number = card.revision + 1
    entry = Entry(
        change.hand,
        hand,
        card.dealer,
        opened=played.opened or number,
        revision=number,
        corrected=card.in_play.closed_at == UNDONE,
        late_bid=played.late_bid,
    )
    return replace(
        card,
        entries=(*card.entries, entry),
        dealer=(card.dealer + change.data["passes"]) % 4,
        # Time stays called through a misdeal.
        in_play=InPlay(Hand(last=hand.misdeal and card.in_play.hand.last)),
        revision=number,
        earlier_sheet=card.sheet,
    )


def check_room(card: Card, change: Change) -> None:
    """Refuses a new hand if its key is already on the card, or the card is full."""
    if card.entry(change.hand):
        raise Conflict("That hand is already on the card.", card.entry(change.hand))
    if len(card.entries) >= MOST_HANDS:
        raise ValidationError(f"A game holds at most {MOST_HANDS} hands. Start a new one.")


def _check_in_play(card: Card) -> None:
    if card.status == Status.ABANDONED:
        raise ValidationError("This game was abandoned. Resume it to score more hands.")
    if card.status == Status.FINISHED:
        raise ValidationError("This game is over, so it takes no more hands.")


def tapped(hand: Hand, taps: dict[str, Any]) -> Hand:
    """A copy of the hand with some parts set. `taps` names them like "last" or "bids.2"."""
    facts = {key: list(v) if isinstance(v, tuple) else v for key, v in vars(hand).items()}
    for name, value in taps.items():
        key, _, place = name.partition(".")
        if place:
            facts[key][int(place)] = value
        else:
            facts[key] = value
    return Hand.from_dict(facts)


def _next_in_play(card: Card, hand: Hand, change: Change) -> InPlay:
    was = card.in_play
    for side in SIDES:
        goes_blind = hand.went_blind(side) and not was.hand.went_blind(side)
        if goes_blind and (why := blind_refusal(card.rules, card.sheet.totals, side)):
            raise ValidationError(why)
    tapped_at = change.at.timestamp() - change.data["waited"]
    closed_at, late = was.closed_at, was.late_bid
    if closed_at is not None:
        late = late or (_bids(hand) != _bids(was.hand) and tapped_at - closed_at > LATE_BID_SECONDS)
    elif all(has_bid(card.rules, hand, side) for side in SIDES):
        closed_at = tapped_at
    return InPlay(hand, was.opened or card.revision + 1, closed_at, late)


def bids_disagree(so_far: Hand, hand: Hand) -> bool:
    """Whether a whole hand contradicts any bid made so far. A misdeal contradicts them all."""
    pairs = zip(so_far.bids + so_far.team_bids, hand.bids + hand.team_bids, strict=True)
    return any(bid and bid != other for bid, other in pairs)


def _bids(hand: Hand) -> object:
    return hand.bids, [hand.contract(side) for side in SIDES], hand.blind


def _conflict_for(card: Card, hand: Hand, follows: str) -> Conflict:
    """The error for a hand whose place on the card is already taken, or is gone."""
    keys = ["", *(entry.key for entry in card.standing)]
    if follows not in keys:
        return HandsDiffer("The hand before this one is no longer on the card.", hand)
    rival = card.standing[keys.index(follows)]
    if rival.hand == hand:
        return AlreadyScored("Another phone has already scored this hand.", rival)
    return HandsDiffer("This hand has already been scored differently.", hand, rival)
