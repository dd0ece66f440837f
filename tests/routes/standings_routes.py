from tests.routes.world import EVERYONE, ORGANISER, Route, league, season

BOTH = ("get", "post")

ROUTES = [
    Route("league", league, EVERYONE),
    Route("league_tv", league, EVERYONE),
    Route("season", season, EVERYONE),
    Route("entrant", lambda world: [world.league.key, world.home.pk], EVERYONE),
    Route("season_playoffs", season, EVERYONE),
    Route("playoff_plan", season, {ORGANISER}, BOTH),
    Route("playoff_seeds", season, {ORGANISER}, BOTH),
    Route("playoff_cancel", season, {ORGANISER}, ("post",)),
    Route("playoff_ruling", lambda world: [*season(world), "level-1"], {ORGANISER}, BOTH),
    Route("season_close", season, {ORGANISER}, BOTH),
    Route("season_reopen", season, {ORGANISER}, ("post",)),
]
