from django.urls import include, path

from tournaments.views import check_in, desk, event, setup, team

_DIRECTING = [
    path("", desk.desk, name="tournament"),
    path("room/", desk.room, name="tournament_room"),
    path("matches/<int:fixture_id>/", desk.match, name="tournament_match"),
    path("rulings/<slug:question_key>/", desk.ruling, name="tournament_ruling"),
    path("details/", setup.details, name="tournament_details"),
    path("format/", setup.format, name="tournament_format"),
    path("new-address/", setup.replace_address, name="tournament_replace_address"),
    path("call-off/", setup.call_off, name="tournament_call_off"),
    path("check-in/", check_in.check_in, name="tournament_check_in"),
    path("check-in/pair/", check_in.pair, name="tournament_pair"),
    path("check-in/<int:pk>/", check_in.sign_up, name="tournament_sign_up"),
    path("check-in/<int:pk>/mark/", check_in.mark, name="tournament_mark"),
    path("draw/", check_in.draw, name="tournament_draw"),
    path("draw/take-back/", check_in.take_back, name="tournament_take_back"),
]

urlpatterns = [
    path("tournaments/new/", setup.new_on_its_own, name="tournament_new"),
    path("l/<slug:key>/tournaments/", setup.of_league, name="tournaments"),
    path("l/<slug:key>/tournaments/new/", setup.new_in_league, name="league_tournament_new"),
    path("l/<slug:key>/tournaments/<int:season_id>/", include(_DIRECTING)),
    path("event/<slug:key>/", event.event, name="event"),
    path("event/<slug:key>/flyer/", event.flyer, name="event_flyer"),
    path("event/<slug:key>/rules/", event.rules, name="event_rules"),
    path("event/<slug:key>/results/", event.results, name="event_results"),
    path("event/<slug:key>/tv/", event.tv, name="event_tv"),
    path("my-day/<int:pk>/", team.own_team, name="own_team"),
    path("my-day/<int:pk>/start/<int:fixture_id>/<int:number>/", team.start, name="own_team_start"),
    path("my-day/<int:pk>/withdraw/", team.withdraw, name="own_team_withdraw"),
    path("team-link/<slug:secret>/", team.team_link, name="team_link"),
]
