"""A player is a name on a roster, not an account. Only organizers have passwords."""

from datetime import date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.contrib.auth.hashers import is_password_usable
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common import fields
from common.keys import KEY_LENGTH, new_key

NAME_LENGTH = fields.NAME_LENGTH
NOTE_LENGTH = fields.NOTE_LENGTH
ANNOUNCEMENT_LENGTH = 140
MOST_PLAYERS = 500
NIGHT_TURNS = timedelta(hours=4)
# A chat app opens a link in a browser of its own, and the phone's real browser comes second.
PERSONAL_LINK_LASTS = timedelta(minutes=15)
MAX_BROWSERS_PER_LINK = 3


class User(AbstractUser):
    recovery_code = models.CharField(max_length=128, blank=True)  # hashed like a password

    @property
    def recovery_code_voided(self) -> bool:
        return not is_password_usable(self.recovery_code)


class Phone(models.Model):
    """A browser that holds a name or keeps a score. The id is a hash of its cookie."""

    id = models.CharField(primary_key=True, max_length=64)
    created_at = models.DateTimeField(default=timezone.now)


class League(models.Model):
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    name = models.CharField(max_length=NAME_LENGTH)
    time_zone = models.CharField(max_length=64, default="UTC")
    closed = models.BooleanField(default=False)  # to all but its players and organizers
    keeper_corrects = models.BooleanField(default=False)  # anything, at any time, unasked
    announcement = models.CharField(max_length=ANNOUNCEMENT_LENGTH, blank=True)  # pinned
    # Goes up with anything that the league's pages show. Caches and live pages follow it.
    version = models.PositiveIntegerField(default=0)
    # Set while it is being imported or deleted, to the time of the latest step.
    hidden_at = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("league", args=[self.key])

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def roster(self) -> "models.QuerySet[Player]":
        """Its players, without the duplicates that were merged into them."""
        return self.players.filter(merged_into=None)

    def night_of(self, moment: datetime) -> date:
        """The league night that includes this moment. 1 a.m. counts as the evening before."""
        return (moment.astimezone(self.zone) - NIGHT_TURNS).date()

    def tonight(self) -> date:
        return self.night_of(timezone.now())

    def start_of(self, night: date) -> datetime:
        """The first moment that belongs to this night."""
        return datetime.combine(night, time(), self.zone) + NIGHT_TURNS


class Player(models.Model):
    # The four names of a quick game belong to no league.
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="players")
    name = models.CharField(max_length=NAME_LENGTH)
    retired = models.BooleanField(default=False)
    # A merged duplicate keeps its row, because revisions name people by id and never change.
    merged_into = models.ForeignKey("self", models.CASCADE, null=True, related_name="duplicates")

    def __str__(self) -> str:
        return self.name


class LinkQuerySet(models.QuerySet["Link"]):
    def current(self) -> Self:
        """Neither replaced nor used up."""
        expired = Q(first_used_at__lte=timezone.now() - PERSONAL_LINK_LASTS)
        return self.filter(~expired, replaced_at=None)


class Link(models.Model):
    """A secret address that grants something to whoever opens it and presses its button."""

    class Kind(models.TextChoices):
        JOIN = "join"
        PERSONAL = "personal"
        ORGANISER = "organiser"
        RESET = "reset"
        SCOREKEEPER = "scorekeeper"

    secret = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    kind = models.CharField(max_length=12, choices=Kind)
    league = models.ForeignKey(League, models.CASCADE, null=True, related_name="links")
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="links")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="links")
    created_at = models.DateTimeField(default=timezone.now)
    first_used_at = models.DateTimeField(null=True)  # of a personal link
    replaced_at = models.DateTimeField(null=True)

    objects = LinkQuerySet.as_manager()

    def get_absolute_url(self) -> str:
        return reverse(f"{self.kind}_link", args=[self.secret])


class OrganiserQuerySet(models.QuerySet["Organiser"]):
    def active(self) -> Self:
        """Those who can sign in and run the league now."""
        return self.filter(removed_at=None, user__isnull=False)


class Organiser(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="organisers")
    # An imported league's history names organizers who have no account on this server.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="organising")
    name = models.CharField(max_length=NAME_LENGTH)
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="organising")
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="organisers")
    removed_at = models.DateTimeField(null=True)

    objects = OrganiserQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["league", "user"], condition=Q(removed_at=None), name="organiser_once"
            )
        ]

    def __str__(self) -> str:
        return self.name


class ClaimQuerySet(models.QuerySet["Claim"]):
    def current(self) -> Self:
        """Not ended: the phone holds the name, or is waiting for it."""
        return self.filter(ended_at=None)

    def holding(self) -> Self:
        return self.current().filter(approved_at__isnull=False)

    def waiting(self) -> Self:
        return self.current().filter(approved_at=None)


class Claim(models.Model):
    """Ties a phone to a player's name once it is approved. An ended claim is kept on record."""

    phone = models.ForeignKey(Phone, models.CASCADE, related_name="claims")
    league = models.ForeignKey(League, models.CASCADE, related_name="claims")
    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    link = models.ForeignKey(Link, models.SET_NULL, null=True, related_name="claims")
    created_at = models.DateTimeField(default=timezone.now)
    approved_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)

    objects = ClaimQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["phone", "league"], condition=Q(ended_at=None), name="one_name_a_phone"
            )
        ]

    @property
    def code(self) -> str:
        """Shown on a waiting phone and to whoever may let it in, to tell it from another."""
        return f"{int(self.phone_id[:8], 16) % 10_000:04d}"


class Role(models.TextChoices):
    WATCHER = "watcher"
    PLAYER = "player"
    SCOREKEEPER = "scorekeeper"
    ORGANISER = "organiser"
    HOST = "host"  # a command run on the server


class Signed(models.Model):
    """Who did a thing, when, and in which role. `Actor.signature` fills it in."""

    role = models.CharField(max_length=12, choices=Role)
    player = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    organiser = models.ForeignKey(Organiser, models.RESTRICT, null=True, related_name="+")
    phone = models.ForeignKey(Phone, models.RESTRICT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True

    @property
    def author(self) -> str:
        if self.organiser and (self.role == Role.ORGANISER or not self.player):
            return self.organiser.name
        return self.player.name if self.player else f"The {self.role}"
