from seasons.urls import season, standings

urlpatterns = season.urlpatterns + standings.urlpatterns
