"""Corrections to a card, applied after checking that their author may make them."""

from dataclasses import replace

from django.core.exceptions import ValidationError

from players.access import Actor
from players.models import Player, Role
from scoring import fairness
from scoring.actions.carrying import restore_misdealt_hand
from scoring.actions.disputes import MOVED_ON, NeedsReason, close_if_granted
from scoring.actions.games import locked, revise
from scoring.changes import Change, Kind
from scoring.fairness import Procedure
from scoring.fold import after
from scoring.models import Game, Revision
from scoring.refusals import Conflict


def apply_change(
    game: Game,
    change: Change,
    *,
    by: Actor,
    reason: str = "",
    seen: int | None = None,
    request_key: str = "",
) -> Revision:
    """Applies any change but a bid or a scored hand, if this person needs nobody's agreement.

    `seen` is the card's `amended_in` when they were shown what would change.
    """
    with locked(game):
        if request_key and (done := game.revisions.filter(request_key=request_key).first()):
            return done
        if seen not in (None, game.card.amended_in):
            raise Conflict(MOVED_ON)
        verdict = fairness.verdict(game, by, change, after(game.card, change))
        if not verdict.applies:
            raise ValidationError(verdict.why)
        if verdict.procedure == Procedure.RULING:
            if not reason.strip():
                raise NeedsReason("An organizer’s change needs a reason. Say why.")
            by = by.but(role=Role.ORGANISER)
            if fairness.organiser_played(game, by):
                change = replace(change, data=change.data | {"played": True})
        elif by.role == Role.ORGANISER:
            by = by.but(role=Role.PLAYER)
        revision = revise(game, change, by=by, reason=reason, request_key=request_key)
        undone = game.card.entry(change.hand) if change.kind == Kind.UNDO else None
        if undone and undone.hand.misdeal:
            restore_misdealt_hand(game, revision, by)
        if game.disputed:
            close_if_granted(game, revision)
        return revision


def name_keeper(game: Game, player: Player | None, *, by: Actor) -> None:
    """Records which of the four a quick game's scorekeeper is. Later changes carry that name."""
    with locked(game):
        game.keepers.current().filter(phone=by.phone_id or "").update(player=player)
