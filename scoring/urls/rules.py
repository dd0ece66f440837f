from django.urls import path

from scoring.views import changing_rules, rule_sets, rules

urlpatterns = [
    path("rules/", rules.house_rules, name="house_rules"),
    path("rules/forget/", rules.house_rules_forget, name="house_rules_forget"),
    path("g/<key>/rules/", rules.game_rules, name="game_rules"),
    path("g/<key>/rules/change/", changing_rules.game_change_rules, name="game_change_rules"),
    path("l/<key>/rules/", rule_sets.rule_sets, name="rule_sets"),
    path("l/<key>/rules/new/", rule_sets.rule_set, name="rule_set_new"),
    path("l/<key>/rules/<int:rule_set_id>/", rule_sets.rule_set, name="rule_set"),
    path(
        "l/<key>/rules/<int:rule_set_id>/delete/", rule_sets.rule_set_delete, name="rule_set_delete"
    ),
]
