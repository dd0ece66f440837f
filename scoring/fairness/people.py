"""Who is behind an account or a phone, as far as the records can tell."""

from collections.abc import Iterable
from datetime import datetime

from django.db.models import Q, QuerySet

from players.access import Actor
from players.models import Claim, Link, Organiser
from players.queries import organisers_of
from players.roster import name_key
from scoring.changes import Kind
from scoring.models import Game, Revision


def organiser_refusal(game: Game, actor: Actor) -> str | None:
    """Why this person may not use an organizer's powers on this game, or None if they may."""
    if not actor.organises:
        return "Only an organizer of this league can do that."
    played, sat_out = _organizers_by_participation(game, actor)
    if actor.organiser_id in played and sat_out:
        names = " or ".join(sat_out)
        return f"You played in this game, so it goes to an organizer who sat out: {names}."
    return None


def organiser_played(game: Game, actor: Actor) -> bool:
    return actor.organises and actor.organiser_id in _organizers_by_participation(game, actor)[0]


def _organizers_by_participation(game: Game, actor: Actor) -> tuple[set[int], list[str]]:
    """The ids of the organizers who played in this game, and the names of those who sat out.

    An account that is not tied to a player is matched by its own name, the names that its phone
    has held and the names that it has scored under. A seat given up later still counts.
    """
    seatings = game.revisions.filter(kind__in=[Kind.START, Kind.SEATS])
    seated = {seat for data in seatings.values_list("data", flat=True) for seat in data["seats"]}
    seated |= {player.pk for player in game.players}
    names = {name_key(name) for name in game.names}
    posts = list(organisers_of(game.league).select_related("player")) if game.league else []
    signed = Revision.objects.filter(organiser__in=posts, player__in=seated)
    played = set(signed.values_list("organiser", flat=True).order_by().distinct())
    for post in posts:
        name = name_key(post.name)
        namesake = post.player and name_key(post.player.name).startswith(name)
        if post.player_id in seated or (name in names and not namesake):
            played.add(post.pk)
    if actor.organiser_id and (
        actor.player_id in seated or _approved_claims(actor, seated).exists()
    ):
        played.add(actor.organiser_id)
    return played, [post.name for post in posts if post.pk not in played]


def _name_held_since(player_id: int | None) -> datetime | None:
    """When the present holder first claimed this player's name, or None if nobody has.

    A phone let in by the previous phone, or by a personal link, counts as the same holder. A phone
    that picked the name while it was unclaimed counts as a new one.
    """
    claims = Claim.objects.filter(Q(player=player_id) | Q(player__merged_into=player_id))
    since: datetime | None = None
    ends: list[datetime | None] = []
    for start, end, link in claims.order_by("approved_at").values_list(
        "approved_at", "ended_at", "link__kind"
    ):
        if start is None:
            continue
        was_unclaimed = all(ended and ended < start for ended in ends)
        if since is None or (was_unclaimed and link != Link.Kind.PERSONAL):
            since = start
        ends.append(end)
    return since


def name_claimed_before_game(game: Game, player_id: int | None) -> bool:
    """Whether the name's present holder claimed it before the game began."""
    since = _name_held_since(player_id)
    return since is not None and since <= game.created_at


def has_held_name_on_side(game: Game, side: int, actor: Actor) -> bool:
    """Whether this phone or account has ever gone by a name on that side."""
    players = [player.pk for player in game.players[side::2]]
    posts = Organiser.objects.filter(pk=actor.organiser_id or 0, player__in=players)
    return _approved_claims(actor, players).exists() or posts.exists()


def held_name_before_game(game: Game, actor: Actor) -> bool:
    """Whether this person's name was theirs before the game began.

    An organizer can put any name on any phone, so for them it must have been this very phone.
    """
    if actor.phone_id is None or not name_claimed_before_game(game, actor.player_id):
        return False
    held = _approved_claims(actor, [actor.player_id or 0]).filter(approved_at__lte=game.created_at)
    return not actor.organises or held.exists()


def is_verified_on_side(game: Game, side: int, actor: Actor) -> bool:
    """Whether this person plays on that side, and is not an opponent using a second phone."""
    seated = game.side_of(actor.player_id) == side
    return (
        seated
        and held_name_before_game(game, actor)
        and not has_held_name_on_side(game, 1 - side, actor)
    )


def _approved_claims(actor: Actor, players: Iterable[int]) -> QuerySet[Claim]:
    claims = Claim.objects.filter(phone=actor.phone_id or "", player__in=players)
    return claims.exclude(approved_at=None)
