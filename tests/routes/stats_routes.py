from tests.routes.world import EVERYONE, ORGANISER, Route, game, league, season


def drop_in(world):
    world.season.format = "rotating"
    world.season.save()
    return season(world)


ROUTES = [
    Route("game_story", game, EVERYONE),
    Route("my_team", league, EVERYONE),
    Route("league_records", league, EVERYONE),
    Route("league_ratings", league, EVERYONE),
    Route("league_nights", league, EVERYONE),
    Route("league_night", lambda w: [w.league.key, "2026-01-02"], EVERYONE),
    Route("rivalry", league, EVERYONE),
    Route("season_stats", season, EVERYONE),
    Route("playoff_chances", season, EVERYONE),
    Route("player", lambda w: [w.league.key, w.home.first_id], EVERYONE),
    Route("partnership", lambda w: [w.league.key, w.home.first_id, w.home.second_id], EVERYONE),
    Route("entrant_stats", lambda w: [w.league.key, w.home.pk], EVERYONE),
    Route("behind_figure", lambda w: [w.league.key, f"team-{w.home.pk}", "made"], EVERYONE),
    Route("season_draw_even", drop_in, {ORGANISER}, ("get", "post")),
]
