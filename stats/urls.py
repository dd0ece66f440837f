from django.urls import path

from stats.views import league, nights, people, rivalry, story

urlpatterns = [
    path("g/<key>/story/", story.game_story, name="game_story"),
    path("l/<key>/records/", league.records, name="league_records"),
    path("l/<key>/ratings/", league.ratings, name="league_ratings"),
    path("l/<key>/s/<int:season_id>/stats/", league.season_stats, name="season_stats"),
    path("l/<key>/nights/", nights.nights, name="league_nights"),
    path("l/<key>/nights/<day>/", nights.night, name="league_night"),
    path("l/<key>/rivalry/", rivalry.rivalry, name="rivalry"),
    path("l/<key>/stats/player/<int:player_id>/", people.player, name="player"),
    path("l/<key>/stats/pair/<int:first>/<int:second>/", people.partnership, name="partnership"),
    path("l/<key>/stats/team/<int:entrant_id>/", people.team, name="entrant_stats"),
    path("l/<key>/behind/<slug:who>/<slug:figure>/", people.behind, name="behind_figure"),
]
