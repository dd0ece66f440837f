from scoring.engine import STANDARD
from tests.routes.world import EVERYONE, ORGANISER, Route, game, league, nothing, season

BOTH = ("get", "post")
OURS = {"preset": "black", "name": "Ours"}


def rule_set(world):
    saved = world.league.rule_sets.create(name="Summer rules", options=STANDARD.to_dict())
    return [world.league.key, saved.pk]


ROUTES = [
    Route("house_rules", nothing, EVERYONE, BOTH, OURS, private=False),
    Route("game_rules", game, EVERYONE),
    Route("game_change_rules", game, {ORGANISER}, BOTH, OURS),
    Route("season_rules", season, EVERYONE),
    Route("rule_sets", league, {ORGANISER}),
    Route("rule_set_new", league, {ORGANISER}, BOTH, OURS),
    Route("rule_set", rule_set, {ORGANISER}, BOTH, OURS),
    Route("rule_set_delete", rule_set, {ORGANISER}, ("post",)),
]
