"""Changing a game's rules, after its author has previewed the new totals."""

from common.keys import derived_key
from players.access import Actor
from scoring.actions.corrections import apply_change
from scoring.actions.games import locked
from scoring.card import Card
from scoring.changes import Change
from scoring.models import Game
from scoring.refusals import Conflict


def fingerprint(card: Card, change: Change) -> str:
    """Identifies a change and the card that it was previewed on, ignoring bids in play."""
    return derived_key(change.data, card.amended_in, card.last_key)


def apply_as_seen(
    game: Game, change: Change, *, seen: str, by: Actor, reason: str, request_key: str
) -> None:
    with locked(game):
        if game.revisions.filter(request_key=request_key).exists():
            return
        if seen != fingerprint(game.card, change):
            raise Conflict("Something changed since you saw the totals. Look at them again.")
        apply_change(game, change, by=by, reason=reason, request_key=request_key)
