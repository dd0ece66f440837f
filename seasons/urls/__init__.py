from seasons.urls import rules, season, standings

urlpatterns = season.urlpatterns + standings.urlpatterns + rules.urlpatterns
