from django.urls import path

from seasons.views.schedule import season_draw
from stats.ledger import player_ratings
from stats.views import league, my_team, nights, people, playoff_chances, rivalry, story

urlpatterns = [
    path("g/<slug:key>/story/", story.game_story, name="game_story"),
    path("l/<slug:key>/my-team/", my_team.my_team, name="my_team"),
    path("l/<slug:key>/records/", league.records, name="league_records"),
    path("l/<slug:key>/ratings/", league.ratings, name="league_ratings"),
    path("l/<slug:key>/s/<int:season_id>/stats/", league.season_stats, name="season_stats"),
    path(
        "l/<slug:key>/s/<int:season_id>/chances/",
        playoff_chances.playoff_chances,
        name="playoff_chances",
    ),
    path("l/<slug:key>/nights/", nights.nights, name="league_nights"),
    path("l/<slug:key>/nights/<day>/", nights.night, name="league_night"),
    path("l/<slug:key>/rivalry/", rivalry.rivalry, name="rivalry"),
    path("l/<slug:key>/stats/player/<int:player_id>/", people.player, name="player"),
    path(
        "l/<slug:key>/stats/pair/<int:first>/<int:second>/", people.partnership, name="partnership"
    ),
    path("l/<slug:key>/stats/team/<int:entrant_id>/", people.team, name="entrant_stats"),
    path("l/<slug:key>/behind/<slug:who>/<slug:figure>/", people.breakdown, name="behind_figure"),
    # The drop-in draw, given the ratings that `seasons` may not import.
    path(
        "l/<slug:key>/s/<int:season_id>/draw/even/",
        season_draw,
        {"strengths": player_ratings},
        name="season_draw_even",
    ),
]
