from tests import kit
from tests.routes.world import EVERYONE, KEEPER, Route, game, nothing


def quick_game(world):
    quick = kit.quick_game()
    kit.keeper_of(quick, world.phones[KEEPER])
    return [quick.key]


ROUTES = [
    Route("home", nothing, EVERYONE, ("get", "post"), private=False),
    Route("game", game, EVERYONE),
    Route("game_card", game, EVERYONE),
    Route("game_controls", game, EVERYONE),
    Route("game_sums", game, EVERYONE),
    Route("game_pad", game, EVERYONE),
    Route("game_bid", game, {KEEPER}, ("post",)),
    Route("game_score", game, {KEEPER}, ("post",)),
    Route("game_dealer", game, {KEEPER}, ("post",)),
    Route("game_rematch", quick_game, {KEEPER}, ("post",), quick=True),
]
