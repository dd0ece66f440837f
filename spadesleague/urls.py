from django.urls import include, path

urlpatterns = [
    path("", include("spadesleague.pending")),
    path("", include("players.urls")),
    path("", include("scoring.urls")),
    path("", include("seasons.urls")),
    path("", include("stats.urls")),
    path("", include("transfer.urls")),
]
