"""Saving and deleting a league's rule sets. Games and seasons keep their own copies."""

from django.core.exceptions import ValidationError
from django.db import transaction

from players.live import touch_league
from players.roster import name_key
from scoring.engine import Rules
from scoring.models import RuleSet


@transaction.atomic
def save_rule_set(rule_set: RuleSet, *, name: str, rules: Rules) -> RuleSet:
    """Creates or updates a rule set. Pass `RuleSet(league=league)` to create one."""
    touch_league(rule_set.league_id)
    for other in rule_set.league.rule_sets.exclude(pk=rule_set.pk):
        if name_key(other.name) == name_key(name):
            if not rule_set.pk and other.rules == rules:  # a double tap
                return other
            raise ValidationError({"name": f"“{other}” is already saved. Pick another name."})
    rule_set.name, rule_set.options = name, rules.to_dict()
    rule_set.save()
    return rule_set


@transaction.atomic
def delete_rule_set(rule_set: RuleSet) -> None:
    touch_league(rule_set.league_id)
    rule_set.delete()
