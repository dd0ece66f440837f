"""The leagues and games that a phone has opened or belongs to, for the home page."""

from django.db.models import Q
from django.http import HttpRequest

from players.models import Claim, League, Organiser
from players.phones import phone_id, visits
from scoring.models import Game, Keeper

MAX_GAMES = 30


def recent_leagues(request: HttpRequest) -> list[League]:
    return list(
        League.objects.filter(_is_member(request) | Q(key__in=visits(request), closed=False))
    )


def recent_games(request: HttpRequest) -> list[Game]:
    kept = Keeper.objects.current().filter(phone=phone_id(request) or "").values("game")
    may_see = Q(league=None) | Q(league__closed=False) | _is_member(request, "league")
    games = Game.objects.filter(Q(pk__in=kept) | Q(key__in=visits(request))).filter(may_see)
    games = games.select_related("league").defer("snapshot").prefetch_related("seats__player")
    return list(games.order_by("-created_at")[:MAX_GAMES])


def _is_member(request: HttpRequest, field: str = "pk") -> Q:
    claims = Claim.objects.holding().filter(phone=phone_id(request) or "")
    posts = Organiser.objects.active().filter(user=request.user.pk or 0)
    return Q(**{f"{field}__in": claims.values("league")}) | Q(
        **{f"{field}__in": posts.values("league")}
    )
