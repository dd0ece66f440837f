from players.live import token_for
from tests.routes.world import EVERYONE, Route, nothing


def token(world):
    """Only a page that passed the access checks hands one out."""
    return [token_for("game", world.game.pk)]


ROUTES = [
    Route("healthz", nothing, EVERYONE, private=False),
    Route("live", token, EVERYONE, private=False),
    Route("live_stream", token, EVERYONE, private=False),
]
