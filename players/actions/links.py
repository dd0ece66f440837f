"""A league's secret links. Each is made when it is first asked for."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone

from players.live import touch_league
from players.models import League, Link, Player


def join_path(league: League) -> str:
    return _current(league, Link.Kind.JOIN).get_absolute_url()


def organiser_path(league: League) -> str:
    return _current(league, Link.Kind.ORGANISER).get_absolute_url()


def personal_path(league: League, player: Player) -> str:
    return _current(league, Link.Kind.PERSONAL, player).get_absolute_url()


@transaction.atomic
def replace_join_link(league: League) -> None:
    """Players who have joined stay. Phones that were still waiting are cut off."""
    touch_league(league.pk)
    retire_links(league=league, kind=Link.Kind.JOIN)
    league.claims.filter(approved_at=None, ended_at=None).update(ended_at=timezone.now())


def use_up(link: Link) -> None:
    """For a link that works once. Of two people who press its button together, one is refused."""
    if not Link.objects.filter(pk=link.pk, replaced_at=None).update(replaced_at=timezone.now()):
        raise ValidationError("This link has just been used. Ask an organiser for a new one.")


def check_current(link: Link) -> None:
    if not Link.objects.filter(pk=link.pk, replaced_at=None).exists():
        raise ValidationError("This link has just been replaced. Ask an organiser for the new one.")


def retire_links(**which: object) -> None:
    Link.objects.filter(replaced_at=None, **which).update(replaced_at=timezone.now())


def _current(league: League, kind: Link.Kind, player: Player | None = None) -> Link:
    # Two pages may each make one at once. Both work, and replacing retires both.
    links = league.links.filter(kind=kind, player=player, replaced_at=None)
    return links.first() or league.links.create(kind=kind, player=player)
