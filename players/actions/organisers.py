"""Who runs a league. Each action touches the league first, which locks it."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.access import Actor
from players.actions.links import check_current, organiser_path, retire_links
from players.live import touch_league
from players.locks import lock_league
from players.models import NAME_LENGTH, League, Link, Organiser, User
from players.queries import came_by_current_link, organisers_of, reset_links, runs_only

# Every organiser has seen these, so none may outlast an organiser who goes.
_ORGANISERS_SECRETS = [Link.Kind.ORGANISER, Link.Kind.PERSONAL, Link.Kind.RESET]


@transaction.atomic
def add_organiser(league: League, user: User, link: Link) -> None:
    touch_league(league.pk)
    check_current(link)
    if not organisers_of(league).filter(user=user).exists():
        league.organisers.create(user=user, name=user.username[:NAME_LENGTH], link=link)


@transaction.atomic
def remove_organiser(league: League, organiser: Organiser) -> None:
    touch_league(league.pk)
    _remove(league, [organiser])


@transaction.atomic
def replace_organiser_link(league: League, *, by: Actor) -> list[Organiser]:
    """Cuts off, and gives, those who came by the old link. Whoever replaces it stays."""
    touch_league(league.pk)
    cut_off = came_by_current_link(league, but=by)
    if cut_off:
        _remove(league, cut_off)
    retire_links(league=league, kind=Link.Kind.ORGANISER)
    organiser_path(league)
    return cut_off


@transaction.atomic
def make_reset_link(league: League, user: User) -> Link:
    lock_league(league.pk)
    if not runs_only(user, league):
        raise ValidationError(
            f"{user} also runs another league, so a link from this one cannot reset their "
            "password. They can use their recovery code, or ask whoever hosts this site."
        )
    links = reset_links().filter(league=league, user=user)
    return links.first() or league.links.create(kind=Link.Kind.RESET, user=user)


def _remove(league: League, organisers: list[Organiser]) -> None:
    posts, going = organisers_of(league), [organiser.pk for organiser in organisers]
    if not posts.exclude(pk__in=going).exists():
        raise ValidationError("A league needs an organiser. Add another one first.")
    if posts.filter(pk__in=going).update(removed_at=timezone.now()):
        retire_links(league=league, kind__in=_ORGANISERS_SECRETS)
        organiser_path(league)
