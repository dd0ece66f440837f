"""A game's scorekeepers, and its scorekeeper link."""

from django.db.models import Exists, OuterRef, Q, QuerySet

from players.access import Actor
from players.models import Claim, Link, Organiser
from scoring.changes import Kind
from scoring.models import Game, Keeper


def keepers_of(game: Game) -> QuerySet[Keeper]:
    return game.keepers.active()


def grounds_for_pad(game: Game, actor: Actor) -> dict[str, int | None]:
    """Keeper fields for a pad taken without a link. An organizer who sits out has it by post."""
    if actor.organises and game.side_of(actor.player_id) is None:
        return {"player_id": None, "organiser_id": actor.organiser_id}
    return {"player_id": actor.player_id, "organiser_id": None}


def pad_holders(game: Game) -> QuerySet[Keeper]:
    """The phones that can keep a league game's score now, earliest first."""
    claimed = Claim.objects.holding().filter(phone=OuterRef("phone"), player=OuterRef("player"))
    tied = Organiser.objects.active().filter(player=OuterRef("player"))
    holders = keepers_of(game).filter(Q(player=None) | Exists(claimed) | Exists(tied))
    return holders.select_related("player", "organiser", "link__player", "link__user").order_by(
        "pk"
    )


def current_link(game: Game) -> Link | None:
    return Link.objects.current().filter(pk=game.keeper_link_id or 0).first()


def may_see_link(game: Game, actor: Actor) -> bool:
    """In a league only the link's maker sees it, because the history attributes it to them."""
    if not game.league_id:
        return actor.keeps
    return actor.keeps and made_link(game, actor.phone_id)


def made_link(game: Game, phone_id: str | None) -> bool:
    """Whether this phone made the game's latest scorekeeper link."""
    made = game.revisions.filter(kind=Kind.KEEPER, data__did__in=["link", "relink"]).last()
    return made is not None and made.phone_id == phone_id
