"""A team's request to play a match at another time."""

from typing import Self

from django.db import models
from django.db.models import F, Q
from django.utils import timezone

from players.access import Actor
from players.models import NAME_LENGTH, NOTE_LENGTH, Organiser, Player, Signed
from seasons.models.seasons import Fixture


class MoveRequestQuerySet(models.QuerySet["MoveRequest"]):
    def waiting(self) -> Self:
        """Those without an answer, for a match that is as it was and a time that is to come."""
        return self.filter(
            state=MoveRequest.State.WAITING,
            fixture_moves=F("fixture__moves"),
            starts_at__gt=timezone.now(),
        )


class MoveRequest(Signed):
    """It moves nothing until the other side, or an organizer, accepts it."""

    class State(models.TextChoices):
        WAITING = "waiting"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        REPLACED = "replaced"  # by a later request

    fixture = models.ForeignKey(Fixture, models.CASCADE, related_name="move_requests")
    fixture_moves = models.PositiveIntegerField()  # the match's `moves` when this was asked
    side = models.PositiveSmallIntegerField()  # that asks
    starts_at = models.DateTimeField()
    table = models.CharField(max_length=NAME_LENGTH, blank=True)  # empty for any free one
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    answered_by = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    decided_by = models.ForeignKey(Organiser, models.RESTRICT, null=True, related_name="+")
    # Whether that side has yet to read the answer.
    unread_0 = models.BooleanField(default=False)
    unread_1 = models.BooleanField(default=False)

    objects = MoveRequestQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["fixture"], condition=Q(state="waiting"), name="one_move_request_waits"
            )
        ]

    @property
    def asker(self) -> str:
        return self.fixture.side_names[self.side]

    def is_from(self, actor: Actor) -> bool:
        return self.fixture.side_of(actor.player_id) == self.side

    def is_for(self, actor: Actor) -> bool:
        """Whether the actor may accept or decline it."""
        return actor.organises or self.fixture.side_of(actor.player_id) == 1 - self.side
