"""A game's scorekeepers, and its scorekeeper link."""

from django.db.models import QuerySet

from players.access import Actor
from players.models import Link
from scoring.changes import Kind
from scoring.models import Game, Keeper


def keepers_of(game: Game) -> QuerySet[Keeper]:
    return game.keepers.active()


def current_link(game: Game) -> Link | None:
    return Link.objects.current().filter(pk=game.keeper_link_id or 0).first()


def may_see_link(game: Game, actor: Actor) -> bool:
    """In a league only the link's maker sees it, because the history attributes it to them."""
    if not game.league_id:
        return actor.keeps
    made = game.revisions.filter(kind=Kind.KEEPER, data__did__in=["link", "relink"]).last()
    return actor.keeps and made is not None and made.phone_id == actor.phone_id
