"""A league's secret links. Each is made when it is first asked for."""

from django.utils import timezone

from players.models import League, Link, Player


def join_path(league: League) -> str:
    return _current(league, Link.Kind.JOIN).get_absolute_url()


def organiser_path(league: League) -> str:
    return _current(league, Link.Kind.ORGANISER).get_absolute_url()


def personal_path(league: League, player: Player) -> str:
    return _current(league, Link.Kind.PERSONAL, player).get_absolute_url()


def retire_links(**which: object) -> None:
    Link.objects.filter(replaced_at=None, **which).update(replaced_at=timezone.now())


def _current(league: League, kind: Link.Kind, player: Player | None = None) -> Link:
    # Two pages may each make one at once. Both work, and replacing retires both.
    links = league.links.filter(kind=kind, player=player, replaced_at=None)
    return links.first() or league.links.create(kind=kind, player=player)
