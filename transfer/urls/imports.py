from django.urls import path

from transfer.views import imports

urlpatterns = [
    path("l/<key>/import/", imports.league_import, name="league_import"),
    path("l/<key>/import/<int:import_id>/", imports.import_preview, name="import_preview"),
    path("l/<key>/import/<int:import_id>/undo/", imports.import_undo, name="import_undo"),
]
