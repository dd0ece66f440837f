from django.urls import path

from scoring.views.house_rules import house_rules

urlpatterns = [
    path("rules/", house_rules, name="house_rules"),
]
