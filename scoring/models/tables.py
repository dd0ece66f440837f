"""Who's got next: a table that hosts a series of quick games, and the pairs waiting for it."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.keys import KEY_LENGTH, new_key
from players.models import NAME_LENGTH, Phone


class Table(models.Model):
    """Its latest game is the one being played, and that game's scorekeeper runs the line."""

    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    version = models.PositiveIntegerField(default=1)  # goes up with each of its games' too
    # The target score to return to. Set while the table plays a shorter game for a long line.
    usual_target = models.PositiveIntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.key])


class WaitingPair(models.Model):
    """A pair or a single player in line. The row is kept, so a form sent again adds nothing."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="pairs", db_index=False)
    first = models.CharField(max_length=NAME_LENGTH)
    second = models.CharField(max_length=NAME_LENGTH, blank=True)  # empty for a single player
    place = models.PositiveIntegerField(null=True)  # null once it has sat down or left
    # The place of a pair that was removed, until the next game starts, so that it can be put back.
    removed_from = models.PositiveIntegerField(null=True)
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
    def names(self) -> tuple[str, ...]:
        return (self.first, self.second) if self.second else (self.first,)
