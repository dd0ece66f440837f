"""What a game grants to whoever is asking."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from players.access import Actor, actor_in
from players.models import Role
from players.phones import phone_id
from scoring.models import Game, Keeper


def actor_at(request: HttpRequest, game: Game) -> Actor:
    actor = actor_in(request, game.league) if game.league else Actor()
    if phone := phone_id(request):
        keeping = Keeper.objects.filter(game=game, phone=phone, ended_at=None)
        for says_they_are in keeping.values_list("player_id", flat=True):
            if game.league and says_they_are and not actor.is_member:
                break  # the pad came with a name that this phone has since lost
            player_id = actor.player_id if game.league else says_they_are
            actor = Actor(Role.SCOREKEEPER, phone, player_id, actor.organiser_id, keeps=True)
    return actor


def game_to_see(request: HttpRequest, key: str) -> Game:
    """For what is the same to every role. It asks who is there only in a closed league."""
    game = get_object_or_404(Game.objects.select_related("league"), key=key)
    if game.league:
        if game.league.closed and _is_outsider(game, actor_at(request, game)):
            raise Http404
        timezone.activate(game.league.zone)
    return game


def game_to_watch(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    game = game_to_see(request, key)
    return game, actor_at(request, game)


def game_to_keep(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    game, actor = game_to_watch(request, key)
    if not actor.keeps:
        if game.keepers.filter(phone=phone_id(request) or "", link__isnull=False).exists():
            raise PermissionDenied("This phone no longer keeps the score: its link was replaced.")
        raise turned_away(game, actor, "This phone is not keeping the score of this game.")
    return game, actor


def turned_away(game: Game, actor: Actor, why: str) -> Exception:
    """The error for someone who may watch a game but not do this. Outsiders learn nothing."""
    return Http404() if _is_outsider(game, actor) else PermissionDenied(why)


def _is_outsider(game: Game, actor: Actor) -> bool:
    return bool(game.league_id) and not (actor.is_member or actor.keeps)
