from django.urls import path

from seasons.views import playoffs, standings

SEASON = "l/<key>/s/<int:season_id>/"

urlpatterns = [
    path("l/<key>/", standings.league_home, name="league"),
    path("l/<key>/tv/", standings.league_tv, name="league_tv"),
    path("l/<key>/e/<int:entrant_id>/", standings.entrant_games, name="entrant"),
    path(SEASON, standings.season_standings, name="season"),
    path(f"{SEASON}playoffs/", playoffs.playoffs, name="season_playoffs"),
    path(f"{SEASON}playoffs/plan/", playoffs.plan, name="playoff_plan"),
    path(f"{SEASON}playoffs/seeds/", playoffs.seeds, name="playoff_seeds"),
    path(f"{SEASON}playoffs/cancel/", playoffs.cancel, name="playoff_cancel"),
    path(f"{SEASON}playoffs/ruling/<slug:question_key>/", playoffs.ruling, name="playoff_ruling"),
    path(f"{SEASON}close/", playoffs.close, name="season_close"),
    path(f"{SEASON}reopen/", playoffs.reopen, name="season_reopen"),
]
