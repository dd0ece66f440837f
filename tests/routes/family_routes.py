from tests.routes.world import EVERYONE, MEMBERS, ORGANISER, Route, nothing

BOTH = ("get", "post")


def any_four_season(w):
    w.league.seasons.update(format="rotating", drop_in=True, any_four=True)
    return [w.league.key, w.season.pk]


ROUTES = [
    Route("season_present", any_four_season, MEMBERS, BOTH),
    Route("season_bring", any_four_season, MEMBERS),
    Route("season_bring_finish", any_four_season, MEMBERS, BOTH),
    Route("season_offers", any_four_season, {ORGANISER}, BOTH),
    Route("house_rules_forget", nothing, EVERYONE, ("post",), private=False),
    Route("keep_standings", nothing, EVERYONE, private=False),
    Route("keep_standings_finish", nothing, EVERYONE, BOTH, private=False),
]
