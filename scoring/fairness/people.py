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
    """Why this person may not use an organiser's powers on this game, or None if they may."""
    if not actor.organises:
        return "Only an organiser of this league can do that."
    played, sat_out = _organisers(game, actor)
    if actor.organiser_id in played and sat_out:
        names = " or ".join(sat_out)
        return f"You played in this game, so it goes to an organiser who sat out: {names}."
    return None


def organiser_played(game: Game, actor: Actor) -> bool:
    return actor.organises and actor.organiser_id in _organisers(game, actor)[0]


def _organisers(game: Game, actor: Actor) -> tuple[set[int], list[str]]:
    """The ids of those who played, and the names of those who sat out.

    Leaving an account untied hides nothing: the name that it goes by, the name on its phone and
    any name that it has signed beside all give it away. Nor does giving up the seat afterwards.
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
    if actor.organiser_id and (actor.player_id in seated or _held(actor, seated).exists()):
        played.add(actor.organiser_id)
    return played, [post.name for post in posts if post.pk not in played]


def held_since(player_id: int | None) -> datetime | None:
    """Since when this name has been in the same hands.

    A phone that was let in by the one before it, or by a personal link, carries the hold on. One
    that picked the name while it lay free starts it afresh.
    """
    claims = Claim.objects.filter(Q(player=player_id) | Q(player__merged_into=player_id))
    since: datetime | None = None
    ends: list[datetime | None] = []
    for start, end, link in claims.order_by("approved_at").values_list(
        "approved_at", "ended_at", "link__kind"
    ):
        if start is None:
            continue
        lay_free = all(ended and ended < start for ended in ends)
        if since is None or (lay_free and link != Link.Kind.PERSONAL):
            since = start
        ends.append(end)
    return since


def name_claimed_before_game(game: Game, player_id: int | None) -> bool:
    """Whether the name was in the same hands before the game began."""
    since = held_since(player_id)
    return since is not None and since <= game.created_at


def has_been_on(game: Game, side: int, actor: Actor) -> bool:
    """Whether this phone or account has ever gone by a name on that side."""
    players = [player.pk for player in game.players[side::2]]
    posts = Organiser.objects.filter(pk=actor.organiser_id or 0, player__in=players)
    return _held(actor, players).exists() or posts.exists()


def came_in_time(game: Game, actor: Actor) -> bool:
    """Whether this person's name was theirs before the game began.

    An organiser can put any name on any phone, so for them it must have been this very phone.
    """
    if actor.phone_id is None or not name_claimed_before_game(game, actor.player_id):
        return False
    held = _held(actor, [actor.player_id or 0]).filter(approved_at__lte=game.created_at)
    return not actor.organises or held.exists()


def is_surely_on(game: Game, side: int, actor: Actor) -> bool:
    """On that side, and not an opponent's second phone."""
    seated = game.side_of(actor.player_id) == side
    return seated and came_in_time(game, actor) and not has_been_on(game, 1 - side, actor)


def _held(actor: Actor, players: Iterable[int]) -> QuerySet[Claim]:
    claims = Claim.objects.filter(phone=actor.phone_id or "", player__in=players)
    return claims.exclude(approved_at=None)
