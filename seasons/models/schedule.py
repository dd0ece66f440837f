"""What goes with a schedule: byes, absences, forfeit claims and its calendars' address."""

from typing import Self

from django.db import models
from django.db.models import Q

from common.keys import KEY_LENGTH, new_key
from players.models import NOTE_LENGTH, League, Organiser, Signed
from seasons.models.seasons import Entrant, Fixture, Season


class Bye(models.Model):
    """An entrant sits out the round that starts then."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="byes")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    starts_at = models.DateTimeField()


class Absence(models.Model):
    """A rotating player misses that night, so a redraw gives them neither a seat nor a bye."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="absences")
    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="+")
    night = models.DateField()


class ForfeitClaimQuerySet(models.QuerySet["ForfeitClaim"]):
    def waiting(self) -> Self:
        return self.filter(state=ForfeitClaim.State.WAITING)


class ForfeitClaim(Signed):
    """A report that a side did not show. It changes no result until an organizer confirms it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        CONFIRMED = "confirmed"
        REFUSED = "refused"
        WITHDRAWN = "withdrawn"
        PLAYED = "played"  # the game went ahead after all
        REVERSED = "reversed"

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="forfeit_claims")
    winner = models.PositiveSmallIntegerField(null=True)  # the side that came; None if neither did
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    decided_by = models.ForeignKey(Organiser, models.RESTRICT, null=True, related_name="+")
    decided_at = models.DateTimeField(null=True)

    objects = ForfeitClaimQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["fixture"], condition=Q(state="waiting"), name="one_forfeit_claim_waits"
            )
        ]

    @property
    def absent(self) -> str:
        return "both sides" if self.winner is None else self.fixture.side_names[1 - self.winner]


class Calendar(models.Model):
    """A calendar app has no cookies, so a secret in the address lets it into a closed league."""

    league = models.OneToOneField(League, models.CASCADE, related_name="calendar")
    secret = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
