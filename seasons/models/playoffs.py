"""What an organizer decided about the playoffs. The bracket follows from that and the results."""

from datetime import datetime, timedelta
from typing import Any

from django.db import models

from players.models import NAME_LENGTH, NOTE_LENGTH, Signed
from seasons.engine.knockout import Knockout, Spot, knockout
from seasons.models.seasons import Entrant, Fixture, Season


class Playoff(models.Model):
    """A season's playoffs. They are only a plan until `confirmed_at` is set."""

    season = models.OneToOneField(Season, models.CASCADE, related_name="playoff")
    size = models.PositiveSmallIntegerField()
    best_of = models.JSONField(default=list)  # for each round, the first round first
    third_place = models.BooleanField(default=False)
    double = models.BooleanField(default=False)  # a team is out on its second loss
    reset_final = models.BooleanField(default=False)  # if the final is its loser's first loss
    final_options = models.JSONField(null=True)  # the final's rules, if not the season's
    fixed_seeds = models.BooleanField(default=False)  # they do not follow the standings
    starts_at = models.DateTimeField()
    days_apart = models.PositiveSmallIntegerField(default=0)  # from one round to the next
    confirmed_at = models.DateTimeField(null=True)

    @property
    def blank(self) -> Knockout:
        return knockout(
            self.size, double=self.double, third_place=self.third_place, reset=self.reset_final
        )

    @property
    def run_from_a_desk(self) -> bool:
        """Whether this is a tournament's bracket, whose desk gives out the tables and times."""
        return self.season.is_event

    def lengths(self, games: int, final_games: int) -> list[int]:
        """A `best_of` in which only the final has a length of its own."""
        return [games] * (self.blank.rounds - 1) + [final_games]

    def games_at(self, spot: Spot) -> int:
        """The length of the series at this spot. Third place is one game; a reset is a final."""
        rounds = len(self.best_of)
        return 1 if spot == (rounds, 1) else int(self.best_of[min(spot[0], rounds) - 1])

    def options_at(self, spot: Spot) -> Any:
        """The rules of the match at this spot, or None for the season's."""
        return self.final_options if spot in (self.blank.final, self.blank.reset) else None

    def next_night(self, moment: datetime) -> datetime:
        """The same time one round later, where rounds are days apart. Dates off are skipped."""
        league = self.season.league
        moment = moment.astimezone(league.zone) + timedelta(days=self.days_apart)
        off = str(league.night_of(moment)) in self.season.dates_off
        return self.next_night(moment) if off else moment


class Seed(models.Model):
    """A seed is a place in the standings, so that it can follow a correction."""

    playoff = models.ForeignKey(Playoff, models.CASCADE, related_name="seeds")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    # Both count from 1, and are null for a team that earned a seed and was passed over.
    number = models.PositiveSmallIntegerField(null=True)
    place = models.PositiveSmallIntegerField(null=True)  # in the standings, among the seeded
    # Whom the standings put here when the organizer ruled that the seeds stay.
    declined = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    # Its team withdrew. That outlasts a return if the bracket has gone on without them.
    forfeits = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["playoff", "number"], name="one_to_a_seed")]


class Booking(models.Model):
    """The time, place and rules kept for a playoff match while its teams are not known."""

    playoff = models.ForeignKey(Playoff, models.CASCADE, related_name="bookings")
    round = models.PositiveSmallIntegerField()
    slot = models.PositiveSmallIntegerField()
    starts_at = models.DateTimeField()
    table = models.CharField(max_length=NAME_LENGTH, blank=True)
    options = models.JSONField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["playoff", "round", "slot"], name="one_to_a_spot")
        ]

    @property
    def spot(self) -> Spot:
        return self.round, self.slot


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
