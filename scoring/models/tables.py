"""Who's got next: a table outlasts its games, and pairs wait in line for it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.keys import KEY_LENGTH, new_key
from players.models import NAME_LENGTH, Phone


class Table(models.Model):
    """Its latest game is the one being played, and that game's scorekeeper runs the line."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    version = models.PositiveIntegerField(default=1)  # goes up with each of its games' too
    # What the table goes back to, while it plays a shorter game for the sake of the line.
    usual_target = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])


class WaitingPair(models.Model):
    """It stays on record after its wait, so that a form sent again does not put it back."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="pairs", db_index=False)
    first = models.CharField(max_length=NAME_LENGTH)
    second = models.CharField(max_length=NAME_LENGTH)
    place = models.PositiveIntegerField(null=True)  # null once it has sat down or left
    # The watcher's phone that put it in line, and may take it out.
    phone = models.ForeignKey(Phone, models.SET_NULL, null=True, related_name="+")
    request_key = models.CharField(max_length=40, default=new_key)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["table", "request_key"], name="a_pair_joins_once")
        ]

    def __str__(self) -> str:
        return " & ".join(self.names)

    @property
    def names(self) -> tuple[str, str]:
        return self.first, self.second
