"""Rules that a league keeps by name. Seasons and games take copies, and never point back."""

from django.db import models

from players.models import NAME_LENGTH, League
from scoring.engine import Rules


class RuleSet(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="rule_sets", db_index=False)
    name = models.CharField(max_length=NAME_LENGTH)
    options = models.JSONField()

    class Meta:
        ordering = ["name"]
        constraints = [models.UniqueConstraint(fields=["league", "name"], name="rules_named_once")]

    def __str__(self) -> str:
        return self.name

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options)
