"""Correcting a mistyped name in a quick game."""

from collections.abc import Mapping
from dataclasses import replace

from django.core.exceptions import ValidationError

from players.access import Actor
from players.models import Player
from players.roster import name_key
from scoring import changes
from scoring.actions.games import locked, revise
from scoring.changes import Kind
from scoring.models import Game
from scoring.refusals import Conflict


def correct_names(game: Game, corrections: Mapping[str, str], *, by: Actor) -> None:
    """Takes new names by old. A repeat changes nothing.

    Each player gets a new row, seated by a revision, so that the history can show both spellings.
    """
    with locked(game):
        if game.league_id:
            raise ValidationError("In a league, an organizer corrects a name on the roster.")
        seated = {player.pk: player.name for player in game.players}
        for old_name, name in corrections.items():
            if not {old_name, name} & set(game.names):
                raise Conflict("Someone changed that name meanwhile. Open this page again.")
        renamed = {pk: corrections[name] for pk, name in seated.items() if name in corrections}
        if not renamed:
            return
        _check_distinct(seated, renamed)
        if game.disputes.open().filter(kind=Kind.SEATS).exists():
            raise ValidationError("Who sat where is disputed. Settle that dispute first.")
        new_ids = {pk: Player.objects.create(name=name).pk for pk, name in renamed.items()}
        for old, new in new_ids.items():
            game.keepers.filter(player=old).update(player=new)
            game.disputes.filter(player=old).update(player=new)
        change = changes.reseat([new_ids.get(pk, pk) for pk in seated])
        revise(game, replace(change, data=change.data | {"renamed": True}), by=by)


def _check_distinct(seated: Mapping[int, str], renamed: Mapping[int, str]) -> None:
    """Also refuses another seat's old name: trading two names would move points unannounced."""
    for pk, name in renamed.items():
        others = [one for other, one in (*seated.items(), *renamed.items()) if other != pk]
        if name_key(name) in map(name_key, others):
            raise ValidationError(
                f"{name} is at this table already. Add an initial, or use “Fix who sat where.”"
            )
