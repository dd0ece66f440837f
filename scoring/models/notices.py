"""News of disputes that has not been seen yet, and the results that players have accepted."""

from typing import Self

from django.db import models
from django.db.models import Q

from players.access import Actor
from players.models import Organiser, Player, Signed
from scoring.models.disputes import Move
from scoring.models.games import Revision


class DisputeNoticeQuerySet(models.QuerySet["DisputeNotice"]):
    def of(self, actor: Actor) -> Self:
        return self.filter(Q(player=actor.player_id or 0) | Q(organiser=actor.organiser_id or 0))


class DisputeNotice(models.Model):
    """Tells a player or an organizer of a dispute's latest move, until they open the dispute."""

    move = models.ForeignKey(Move, models.CASCADE, related_name="notices")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    organiser = models.ForeignKey(Organiser, models.CASCADE, null=True, related_name="+")

    objects = DisputeNoticeQuerySet.as_manager()


class Acceptance(Signed):
    """A player's "That's right". It holds only while its revision is the game's latest change."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="acceptances")
    side = models.PositiveSmallIntegerField()
    verified = models.BooleanField()  # it passed the second-phone checks, so it speaks for the side
