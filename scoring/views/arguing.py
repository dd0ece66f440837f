"""Who is arguing. In a quick game that is anyone with the address, as one of the four names."""

from django.http import HttpRequest

from players.access import Actor
from players.phones import enrol_phone, phone_id
from scoring.access import game_to_watch, turned_away
from scoring.forms.corrections import SigningForm
from scoring.models import Game


def game_to_follow(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    """As `game_to_watch`, but a quick game's watcher is known by the disputes that they raised."""
    game, actor = game_to_watch(request, key)
    if not game.league_id and not actor.keeps and (phone := phone_id(request)):
        for player_id in game.disputes.filter(phone=phone).values_list("player_id", flat=True):
            actor = actor.but(phone_id=phone, player_id=player_id)
    return game, actor


def game_to_argue(request: HttpRequest, key: str) -> tuple[Game, Actor]:
    game, actor = game_to_follow(request, key)
    if not may_argue(game, actor):
        raise turned_away(game, actor, "Only this game’s players and the organisers can do that.")
    return game, actor


def may_argue(game: Game, actor: Actor) -> bool:
    if not game.league_id or actor.keeps or actor.organises:
        return True
    return actor.player_id is not None and game.side_of(actor.player_id) is not None


def signing_form(request: HttpRequest, game: Game, actor: Actor, *, sent: bool) -> SigningForm:
    players = [] if game.league_id or actor.keeps else game.players
    return SigningForm(request.POST if sent else None, players=players, player_id=actor.player_id)


def signer(request: HttpRequest, actor: Actor, form: SigningForm) -> Actor:
    if "player" not in form.cleaned_data:
        return actor
    return actor.but(phone_id=enrol_phone(request), player_id=form.cleaned_data["player"])
