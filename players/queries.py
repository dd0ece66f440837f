from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from players.access import Actor
from players.models import Claim, League, Link, Organiser, Player, User
from players.roster import name_key

DOUBLE_TAP = timedelta(minutes=1)  # the same form again within this is the same request
RESET_LASTS = timedelta(hours=24)
NEW_BROWSER_NOTICE_LASTS = timedelta(hours=24)


@dataclass(frozen=True)
class Name:
    """A player as the roster lists them."""

    pk: int
    name: str
    retired: bool
    taken: bool  # by a phone, or by an organizer's account


def roster(league: League) -> list[Name]:
    held = Claim.objects.holding().filter(player=OuterRef("pk"))
    tied = organisers_of(league).filter(player=OuterRef("pk"))
    players = league.roster.annotate(taken=Exists(held) | Exists(tied))
    names = (Name(*row) for row in players.values_list("pk", "name", "retired", "taken"))
    return sorted(names, key=lambda player: name_key(player.name))


def phones_holding(player: Player) -> QuerySet[Claim]:
    return player.claims.holding().order_by("approved_at")


def claim_of(league: League, phone: str | None) -> Claim | None:
    """The name that this phone holds or waits for."""
    claims = league.claims.current().filter(phone=phone).select_related("player", "link")
    return claims.first() if phone else None


def phones_waiting_for(actor: Actor, league: League) -> list[Claim]:
    """An organizer may let any phone in, and a player only those that picked their name."""
    if not actor.is_member:
        return []
    waiting = league.claims.waiting()
    waiting = waiting.select_related("player").order_by("pk")
    return [claim for claim in waiting if actor.organises or claim.player_id == actor.player_id]


def other_browsers(actor: Actor, league: League, *, include_old: bool = False) -> list[Claim]:
    """The other browsers that hold this one's name by the same personal link."""
    if not (actor.phone_id and actor.player_id):
        return []
    claims = Claim.objects.holding().filter(player=actor.player_id, link__kind=Link.Kind.PERSONAL)
    own_links = {claim.link_id for claim in claims if claim.phone_id == actor.phone_id}
    since = timezone.now() - NEW_BROWSER_NOTICE_LASTS
    return [
        claim
        for claim in sorted(claims, key=lambda claim: claim.pk)
        if claim.link_id in own_links
        and claim.phone_id != actor.phone_id
        and (include_old or claim.created_at > since)
    ]


def organisers_of(league: League) -> QuerySet[Organiser]:
    return league.organisers.active().order_by("pk")


def organizers_from_current_link(league: League, *, but: Actor) -> list[Organiser]:
    posts = organisers_of(league).filter(link__isnull=False, link__replaced_at=None)
    return [post for post in posts if post.pk != but.organiser_id]


def leagues_run_by(user: User) -> QuerySet[League]:
    return League.objects.filter(organisers__user=user, organisers__removed_at=None)


def account_named(username: str) -> User | None:
    """Ignores case, because phones capitalize the first letter. An exact match comes first."""
    if exact := User.objects.filter(username=username).first():
        return exact
    # Compared here, because SQLite ignores the case of ASCII letters only.
    wanted, accounts = name_key(username), User.objects.values_list("pk", "username")
    matches = [pk for pk, name in accounts if name_key(name) == wanted]
    return User.objects.filter(pk__in=matches).first()


def current_link(kind: Link.Kind, secret: str) -> Link | None:
    links = Link.objects.current().filter(kind=kind, secret=secret)
    return links.select_related("league", "player", "user").first()


def link_path(league: League, kind: Link.Kind, player: Player | None = None) -> str:
    """The address of the league's current link of this kind, or "" if it has none."""
    link = league.links.current().filter(kind=kind, player=player).first()
    return link.get_absolute_url() if link else ""


def runs_only_this_league(user: User, league: League) -> bool:
    """Whether this is the user's only league, so that a co-organizer may reset their password."""
    return list(leagues_run_by(user)) == [league]


def reset_links() -> QuerySet[Link]:
    fresh = timezone.now() - RESET_LASTS
    return Link.objects.current().filter(kind=Link.Kind.RESET, created_at__gt=fresh)


def merged_names(league: League) -> dict[str, Player]:
    """The merged duplicates by `name_key`, except where someone on the roster has that name."""
    duplicates = league.players.exclude(merged_into=None).select_related("merged_into")
    found = {name_key(player.name): player for player in duplicates.order_by("pk")}
    for name in league.roster.values_list("name", flat=True) if found else ():
        found.pop(name_key(name), None)
    return found


def players_by_name(league: League) -> dict[str, Player]:
    """The players by `name_key`. A merged duplicate's name gives the player who was kept."""
    players = league.players.in_bulk()
    found = {}
    for player in sorted(players.values(), key=lambda player: player.merged_into_id is None):
        survivor = player
        while survivor.merged_into_id:
            survivor = players[survivor.merged_into_id]
        found[name_key(player.name)] = survivor
    return found
