from tests.routes.world import EVERYONE, Route, nothing

BOTH = ("get", "post")
BLACK = {"preset": "black"}

ROUTES = [
    Route("house_rules", nothing, EVERYONE, BOTH, BLACK, private=False),
]
