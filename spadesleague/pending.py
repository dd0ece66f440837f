"""Names of pages that are linked to but not built yet. A real route of the same name wins."""

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import path

NAMES = {
    "": "home sign_in sign_out sign_up account league_new house_rules manifest",
    "<key>/": """
        league league_players league_settings rule_sets dispute_queue league_tv season_new
        league_import league_export league_records
        game_rules game_change_rules game_share game_tv game_keep game_copy game_line
        game_history game_undo game_abandon game_resume game_seats game_notices hand_insert
        game_story game_file league_rematch game_pad game
    """,
    "<key>/<which>/": """
        hand season season_schedule season_playoffs season_teams season_settings season_rules
        season_stats season_play player entrant entrant_stats fixture fixture_sheet
    """,
}


def not_built(request: HttpRequest, **address: str) -> HttpResponse:
    raise Http404


urlpatterns = [
    path(f"pending/{name}/{route}", not_built, name=name)
    for route, names in NAMES.items()
    for name in names.split()
]
