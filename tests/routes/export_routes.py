from tests.routes.season_routes import fixture
from tests.routes.world import EVERYONE, ORGANISER, OUTSIDER, Route, game, league, nothing

BOTH = ("get", "post")


def ann(world):
    return [world.league.key, world.home.first_id]


ROUTES = [
    Route("game_file", game, EVERYONE),
    Route("fixture_sheet", fixture, EVERYONE),
    Route("league_export", league, {ORGANISER}),
    Route("export_table", lambda world: [world.league.key, "hands"], {ORGANISER}),
    Route("export_workbook", league, {ORGANISER}),
    Route("export_league", league, {ORGANISER}),
    Route("league_file_import", nothing, {ORGANISER, OUTSIDER}, BOTH, private=False),
    Route("league_delete", league, {ORGANISER}, BOTH, {"name": "Friday Night Spades"}),
    Route("player_anonymise", ann, {ORGANISER}, BOTH, {"name": "Ann"}),
]
