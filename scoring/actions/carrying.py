"""Carries what was entered for a hand across an undo or a misdeal, as a bid of its own."""

from contextlib import suppress
from typing import Any

from django.core.exceptions import ValidationError

from players.access import Actor
from scoring import changes
from scoring.actions.games import revise
from scoring.changes import Kind
from scoring.engine import Hand
from scoring.fold import after
from scoring.models import Game, Revision
from scoring.queries.timeline import timeline

Taps = dict[str, Any]

_BEFORE_THE_BOOKS = ("bids", "team_bids", "blind", "reneges", "adjust", "note", "last")
_OUTLASTS_A_MISDEAL = ("adjust", "note", "last")


def carry_over(game: Game, taps: Taps, by: Actor) -> None:
    """Enters those taps that are allowed: the game may be over, or a blind bid ruled out."""
    follows = game.card.last_key
    allowed: Taps = {}
    for name, value in taps.items():
        with suppress(ValidationError):
            after(game.card, changes.bid(allowed | {name: value}, follows=follows))
            allowed[name] = value
    if any(allowed.values()):
        revise(game, changes.bid(allowed, follows=follows), by=by)


def taps_for_redeal(hand: Hand) -> Taps:
    return _taps_of(hand, _OUTLASTS_A_MISDEAL)


def open_undo(game: Game) -> int | None:
    """The number of the latest undo whose hand has not been scored again."""
    if not any(entry.voided for entry in game.card.entries):
        return None
    undos: list[int] = []
    revisions = game.revisions.filter(kind__in=[Kind.UNDO, Kind.SCORE])
    for number, kind in revisions.values_list("number", "kind"):
        undos = [*undos, number] if kind == Kind.UNDO else undos[:-1]
    return undos[-1] if undos else None


def taps_set_aside(game: Game, undo: int) -> Taps:
    """What had been entered for the next hand, when the revision `undo` took one back."""
    before = timeline(game)[undo - 1].before
    taps = _taps_of(before.in_play.hand)
    if before.standing[-1].hand.misdeal:  # then `restore_misdealt_hand` has kept these
        return {name: taps[name] for name in taps if not name.startswith(_OUTLASTS_A_MISDEAL)}
    return taps


def restore_misdealt_hand(game: Game, undo: Revision, by: Actor) -> None:
    """After a misdeal is undone, puts back what had been entered before it was called."""
    steps = timeline(game)
    called = next(step for step in steps if step.revision.hand == undo.hand)
    taps = _taps_of(called.before.in_play.hand) if called.revision.kind == Kind.SCORE else {}
    carry_over(game, taps | taps_for_redeal(steps[undo.number - 1].before.in_play.hand), by)


def _taps_of(hand: Hand, facts: tuple[str, ...] = _BEFORE_THE_BOOKS) -> Taps:
    taps: Taps = {}
    for fact in facts:
        value = getattr(hand, fact)
        if isinstance(value, tuple):
            taps |= {f"{fact}.{place}": part for place, part in enumerate(value)}
        else:
            taps[fact] = value
    return {name: value for name, value in taps.items() if value}
