from tests.routes.world import MEMBERS, Route

BOTH, POST = ("get", "post"), ("post",)


def any_four_season(w):
    w.league.seasons.update(format="rotating", drop_in=True, any_four=True)
    return [w.league.key, w.season.pk]


ROUTES = [
    Route("season_present", any_four_season, MEMBERS, BOTH),
]
