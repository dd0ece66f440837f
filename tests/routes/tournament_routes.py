from tests.routes.world import EVERYONE, KEEPER, ORGANISER, Route, league, nothing
from tests.tournaments.hall import Hall
from tournaments.actions.sign_ups import add_walk_in

BOTH, POST = ("get", "post"), ("post",)


def hall(world):
    """Three teams, drawn. Of the world's people, only Ann plays."""
    made = Hall(2, world.league)
    made.own = add_walk_in(made.tournament, ["Ann", "Uma"], "Team 3")
    return made.draw()


def directing(*more):
    def address(world):
        made = hall(world)
        return [world.league.key, made.tournament.season_id, *(part(made) for part in more)]

    return address


def event(world):
    return [hall(world).tournament.key]


def own_team(world):
    return [hall(world).tournament.pk]


def own_match(world):
    made = hall(world)
    return [made.tournament.pk, made.match_of(3).fixture.pk, 1]


a_team = directing(lambda made: made.own.pk)
a_match = directing(lambda made: made.match_of(3).fixture.pk)

ROUTES = [
    Route("tournament_new", nothing, EVERYONE, BOTH, private=False),
    Route("tournaments", league, EVERYONE),
    Route("league_tournament_new", league, {ORGANISER}, BOTH),
    Route("tournament", directing(), EVERYONE),
    *(
        Route(f"tournament_{name}", directing(), {ORGANISER}, BOTH)
        for name in ("details", "format", "check_in", "draw")
    ),
    *(
        Route(f"tournament_{name}", directing(), {ORGANISER}, POST)
        for name in ("room", "replace_address", "call_off", "pair", "take_back")
    ),
    Route("tournament_match", a_match, {ORGANISER}, POST),
    Route("tournament_ruling", directing(lambda made: "level-1"), {ORGANISER}, BOTH),
    Route("tournament_sign_up", a_team, {ORGANISER}, BOTH),
    Route("tournament_mark", a_team, {ORGANISER}, POST),
    Route("event", event, EVERYONE, BOTH, private=False),
    *(
        Route(f"event_{name}", event, EVERYONE, private=False)
        for name in ("flyer", "rules", "results", "tv")
    ),
    Route("own_team", own_team, {KEEPER}),
    Route("own_team_start", own_match, {KEEPER}, POST),
    Route("own_team_withdraw", own_team, {KEEPER}, POST),
    Route("team_link", lambda world: [hall(world).own.secret], EVERYONE, BOTH, private=False),
]
