"""Telling players of a change that their side had no part in."""

from players.access import Actor
from players.live import touch_league
from scoring.actions.games import locked
from scoring.fairness import name_claimed_before_game
from scoring.models import Game, Notice, Revision


def leave_notices(revision: Revision) -> None:
    """Notifies the author's opponents, or everyone else unless the author is known to be seated."""
    game = revision.game
    if not game.league_id:
        return
    side = game.side_of(revision.player_id)
    if side is not None and name_claimed_before_game(game, revision.player_id):
        told = game.players[1 - side :: 2]
    else:
        told = [player for player in game.players if player.pk != revision.player_id]
    Notice.objects.bulk_create(Notice(revision=revision, player=player) for player in told)
    touch_league(game.league_id)


def clear_notices(game: Game, *, by: Actor, revision: int) -> None:
    """Deletes this player's notice of the revision with this number, which they have seen."""
    with locked(game):
        seen = Notice.objects.filter(revision__game=game, revision__number=revision)
        if game.league_id and seen.filter(player=by.player_id or 0).delete()[0]:
            touch_league(game.league_id)
