"""Where a phone has been, so that a closed tab loses nothing."""

from django.db.models import Q
from django.http import HttpRequest

from players.models import Claim, League, Organiser
from players.phones import phone_id, visits
from scoring.models import Game, Keeper

MOST_GAMES = 30


def recent_leagues(request: HttpRequest) -> list[League]:
    return list(League.objects.filter(_theirs(request) | Q(key__in=visits(request), closed=False)))


def recent_games(request: HttpRequest) -> list[Game]:
    kept = Keeper.objects.filter(phone=phone_id(request) or "", ended_at=None).values("game")
    may_see = Q(league=None) | Q(league__closed=False) | _theirs(request, "league")
    games = Game.objects.filter(Q(pk__in=kept) | Q(key__in=visits(request))).filter(may_see)
    games = games.select_related("league").defer("snapshot").prefetch_related("seats__player")
    return list(games.order_by("-created_at")[:MOST_GAMES])


def _theirs(request: HttpRequest, field: str = "pk") -> Q:
    claims = Claim.objects.filter(
        phone=phone_id(request) or "", ended_at=None, approved_at__isnull=False
    )
    posts = Organiser.objects.filter(user=request.user.pk or 0, removed_at=None)
    return Q(**{f"{field}__in": claims.values("league")}) | Q(
        **{f"{field}__in": posts.values("league")}
    )
