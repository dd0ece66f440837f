"""What an organizer decided about the playoffs. The bracket follows from that and the results."""

from django.db import models

from players.models import NOTE_LENGTH, Signed
from seasons.engine.bracket import Spot
from seasons.models.seasons import Entrant, Fixture, Season


class Playoff(models.Model):
    """A season's playoffs. They are only a plan until `confirmed_at` is set."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="playoff")
    size = models.PositiveSmallIntegerField()
    best_of = models.JSONField(default=list)  # for each round, the first round first
    third_place = models.BooleanField(default=False)
    starts_at = models.DateTimeField()
    days_apart = models.PositiveSmallIntegerField(default=0)  # from one round to the next
    confirmed_at = models.DateTimeField(null=True)

    def games_at(self, spot: Spot) -> int:
        """The length of the series at this spot. Third place is always one game."""
        return 1 if spot == (len(self.best_of), 1) else int(self.best_of[spot[0] - 1])


class Seed(models.Model):
    """A seed is a place in the standings, so that it can follow a correction."""

    playoff = models.ForeignKey(Playoff, models.CASCADE, related_name="seeds")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    # Both count from 1, and are null for a team that earned a seed and was passed over.
    number = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)  # in the standings, among the seeded
    # Whom the standings put here when the organizer ruled that the seeds stay.
    declined = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["playoff", "number"], name="one_to_a_seed")]


class Ruling(Signed):
    """An organizer's answer where the bracket could not go on by itself. Never updated."""

    class Kind(models.TextChoices):
        STANDS = "stands"  # a winner changed; the team that had played on stays in
        FOLLOWS = "follows"  # a winner changed; what followed is played again
        THROUGH = "through"  # a match ended tied; one team advances
        REPLAY = "replay"  # a match ended tied; it is played again
        SEEDS_STAY = "seeds_stay"
        RESEED = "reseed"

    playoff = models.ForeignKey(Playoff, models.CASCADE, related_name="rulings")
    kind = models.CharField(max_length=10, choices=Kind)
    fixture = models.ForeignKey(Fixture, models.RESTRICT, null=True, related_name="+")
    winner = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="+")
    reason = models.CharField(max_length=NOTE_LENGTH)

    class Meta:
        ordering = ["pk"]
