"""Answering a notice: by accepting the result that it tells of, or by just dismissing it."""

from django.core.exceptions import ValidationError

from players.access import Actor
from players.live import touch_league
from players.models import Role
from scoring.actions.games import locked
from scoring.actions.telling import tell_of_results
from scoring.fairness import is_verified_on_side
from scoring.models import Acceptance, DisputeNotice, Game, Notice, Revision
from scoring.queries.notices import latest_change
from scoring.refusals import Conflict
from scoring.results import Status


def accept_result(game: Game, *, by: Actor, revision: int) -> Acceptance:
    """Records "That's right" for the revision with this number. It never waives a dispute."""
    with locked(game):
        side = game.side_of(by.player_id)
        if side is None or not game.league_id:
            raise ValidationError("Only the four who played a league game can accept its result.")
        shown = latest_change(game)
        if game.status != Status.FINISHED or not shown.number <= revision <= game.card.revision:
            raise Conflict(f"{game} changed after you saw it. Check it again.")
        verified = is_verified_on_side(game, side, by)
        acceptance = shown.acceptances.filter(player=by.player_id, verified=verified).first()
        acceptance = acceptance or shown.acceptances.create(
            side=side, verified=verified, **by.but(role=Role.PLAYER).signature
        )
        answered = game.players[side::2] if verified else [by.player_id]
        Notice.objects.filter(revision__game=game, player__in=answered).delete()
        DisputeNotice.objects.filter(move__revision=shown, player=by.player_id).delete()
        touch_league(game.league_id)
        return acceptance


def leave_notices(revision: Revision) -> None:
    """Tells the players of this revision again. Writes do so themselves; this name is public."""
    with locked(game := revision.game):
        if game.league_id:
            tell_of_results([revision])
            touch_league(game.league_id)


def clear_notices(game: Game, *, by: Actor, revision: int) -> None:
    """Deletes this player's notice of the revision with this number, which they have seen."""
    with locked(game):
        seen = Notice.objects.filter(revision__game=game, revision__number=revision)
        if game.league_id and seen.filter(player=by.player_id or 0).delete()[0]:
            touch_league(game.league_id)
