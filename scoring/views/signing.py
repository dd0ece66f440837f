"""Works out who sends a dispute or an answer. A quick game's watcher says which player they are."""

from django.http import HttpRequest

from players.access import Actor
from players.phones import enrol_phone
from scoring.forms.corrections import SigningForm
from scoring.models import Game


def signing_form(request: HttpRequest, game: Game, actor: Actor, *, sent: bool) -> SigningForm:
    players = [] if game.league_id or actor.keeps else game.players
    return SigningForm(request.POST if sent else None, players=players, player_id=actor.player_id)


def signer(request: HttpRequest, actor: Actor, form: SigningForm) -> Actor:
    """The actor, as the player that they picked if the form asked."""
    if "player" not in form.cleaned_data:
        return actor
    return actor.but(phone_id=enrol_phone(request), player_id=form.cleaned_data["player"])
