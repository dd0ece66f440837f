from datetime import timedelta

from django.utils import timezone

from seasons.actions.calendars import calendar_secret
from seasons.actions.forfeits import claim_forfeit
from seasons.actions.move_requests import ask_to_move
from seasons.models import Fixture
from tests.routes import world
from tests.routes.world import EVERYONE, KEEPER, MEMBERS, ORGANISER, SEATED, Route

BOTH, POST = ("get", "post"), ("post",)
AT_THE_TABLE = {SEATED, KEEPER, ORGANISER}


def make_fixture(w):
    return Fixture.objects.create(
        season=w.season, home=w.home, away=w.away, starts_at=timezone.now()
    )


def fixture(w):
    return [w.league.key, make_fixture(w).pk]


def beas_claim(w):
    claim = claim_forfeit(make_fixture(w), 1, by=w.phones[SEATED].actor)
    return [w.league.key, claim.fixture_id, claim.pk]


def beas_request(w):
    asked = ask_to_move(
        make_fixture(w), timezone.now() + timedelta(days=1), by=w.phones[SEATED].actor
    )
    return [w.league.key, asked.fixture_id, asked.pk]


def with_a_night(w):
    make_fixture(w)
    return world.season(w)


def team(w):
    return [w.league.key, w.home.pk]


ROUTES = [
    Route("season_new", world.league, {ORGANISER}, BOTH),
    Route("season_preview", world.league, {ORGANISER}, POST),
    Route("player_merge", world.league, {ORGANISER}, BOTH),
    Route("season_ready", world.season, {ORGANISER}),
    Route("season_settings", world.season, {ORGANISER}, BOTH),
    Route("season_room", world.season, {ORGANISER}, BOTH),
    Route("season_teams", world.season, EVERYONE),
    Route("season_teams", world.season, {ORGANISER}, POST),
    Route("season_schedule", world.season, EVERYONE),
    Route("fixture_new", world.season, {ORGANISER}, BOTH),
    Route("season_push_back", world.season, {ORGANISER}, BOTH),
    Route("season_draw", world.season, {ORGANISER}, BOTH),
    Route("night_results", with_a_night, {ORGANISER}, BOTH),
    Route("night_absent", with_a_night, {ORGANISER}, BOTH),
    Route("night_sheets", with_a_night, EVERYONE),
    Route("move_ask", fixture, {SEATED, KEEPER}, BOTH),
    Route("move_accept", beas_request, {KEEPER, ORGANISER}, POST),
    Route("move_drop", beas_request, AT_THE_TABLE, POST),
    Route("move_read", beas_request, AT_THE_TABLE, POST),
    Route("season_next", world.season, MEMBERS),
    Route("season_play", world.season, MEMBERS, BOTH),
    Route("season_score", world.season, MEMBERS, BOTH),
    Route("season_calendars", world.season, EVERYONE),
    Route("calendars_replace", world.season, {ORGANISER}, POST),
    Route("team_edit", team, {ORGANISER}, BOTH),
    Route("team_seasons", team, {ORGANISER}, BOTH),
    Route("team_part", team, {ORGANISER}, POST),
    Route("team_withdraw", team, {ORGANISER}, POST),
    Route("team_bring_back", team, {ORGANISER}, POST),
    Route("fixture", fixture, EVERYONE),
    Route("fixture_start", fixture, AT_THE_TABLE, POST),
    Route("fixture_seats", fixture, AT_THE_TABLE, BOTH),
    Route("fixture_score", fixture, AT_THE_TABLE, BOTH),
    Route("fixture_forfeit", fixture, AT_THE_TABLE, BOTH),
    Route("fixture_edit", fixture, {ORGANISER}, BOTH),
    Route("fixture_absent", fixture, {ORGANISER}, POST),
    Route("fixture_remove", fixture, {ORGANISER}, POST),
    Route("forfeit_confirm", beas_claim, {ORGANISER}, POST),
    Route("forfeit_drop", beas_claim, {SEATED, ORGANISER}, POST),
    Route("forfeit_reverse", fixture, {ORGANISER}, POST),
    Route("league_rematch", world.game, AT_THE_TABLE, POST),
    Route("league_calendar", lambda w: [calendar_secret(w.league)], EVERYONE, private=False),
    Route(
        "team_calendar", lambda w: [calendar_secret(w.league), w.home.pk], EVERYONE, private=False
    ),
]
