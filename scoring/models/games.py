"""A game is its revisions. The rest of its row, and its hands, follow from them at each write."""

from functools import cached_property, reduce
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common.keys import KEY_LENGTH, derived_key, new_key
from players.access import Actor
from players.models import NAME_LENGTH, NOTE_LENGTH, League, Link, Organiser, Phone, Player, Signed
from scoring.card import Card
from scoring.changes import Change, Kind
from scoring.fold import after
from scoring.models.hands import Columns, rows_by_game, stored_card
from scoring.results import Outcome, Status

DISPUTE_DAYS = 8  # so that it outlasts the next weekly night


class GameQuerySet(models.QuerySet["Game"]):
    def in_play(self) -> Self:
        return self.filter(status=Status.IN_PLAY)

    def finished(self) -> Self:
        return self.filter(status=Status.FINISHED)

    def with_reopened(self) -> Self:
        """Annotates `is_reopened`, which is `Game.reopened` for filters and `values_list`."""
        return self.annotate(is_reopened=Q(status=Status.IN_PLAY, ended_at__isnull=False))


class Game(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    league = models.ForeignKey(
        League, models.CASCADE, null=True, related_name="games", db_index=False
    )
    version = models.PositiveIntegerField(default=1)
    played_at = models.DateTimeField(default=timezone.now)
    created_at = models.DateTimeField(default=timezone.now)
    dispute_days = models.PositiveSmallIntegerField(default=DISPUTE_DAYS)
    each_books = models.BooleanField(default=False)  # ask for every player's books
    # Team names. A side without one goes by its players.
    team_0 = models.CharField(max_length=2 * NAME_LENGTH + 3, blank=True)
    team_1 = models.CharField(max_length=2 * NAME_LENGTH + 3, blank=True)
    keeper_link = models.OneToOneField(Link, models.SET_NULL, null=True, related_name="game")
    table = models.ForeignKey("Table", models.SET_NULL, null=True, related_name="games")
    copy_of = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    brought_at = models.DateTimeField(null=True)  # when a quick game came into its league

    # The result, for standings. Points are the running totals while in play, null for a forfeit.
    status = models.CharField(max_length=10, choices=Status, default=Status.IN_PLAY)
    outcome_0 = models.CharField(max_length=12, choices=Outcome, blank=True)
    outcome_1 = models.CharField(max_length=12, choices=Outcome, blank=True)
    points_0 = models.IntegerField(null=True)
    points_1 = models.IntegerField(null=True)
    ended_by = models.CharField(max_length=12, blank=True)
    ended_at = models.DateTimeField(null=True)  # kept while a correction has it reopened
    disputed = models.BooleanField(default=False)
    reseated = models.BooleanField(default=False)  # so it may now count for other teams

    # The card without its hands: rules, seats, dealer, a declared result and revision numbers.
    snapshot = models.JSONField()

    objects = GameQuerySet.as_manager()

    class Meta:
        indexes = [
            models.Index(fields=["league", "played_at"]),
            # All that standings read, in their order, so that they never load the wide rows.
            models.Index(
                name="results_in_order",
                fields=[
                    *("league", "status", "played_at", "id", "outcome_0", "outcome_1"),
                    *("points_0", "points_1", "ended_at", "disputed", "reseated"),
                ],
            ),
        ]

    def __str__(self) -> str:
        return " vs. ".join(self.side_names)

    def get_absolute_url(self) -> str:
        return reverse("game", args=[self.key])

    @cached_property
    def card(self) -> Card:
        """For many games at once, use `scoring.queries.cards`."""
        return self.card_from(rows_by_game([self.pk])[self.pk])

    def card_from(self, hands: list[Columns]) -> Card:
        """The card as it stood when this game was loaded, given its hands' rows."""
        revision = self.snapshot["revision"]
        if all(hand["revision"] <= revision for hand in hands):
            return stored_card(self.snapshot, hands)
        # Someone wrote between the two reads, so the rows are newer than the result held here.
        earlier = self.revisions.filter(number__lte=revision)
        return reduce(after, (one.change for one in earlier), Card())

    @cached_property
    def players(self) -> list[Player]:
        """By seat. For many games at once, prefetch `seats__player`."""
        if "seats" in getattr(self, "_prefetched_objects_cache", {}):
            return [seat.player for seat in sorted(self.seats.all(), key=lambda seat: seat.number)]
        return list(Player.objects.filter(seats__game=self).order_by("seats__number"))

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    @property
    def side_names(self) -> list[str]:
        return [
            team or " & ".join(self.names[side::2])
            for side, team in enumerate((self.team_0, self.team_1))
        ]

    @property
    def reopened(self) -> bool:
        """It had ended, and a correction put it back in play."""
        return self.status == Status.IN_PLAY and self.ended_at is not None

    @property
    def keeper_corrects(self) -> bool:
        """Whether its scorekeeper may change anything at any time, with nobody's agreement."""
        return self.league is None or self.league.keeper_corrects

    @property
    def rematch_key(self) -> str:
        """The key that its rematch has or will have, so that two phones start only one."""
        if self.brought_at:  # the rematch that it had as a quick game may have stayed one
            return derived_key("rematch", self.key, self.league_id)
        return derived_key("rematch", self.key)

    def side_of(self, player_id: int | None) -> int | None:
        return next((n % 2 for n, who in enumerate(self.players) if who.pk == player_id), None)


class Seat(models.Model):
    """A player's seat in a game. After a merge it names the player who was kept."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="seats", db_index=False)
    number = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="one_to_a_seat")]


class Revision(Signed):
    """One stored change to a game. It is never updated, and is deleted only with its game."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="revisions", db_index=False)
    number = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    hand = models.CharField(max_length=40, blank=True)
    data = models.JSONField()
    reason = models.CharField(max_length=NOTE_LENGTH, blank=True)
    request_key = models.CharField(max_length=40)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["game", "number"], name="revisions_in_sequence"),
            models.UniqueConstraint(fields=["game", "request_key"], name="a_request_counts_once"),
        ]

    @property
    def change(self) -> Change:
        return Change(Kind(self.kind), self.hand, self.data, self.created_at)


class QuickStart(models.Model):
    """A game started without an account, remembered for an hour to count them by address."""

    address = models.CharField(max_length=64, db_index=True)  # hashed
    created_at = models.DateTimeField(default=timezone.now, db_index=True)


class KeeperQuerySet(models.QuerySet["Keeper"]):
    def current(self) -> Self:
        return self.filter(ended_at=None)

    def active(self) -> Self:
        """Current, and not let in by a link or an organizer's post that has since ended."""
        return self.current().filter(link__replaced_at=None, organiser__removed_at=None)

    def held_by(self, actor: Actor) -> Self:
        """In a league: active, and given to no name or post but the ones that the actor has now."""
        return self.active().filter(
            Q(player=None) | Q(player=actor.player_id),
            Q(organiser=None) | Q(organiser=actor.organiser_id),
        )


class Keeper(models.Model):
    """A phone that may enter this game's hands, and the link, name or post that let it in."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="keepers")
    phone = models.ForeignKey(Phone, models.CASCADE, related_name="keeping")
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="keepers")
    # In a quick game, which of the four they say they are. In a league, the name that let them in.
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="+")
    organiser = models.ForeignKey(Organiser, models.CASCADE, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)
    ended_at = models.DateTimeField(null=True)

    objects = KeeperQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["game", "phone"], condition=Q(ended_at=None), name="keeper_once"
            )
        ]
