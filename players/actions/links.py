"""A league's secret links.

The `_path` functions make a link that is missing, so pages read `queries.link_path` instead.
"""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.live import touch_games, touch_league
from players.locks import current_player, lock_league
from players.models import League, Link, Player
from players.queries import link_path


def join_path(league: League) -> str:
    return _find_or_make(league, Link.Kind.JOIN)


def organiser_path(league: League) -> str:
    return _find_or_make(league, Link.Kind.ORGANISER)


def personal_path(league: League, player: Player) -> str:
    return _find_or_make(league, Link.Kind.PERSONAL, player)


@transaction.atomic
def replace_join_link(league: League) -> None:
    """Players who have joined stay. Phones that were still waiting are cut off."""
    touch_league(league.pk)
    retire_links(league=league, kind=Link.Kind.JOIN)
    join_path(league)
    league.claims.waiting().update(ended_at=timezone.now())


@transaction.atomic
def replace_personal_link(league: League, player: Player) -> None:
    """Makes the player's link. Any earlier one stops working."""
    lock_league(league.pk)
    retire_links(player=current_player(player))
    personal_path(league, player)


def use_up(link: Link) -> None:
    """For a link that works once. Of two people who press its button together, one is refused."""
    if not Link.objects.current().filter(pk=link.pk).update(replaced_at=timezone.now()):
        raise ValidationError("This link has just been used. Ask an organizer for a new one.")


def check_current(link: Link) -> None:
    if not Link.objects.current().filter(pk=link.pk).exists():
        raise ValidationError("This link has just been replaced. Ask an organizer for the new one.")


def retire_links(**which: object) -> None:
    """Whoever kept a score by one of these links loses the pad, and their scorecard says so."""
    links = Link.objects.current().filter(**which)
    touch_games(keepers__link__in=links, keepers__ended_at=None)
    links.update(replaced_at=timezone.now())


@transaction.atomic
def _find_or_make(league: League, kind: Link.Kind, player: Player | None = None) -> str:
    lock_league(league.pk)
    player = current_player(player) if player else None
    found = link_path(league, kind, player)
    return found or league.links.create(kind=kind, player=player).get_absolute_url()
