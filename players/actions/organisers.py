"""Adding and removing a league's organizers, and resetting their passwords."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.access import Actor
from players.actions.links import check_current, organiser_path, retire_links
from players.live import touch_games, touch_league
from players.locks import lock_league
from players.models import NAME_LENGTH, League, Link, Organiser, User
from players.queries import (
    organisers_of,
    organizers_from_current_link,
    reset_links,
    runs_only_this_league,
)

# Every organizer has seen these links, so they are retired when one is removed.
_LINKS_ORGANIZERS_SEE = [Link.Kind.ORGANISER, Link.Kind.PERSONAL, Link.Kind.RESET]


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
    """Removes and returns the organizers who joined by the old link, except for `by`."""
    touch_league(league.pk)
    cut_off = organizers_from_current_link(league, but=by)
    if cut_off:
        _remove(league, cut_off)
    retire_links(league=league, kind=Link.Kind.ORGANISER)
    organiser_path(league)
    return cut_off


@transaction.atomic
def make_reset_link(league: League, user: User) -> Link:
    lock_league(league.pk)
    if not runs_only_this_league(user, league):
        raise ValidationError(
            f"{user} also runs another league, so a link from this one cannot reset their "
            "password. They can use their recovery code, or ask whoever hosts this site."
        )
    links = reset_links().filter(league=league, user=user)
    return links.first() or league.links.create(kind=Link.Kind.RESET, user=user)


def _remove(league: League, organisers: list[Organiser]) -> None:
    posts, going = organisers_of(league), [organiser.pk for organiser in organisers]
    if not posts.exclude(pk__in=going).exists():
        raise ValidationError("A league needs an organizer. Add another one first.")
    if posts.filter(pk__in=going).update(removed_at=timezone.now()):
        retire_links(league=league, kind__in=_LINKS_ORGANIZERS_SEE)
        users = [organiser.user_id for organiser in organisers]
        retire_links(league=league, kind=Link.Kind.SCOREKEEPER, user__in=users)
        touch_games(keepers__organiser__in=going)
        organiser_path(league)
