"""The quick games that a phone started, and so may bring into a league."""

from django.db.models import OuterRef, Subquery
from django.http import HttpRequest

from players.access import may_start_league
from players.phones import phone_id
from scoring.models import Game, Keeper, Revision
from scoring.models.games import GameQuerySet
from scoring.results import Status

GAMES_FOR_STANDINGS = 2


def started_on(phone: str | None) -> GameQuerySet:
    """Games whose first pad was this phone's, with their `origin`. A copy is its copier's."""
    kept = Keeper.objects.filter(phone=phone or "").values("game")
    first_pad = Keeper.objects.filter(game=OuterRef("pk")).order_by("pk").values("phone")[:1]
    games = Game.objects.filter(pk__in=kept).alias(starter=Subquery(first_pad))
    return with_origin(games.filter(starter=phone or ""))


def with_origin(games: GameQuerySet) -> GameQuerySet:
    """Annotates `origin`, which an original shares with all its copies and with no other game."""
    start = Revision.objects.filter(game=OuterRef("pk"), number=1)
    return games.annotate(origin=Subquery(start.values("request_key")))


def origins(games: GameQuerySet) -> dict[int, str]:
    """By game id, for games that have been through `with_origin`."""
    return dict(games.values_list("pk", "origin"))  # type: ignore[misc]


def games_to_bring(phone: str | None, league_id: int | None = None) -> GameQuerySet:
    """Latest first. Of an original and its copies it gives one: a finished one, else the latest.

    It leaves out any that this phone has brought somewhere, or that the league already has.
    """
    started = started_on(phone)
    taken = set(origins(started.exclude(brought_at=None)).values())
    if league_id:
        there = Game.objects.filter(league=league_id).exclude(brought_at=None)
        taken |= set(origins(with_origin(there)).values())
    quick = started.filter(league=None).exclude(status=Status.ABANDONED)
    # "finished" sorts after "in_play" when descending, and a later entry replaces an earlier one.
    best = {origin: pk for pk, origin in origins(quick.order_by("-status", "pk")).items()}
    ids = [pk for origin, pk in best.items() if origin not in taken]
    return Game.objects.filter(pk__in=ids).order_by("-played_at", "-pk")


def may_keep_standings(request: HttpRequest) -> bool:
    """Whether to offer this phone a league made from its quick games."""
    if not (phone := phone_id(request)):
        return False
    return may_start_league(request) and games_to_bring(phone).count() >= GAMES_FOR_STANDINGS
