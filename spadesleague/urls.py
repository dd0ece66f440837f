from django.urls import include, path

from spadesleague import errors, views

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error

urlpatterns = [
    # Routes are tried in order, so the scorecard's come first, and then the standings'.
    path("", include("scoring.urls")),
    path("", include("seasons.urls")),
    path("healthz", views.healthz, name="healthz"),
    path("live/<token>/", views.version, name="live"),
    path("live/<token>/stream", views.no_stream, name="live_stream"),
    path("", include("players.urls")),
    path("", include("tournaments.urls")),
    path("", include("stats.urls")),
    path("", include("transfer.urls")),
]
