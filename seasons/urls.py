from django.urls import URLPattern, URLResolver, include, path

from seasons.views import (
    bringing,
    calendars,
    fixtures,
    lasting_teams,
    move_requests,
    night,
    play,
    playoffs,
    preview,
    schedule,
    setup,
    standings,
    teams,
    whos_here,
)

_playoffs = [
    path("", playoffs.playoffs, name="season_playoffs"),
    path("plan/", playoffs.plan, name="playoff_plan"),
    path("seeds/", playoffs.seeds, name="playoff_seeds"),
    path("cancel/", playoffs.cancel, name="playoff_cancel"),
    path("ruling/<slug:question_key>/", playoffs.ruling, name="playoff_ruling"),
]
_season: list[URLPattern | URLResolver] = [
    path("", standings.season_standings, name="season"),
    path("rules/", setup.season_rules, name="season_rules"),
    path("playoffs/", include(_playoffs)),
    path("close/", playoffs.close, name="season_close"),
    path("reopen/", playoffs.reopen, name="season_reopen"),
    path("ready/", setup.season_ready, name="season_ready"),
    path("settings/", setup.season_settings, name="season_settings"),
    path("teams/", teams.season_teams, name="season_teams"),
    path("schedule/", schedule.season_schedule, name="season_schedule"),
    path("schedule/add/", schedule.fixture_new, name="fixture_new"),
    path("schedule/push-back/", schedule.season_push_back, name="season_push_back"),
    path("enter-results/", night.night_results, name="night_results"),
    path("absent/", night.night_absent, name="night_absent"),
    path("draw/", schedule.season_draw, name="season_draw"),
    path("whos-here/", whos_here.whos_here, name="season_present"),
    path("bring/", bringing.bring, name="season_bring"),
    path("bring/names/", bringing.bring_finish, name="season_bring_finish"),
    path("offers/", bringing.offers, name="season_offers"),
    path("next/", play.season_next, name="season_next"),
    path("play/", play.season_play, name="season_play"),
    path("final-score/", play.season_score, name="season_score"),
    path("calendars/", calendars.season_calendars, name="season_calendars"),
    path("calendars/replace/", calendars.calendars_replace, name="calendars_replace"),
]
_team = [
    path("edit/", teams.team_edit, name="team_edit"),
    path("withdraw/", teams.team_withdraw, name="team_withdraw"),
    path("seasons/", lasting_teams.team_seasons, name="team_seasons"),
    path("part/", lasting_teams.team_part, name="team_part"),
    path("bring-back/", teams.team_bring_back, name="team_bring_back"),
]
_fixture = [
    path("", fixtures.fixture, name="fixture"),
    path("start/", play.fixture_start, name="fixture_start"),
    path("seats/", play.fixture_seats, name="fixture_seats"),
    path("final-score/", play.fixture_score, name="fixture_score"),
    path("edit/", fixtures.fixture_edit, name="fixture_edit"),
    path("remove/", fixtures.fixture_remove, name="fixture_remove"),
    path("absent/", fixtures.fixture_absent, name="fixture_absent"),
    path("move/", move_requests.move_ask, name="move_ask"),
    path("move/<int:request_id>/accept/", move_requests.move_accept, name="move_accept"),
    path("move/<int:request_id>/drop/", move_requests.move_drop, name="move_drop"),
    path("move/<int:request_id>/read/", move_requests.move_read, name="move_read"),
    path("forfeit/", fixtures.fixture_forfeit, name="fixture_forfeit"),
    path("forfeit/<int:claim_id>/confirm/", fixtures.forfeit_confirm, name="forfeit_confirm"),
    path("forfeit/<int:claim_id>/drop/", fixtures.forfeit_drop, name="forfeit_drop"),
    path("forfeit/reverse/", fixtures.forfeit_reverse, name="forfeit_reverse"),
]

urlpatterns = [
    path("l/<slug:key>/", standings.league_home, name="league"),
    path("l/<slug:key>/tv/", standings.league_tv, name="league_tv"),
    path("l/<slug:key>/e/<int:entrant_id>/", standings.entrant_games, name="entrant"),
    path("l/<slug:key>/new-season/", setup.season_new, name="season_new"),
    path("l/<slug:key>/new-season/preview/", preview.season_preview, name="season_preview"),
    path("l/<slug:key>/merge/", teams.player_merge, name="player_merge"),
    path("l/<slug:key>/s/<int:season_id>/", include(_season)),
    path("l/<slug:key>/team/<int:entrant_id>/", include(_team)),
    path("l/<slug:key>/fixture/<int:fixture_id>/", include(_fixture)),
    path("keep-standings/", bringing.keep_standings, name="keep_standings"),
    path("keep-standings/names/", bringing.keep_standings_finish, name="keep_standings_finish"),
    path("g/<slug:key>/league-rematch/", play.league_rematch, name="league_rematch"),
    path("calendar/<slug:secret>/league.ics", calendars.league_calendar, name="league_calendar"),
    path(
        "calendar/<slug:secret>/<int:entrant_id>.ics", calendars.team_calendar, name="team_calendar"
    ),
]
