from django.urls import path

from seasons.views.rules import season_rules

urlpatterns = [path("l/<key>/s/<int:season_id>/rules/", season_rules, name="season_rules")]
