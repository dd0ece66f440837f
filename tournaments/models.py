"""A tournament is a season of one day. These rows add its sign-ups and its tables."""

from django.db import models
from django.urls import reverse
from django.utils import timezone

from common.keys import KEY_LENGTH, new_key
from players.models import NAME_LENGTH, League, Phone, Player
from scoring.engine import Rules
from seasons.models import Entrant, Fixture, Season
from tournaments.engine.timing import Plan

MOST_TABLES = 64
MOST_ROUNDS = 12
MOST_MINUTES = 240
PLACE_LENGTH = 120


def default_shares() -> list[int]:
    return [60, 30, 10]


class Tournament(models.Model):
    """Its name, rules, teams, matches and bracket are its season's."""

    class Format(models.TextChoices):
        SINGLE = "single", "Single elimination"
        DOUBLE = "double", "Double elimination"
        ROUNDS = "rounds", "Rounds, paired by record"

    season = models.OneToOneField(Season, models.CASCADE, related_name="tournament")
    key = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)  # on the flyer
    starts_at = models.DateTimeField()
    closes_at = models.DateTimeField(null=True)  # when the hall does
    place = models.CharField(max_length=PLACE_LENGTH, blank=True)
    tables = models.PositiveSmallIntegerField()  # numbered from 1
    closed_tables = models.JSONField(default=list)
    minutes = models.PositiveSmallIntegerField()  # for a game
    cap = models.PositiveSmallIntegerField(null=True)  # teams; any more wait
    fee_cents = models.PositiveIntegerField(default=0)  # for a team
    shares = models.JSONField(default=default_shares)  # percent of the pot, from first place

    format = models.CharField(max_length=10, choices=Format, default=Format.SINGLE)
    rounds = models.PositiveSmallIntegerField(default=4)
    cut = models.PositiveSmallIntegerField(default=0)  # teams that go on to a bracket after them
    cut_double = models.BooleanField(default=False)
    third_place = models.BooleanField(default=False)
    reset_final = models.BooleanField(default=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    final_best_of = models.PositiveSmallIntegerField(default=1)
    final_options = models.JSONField(null=True)  # of the rules, where they are not the season's

    drawn_at = models.DateTimeField(null=True)
    round = models.PositiveSmallIntegerField(default=0)  # the latest that was paired
    paused = models.BooleanField(default=False)  # no table is called
    clock_started_at = models.DateTimeField(null=True)  # the one clock for the room

    def __str__(self) -> str:
        return self.season.name

    def get_absolute_url(self) -> str:
        return reverse("event", args=[self.key])

    @property
    def league(self) -> League:
        return self.season.league

    @property
    def plays_rounds(self) -> bool:
        return self.format == self.Format.ROUNDS

    @property
    def plan(self) -> Plan:
        return self.plan_as(self.format)

    def plan_as(self, format: str) -> Plan:
        """The plan that its other choices would give in this format."""
        rounds = self.rounds if format == self.Format.ROUNDS else 0
        double = self.cut_double if rounds else format == self.Format.DOUBLE
        lengths = self.best_of, self.final_best_of
        return Plan(rounds, self.cut, double, self.third_place, self.reset_final, *lengths)

    @property
    def desk_url(self) -> str:
        return self.director_url("tournament")

    def director_url(self, route: str) -> str:
        return reverse(route, args=[self.league.key, self.season_id])

    @property
    def draw_stamp(self) -> str:
        """Tells one draw from the next."""
        return str(self.drawn_at.timestamp()) if self.drawn_at else ""

    @property
    def open_tables(self) -> list[int]:
        return [table for table in range(1, self.tables + 1) if table not in self.closed_tables]

    @property
    def final_rules(self) -> Rules | None:
        return Rules.from_dict(self.final_options) if self.final_options else None


class SignUp(models.Model):
    """A pair, or a single player who needs a partner. The draw makes it an entrant."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sign_ups")
    secret = models.CharField(max_length=KEY_LENGTH, unique=True, default=new_key)
    team_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # until the entrant has it
    entrant = models.ForeignKey(Entrant, models.SET_NULL, null=True, related_name="+")
    seed = models.PositiveSmallIntegerField(null=True)  # from 1, in the draw
    admitted = models.BooleanField(default=False)  # by the director, whatever the cap
    address = models.CharField(max_length=KEY_LENGTH, blank=True)  # hashed, to limit sign-ups
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["created_at", "pk"]

    def __str__(self) -> str:
        if self.entrant:
            return self.entrant.name
        return self.team_name or self.names

    def get_absolute_url(self) -> str:
        """The link that gives a phone one of its names."""
        return reverse("team_link", args=[self.secret])

    @property
    def people(self) -> list["Attendee"]:
        return list(self.attendees.all())

    @property
    def names(self) -> str:
        return " & ".join(person.name for person in self.people)

    @property
    def is_pair(self) -> bool:
        return len(self.people) == 2

    @property
    def here(self) -> bool:
        return all(person.here for person in self.people)

    @property
    def paid(self) -> bool:
        return all(person.paid for person in self.people)


class Attendee(models.Model):
    """One person on a sign-up. A newcomer is only a typed name until the draw."""

    sign_up = models.ForeignKey(SignUp, models.CASCADE, related_name="attendees")
    typed_name = models.CharField(max_length=NAME_LENGTH, blank=True)  # empty once a player
    player = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    added_by_draw = models.BooleanField(default=False)  # so undoing the draw removes the player
    phone = models.ForeignKey(Phone, models.SET_NULL, null=True, related_name="+")
    here = models.BooleanField(default=False)
    paid = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    @property
    def current_player(self) -> Player | None:
        return self.player and (self.player.merged_into or self.player)

    @property
    def name(self) -> str:
        return self.current_player.name if self.current_player else self.typed_name


class DeskMatch(models.Model):
    """Where the desk has put a match. It goes when a correction takes the match away."""

    fixture = models.OneToOneField(Fixture, models.CASCADE, related_name="at_desk")
    round = models.PositiveSmallIntegerField(null=True)  # from 1; none in a bracket
    table = models.PositiveSmallIntegerField(null=True)  # none while it waits, and once it is over
    called_at = models.DateTimeField(null=True)
    held = models.BooleanField(default=False)
