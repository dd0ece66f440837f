"""A team, which lasts from one season to the next."""

from django.db import models
from django.utils import timezone

from players.models import League


class Team(models.Model):
    """Each season enters it as an `Entrant`, which holds that season's name and lineup."""

    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """Its name in its latest season."""
        latest = self.entrants.oldest_first().last()
        return latest.name if latest else ""
