"""Access checks for games. Each `game_to_*` returns the game and who is asking, or raises."""

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from common.slots import ask_slot
from players.access import Actor, actor_in
from players.models import Role
from players.phones import phone_id, visits
from scoring.models import Game


class GameOnly(Http404):
    """The asker has the address of a quick game, and no claim on the league that it went into."""

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game


def actor_for_game(request: HttpRequest, game: Game) -> Actor:
    """Who is asking: their role in the game's league, and whether this phone keeps its score."""
    actor = actor_in(request, game.league) if game.league else Actor()
    if game.league and not actor.player_id:
        actor = ask_slot("visitor", request, game, actor) or actor
    if phone := phone_id(request):
        pads = game.keepers.held_by(actor) if game.league else game.keepers.active()
        for keeper_player_id in pads.filter(phone=phone).values_list("player_id", flat=True):
            player_id = actor.player_id if game.league else keeper_player_id
            actor = actor.but(
                role=Role.SCOREKEEPER, phone_id=phone, player_id=player_id, keeps=True
            )
    return actor


def visible_game(request: HttpRequest, key: str) -> Game:
    """The game alone, for responses that all roles share. Closed leagues give outsiders a 404."""
    game = get_object_or_404(Game.objects.select_related("league"), key=key)
    if game.league:
        # A quick game's address may have gone to anyone, so it must not lead to the league's.
        knows_league = not game.brought_at or game.league.key in visits(request)
        may_watch = knows_league and not game.league.closed
        if not may_watch and _is_outsider(game, actor_for_game(request, game)):
            raise GameOnly(game) if game.brought_at else Http404
        timezone.activate(game.league.zone)
    return game


def game_to_watch(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    game = visible_game(request, key)
    return game, actor_for_game(request, game)


def game_to_keep(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    try:
        game, actor = game_to_watch(request, key)
    except GameOnly as refusal:
        game, actor = refusal.game, Actor()
    if not actor.keeps:
        old_pads = game.keepers.filter(phone=phone_id(request) or "")
        if game.brought_at and old_pads.filter(ended_at__lte=game.brought_at).exists():
            raise PermissionDenied(
                "This phone no longer keeps the score: the game was brought into a league. "
                "Tell whoever keeps it now."
            )
        if old_pads.filter(link__isnull=False).exists():
            raise PermissionDenied("This phone no longer keeps the score: its link was replaced.")
        raise access_error(game, actor, "This phone is not keeping the score of this game.")
    return game, actor


def game_to_review(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    """Like `game_to_watch`, but also identifies a quick game's watcher by their disputes."""
    game, actor = game_to_watch(request, key)
    if not game.league_id and not actor.keeps and (phone := phone_id(request)):
        for player_id in game.disputes.filter(phone=phone).values_list("player_id", flat=True):
            actor = actor.but(phone_id=phone, player_id=player_id)
    return game, actor


def game_to_correct_or_dispute(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    game, actor = game_to_review(request, key)
    if not may_correct_or_dispute(game, actor):
        raise access_error(game, actor, "Only this game’s players and the organizers can do that.")
    return game, actor


def may_correct_or_dispute(game: Game, actor: Actor) -> bool:
    """In a league, those who take part may. In a quick game, anyone with the address may."""
    return not game.league_id or takes_part(game, actor)


def takes_part(game: Game, actor: Actor) -> bool:
    """Whether this person keeps the game's score, organizes its league or has a seat in it."""
    if actor.keeps or actor.organises:
        return True
    return actor.player_id is not None and game.side_of(actor.player_id) is not None


def access_error(game: Game, actor: Actor, why: str) -> Exception:
    """The error for someone who may watch a game but not do this. Outsiders learn nothing."""
    return Http404() if _is_outsider(game, actor) else PermissionDenied(why)


def _is_outsider(game: Game, actor: Actor) -> bool:
    return bool(game.league_id) and not (actor.is_member or actor.keeps)
