"""Disputes (requested changes that await a decision), their moves, and notices of a game."""

from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse

from players.models import NOTE_LENGTH, League, Player, Signed
from scoring.card import Card
from scoring.changes import Change, Kind
from scoring.models.games import Game, Revision


class DisputeQuerySet(models.QuerySet["Dispute"]):
    def open(self) -> Self:
        """Not decided yet, whether or not it has been contested."""
        return self.filter(closed_at=None)

    def closed(self) -> Self:
        return self.exclude(closed_at=None)


class Dispute(Signed):
    class State(models.TextChoices):
        OPEN = "open", "Open"
        CONTESTED = "contested", "Contested"
        HELD = "held", "Agreed, not confirmed"  # by a name that an organizer must vouch for
        AGREED = "agreed", "Agreed"
        UPHELD = "upheld", "Upheld"
        AMENDED = "amended", "Amended"
        REJECTED = "rejected", "Rejected"
        WITHDRAWN = "withdrawn", "Withdrawn"

    game = models.ForeignKey(Game, models.CASCADE, related_name="disputes", db_index=False)
    # Copied from the game, so that a league's pages find open disputes without reading games.
    league = models.ForeignKey(
        League, models.CASCADE, null=True, related_name="disputes", db_index=False
    )
    # The change that it asks for.
    kind = models.CharField(max_length=10, choices=Kind)
    hand = models.CharField(max_length=40, blank=True)
    data = models.JSONField()
    subject = models.CharField(max_length=50)  # see `Change.subject`
    reason = models.CharField(max_length=NOTE_LENGTH)
    side = models.PositiveSmallIntegerField()  # its author's
    raised_on = models.PositiveIntegerField()  # the game's latest revision at the time
    request_key = models.CharField(max_length=40)

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    closed_at = models.DateTimeField(null=True)
    unread = models.BooleanField(default=False)  # its author has not seen the latest answer

    objects = DisputeQuerySet.as_manager()

    class Meta:
        ordering = ["created_at", "pk"]
        indexes = [
            models.Index(fields=["league", "closed_at"]),
            models.Index(fields=["player"], condition=Q(unread=True), name="answers_unread"),
        ]
        constraints = [
            models.UniqueConstraint(
                fields=["game", "subject"],
                condition=Q(closed_at=None),
                name="one_open_dispute_a_hand",
            ),
            models.UniqueConstraint(fields=["game", "request_key"], name="a_dispute_counts_once"),
        ]

    def get_absolute_url(self) -> str:
        return reverse("dispute", args=[self.game.key, self.pk])

    @property
    def is_open(self) -> bool:
        return self.closed_at is None

    @property
    def raised_by(self) -> int | None:
        """Its author's player id or, after a merge, that of the player who was kept."""
        return (self.player.merged_into_id or self.player.pk) if self.player else None

    def change_on(self, card: Card) -> Change:
        """The requested change, updated to apply to this card, which may have changed since."""
        data = dict(self.data)
        if self.kind == Kind.DECLARE:
            data["replaces"] = card.declared_in
        elif self.kind == Kind.INSERT:
            data["follows"] = card.standing_at(data["follows"])
        elif entry := card.entry(self.hand):
            data["replaces"] = entry.revision
        return Change(Kind(self.kind), self.hand, data)


class Move(Signed):
    """A comment, an answer or a ruling on a dispute. It is never updated."""

    class Act(models.TextChoices):
        COMMENT = "comment"
        AGREE = "agree"
        CONTEST = "contest"
        WITHDRAW = "withdraw"
        UPHOLD = "uphold"
        AMEND = "amend"
        REJECT = "reject"
        REOPEN = "reopen"

    dispute = models.ForeignKey(Dispute, models.CASCADE, related_name="moves", db_index=False)
    act = models.CharField(max_length=10, choices=Act)
    note = models.CharField(max_length=NOTE_LENGTH, blank=True)
    played = models.BooleanField(default=False)  # a ruling by an organizer who was in the game
    revision = models.OneToOneField(Revision, models.CASCADE, null=True, related_name="move")
    request_key = models.CharField(max_length=40)

    class Meta:
        ordering = ["created_at", "pk"]
        constraints = [
            models.UniqueConstraint(fields=["dispute", "request_key"], name="a_move_counts_once")
        ]


class Notice(models.Model):
    """Tells a player of a game's latest news. Later news replaces it, and an answer deletes it."""

    revision = models.ForeignKey(Revision, models.CASCADE, related_name="notices")
    player = models.ForeignKey(Player, models.CASCADE, related_name="notices")
    # The last revision before the news. Putting the card back to it can end the notice.
    since = models.PositiveIntegerField(default=0)
