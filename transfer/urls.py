from django.urls import path

from transfer.views import downloads, imports, leagues, score_sheet

urlpatterns = [
    path("l/<key>/import/", imports.league_import, name="league_import"),
    path("l/<key>/import/<int:import_id>/", imports.import_preview, name="import_preview"),
    path("l/<key>/import/<int:import_id>/undo/", imports.import_undo, name="import_undo"),
    path("g/<key>/game.json", downloads.game_file, name="game_file"),
    path("l/<key>/export/", leagues.export, name="league_export"),
    path("l/<key>/export/<slug:name>.csv", downloads.table, name="export_table"),
    path("l/<key>/export/workbook.xlsx", downloads.workbook, name="export_workbook"),
    path("l/<key>/export/league.json", downloads.league_file, name="export_league"),
    path("l/<key>/delete/", leagues.delete, name="league_delete"),
    path("l/<key>/players/<int:pk>/anonymise/", leagues.make_anonymous, name="player_anonymise"),
    path(
        "l/<key>/fixture/<int:fixture_id>/sheet/", score_sheet.fixture_sheet, name="fixture_sheet"
    ),
    path("l/<key>/s/<int:season_id>/sheets/", score_sheet.night_sheets, name="night_sheets"),
    path("leagues/import/", leagues.import_file, name="league_file_import"),
]
