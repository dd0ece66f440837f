"""Applies a change to a card. Previews, writes and the history all use this, so they agree."""

from collections.abc import Callable
from dataclasses import replace

from django.core.exceptions import ValidationError

from scoring import play
from scoring.card import Card, Entry, InPlay
from scoring.changes import Change, Kind
from scoring.engine import Hand, Refusal, Rules, check_bids, refusals
from scoring.refusals import Conflict, NeedsMending
from scoring.results import Result, Status

_PLAY_HANDLERS = {Kind.BID: play.bid, Kind.SCORE: play.score}


def after(card: Card, change: Change) -> Card:
    """The card after the change. Raises ValidationError, or a subclass from `scoring.refusals`."""
    number = card.revision + 1
    try:
        if change.kind in _PLAY_HANDLERS:
            return _PLAY_HANDLERS[change.kind](card, change)
        card = replace(_HANDLERS[change.kind](card, change), revision=number)
        for key, hand in change.data.get("mended", {}).items():
            entry = _unvoided_entry(card, key)
            card = _with_entry(card, _corrected(entry, Hand.from_dict(hand), number))
    except Refusal as refusal:
        raise ValidationError(refusal.cause) from None
    if change.kind in (Kind.START, Kind.DEALER):
        return card
    if refused := refusals(card.rules, (entry.hand for entry in card.standing)):
        causes = {card.standing[(one.hand or 0) - 1].key: one.cause for one in refused}
        raise NeedsMending([str(one) for one in refused], causes)
    reshaped = change.kind in (Kind.RULES, Kind.SEATS)
    return replace(card, amended_in=number, reshaped_in=number if reshaped else card.reshaped_in)


def _start(card: Card, change: Change) -> Card:
    if card.revision:
        raise ValidationError("This game has already started.")
    result = change.data.get("result")
    return Card(
        Rules.from_dict(change.data["rules"]),
        _checked_seats(change),
        change.data["dealer"],
        declared=Result.from_dict(result) if result else None,
        declared_in=1 if result else 0,
    )


def _correct(card: Card, change: Change) -> Card:
    entry, hand = _entry_if_unchanged(card, change), Hand.from_dict(change.data["hand"])
    if hand == entry.hand:
        raise ValidationError("That is the hand as it stands. Change a bid or the books first.")
    return _with_entry(card, _corrected(entry, hand, card.revision + 1))


def _void(card: Card, change: Change) -> Card:
    entry = _entry_if_unchanged(card, change)
    if entry.key == card.last_key and entry.dealer is not None:
        card = replace(card, dealer=entry.dealer)
    return _with_entry(card, replace(entry, voided=True, revision=card.revision + 1))


def _undo(card: Card, change: Change) -> Card:
    entry = _entry_if_unchanged(card, change)
    if entry.key != card.last_key:
        raise Conflict("Another hand has been scored since. Correct this one instead.", entry)
    bids = replace(entry.hand, books=Hand.books, team_books=Hand.team_books, misdeal=False)
    closed_at = None if entry.hand.misdeal else play.UNDONE
    in_play = InPlay(bids, card.revision + 1, closed_at, entry.late_bid)
    return replace(_void(card, change), in_play=in_play)


def _insert(card: Card, change: Change) -> Card:
    play.check_room(card, change)
    follows, number = change.data["follows"], card.revision + 1
    place = card.entries.index(_unvoided_entry(card, follows)) + 1 if follows else 0
    hand = Hand.from_dict(change.data["hand"])
    entry = Entry(change.hand, hand, None, number, number, inserted=True)
    return replace(card, entries=(*card.entries[:place], entry, *card.entries[place:]))


def _change_rules(card: Card, change: Change) -> Card:
    rules = Rules.from_dict(change.data["rules"])
    try:
        check_bids(rules, card.in_play.hand, so_far=True)
    except Refusal:
        return replace(card, rules=rules, in_play=InPlay())
    return replace(card, rules=rules)


def _declare(card: Card, change: Change) -> Card:
    if change.data["replaces"] != card.declared_in:
        raise Conflict("Someone changed this result meanwhile. Look at it again.")
    result = change.data["result"] and Result.from_dict(change.data["result"])
    return replace(card, declared=result, declared_in=card.revision + 1, abandoned=False)


def _abandon(card: Card, change: Change) -> Card:
    if card.abandoned:
        raise Conflict("This game has already been abandoned.")
    return replace(card, abandoned=True)


def _resume(card: Card, change: Change) -> Card:
    if card.status != Status.ABANDONED:
        raise Conflict("This game is not abandoned, so there is nothing to resume.")
    return replace(card, abandoned=False)


_HANDLERS: dict[Kind, Callable[[Card, Change], Card]] = {
    Kind.START: _start,
    Kind.CORRECT: _correct,
    Kind.UNDO: _undo,
    Kind.VOID: _void,
    Kind.INSERT: _insert,
    Kind.RULES: _change_rules,
    Kind.SEATS: lambda card, change: replace(card, seats=_checked_seats(change)),
    Kind.DEALER: lambda card, change: replace(card, dealer=change.data["dealer"]),
    Kind.DECLARE: _declare,
    Kind.ABANDON: _abandon,
    Kind.RESUME: _resume,
    Kind.KEEPER: lambda card, change: card,
}


def _checked_seats(change: Change) -> tuple[int, ...]:
    seats = tuple(change.data["seats"])
    if seats and not len(seats) == len(set(seats)) == 4:
        raise ValidationError("A table seats four different players.")
    return seats


def _unvoided_entry(card: Card, key: str) -> Entry:
    entry = card.entry(key)
    if entry is None or entry.voided:
        raise Conflict("That hand is no longer on the card. Look at it again.", entry)
    return entry


def _entry_if_unchanged(card: Card, change: Change) -> Entry:
    entry = _unvoided_entry(card, change.hand)
    if entry.revision != change.data["replaces"]:
        raise Conflict("Someone changed this hand meanwhile. Look at it again.", entry)
    return entry


def _corrected(entry: Entry, hand: Hand, revision: int) -> Entry:
    return replace(entry, hand=hand, corrected=True, revision=revision)


def _with_entry(card: Card, entry: Entry) -> Card:
    """The card with this entry in the place of the one that has its key."""
    entries = tuple(entry if old.key == entry.key else old for old in card.entries)
    return replace(card, entries=entries)
