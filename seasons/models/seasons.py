"""Seasons, their entrants (the rows of the standings) and their matches (`Fixture`)."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from math import ceil
from typing import Self

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from common.keys import KEY_LENGTH, new_key
from players.models import NAME_LENGTH, League, Player
from scoring.engine import Rules
from scoring.models import DISPUTE_DAYS, Game
from scoring.results import Status
from seasons.engine.ranking import DEFAULT_ORDER
from seasons.models.teams import Team

GAME_LENGTH = timedelta(hours=1)  # the time that a schedule allows for a game
MOST_GAMES = 9  # in one match


def default_ranking() -> list[str]:
    return list(DEFAULT_ORDER)


class SeasonQuerySet(models.QuerySet["Season"]):
    def not_closed(self) -> Self:
        return self.filter(closed_at=None)

    def without_events(self) -> Self:
        return self.exclude(format=Season.Format.EVENT)


class Season(models.Model):
    class Format(models.TextChoices):
        OPEN = "open"  # whoever shows up plays; a pair is made when it first does
        FIXED = "fixed"  # scheduled, between fixed pairs
        ROTATING = "rotating"  # partners change, and each player has a row
        EVENT = "event"  # a tournament of one day, which its desk runs

    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(max_length=NAME_LENGTH)
    format = models.CharField(max_length=10, choices=Format, default=Format.OPEN)
    options = models.JSONField()  # of the rules; each game takes its own copy
    first_night = models.DateField()
    # How its schedule is drawn. The next season starts from the same.
    start_time = models.TimeField(default=time(19))
    weeks_apart = models.PositiveSmallIntegerField(default=1)
    rounds_a_night = models.PositiveSmallIntegerField(default=1)
    fixture_games = models.PositiveSmallIntegerField(default=1)
    meetings = models.PositiveSmallIntegerField(default=1)  # of any two fixed pairs
    rounds = models.PositiveSmallIntegerField(null=True)  # of a rotation that is not a full one
    nights = models.PositiveSmallIntegerField(null=True)  # to fill; None for as many as it takes
    tables = models.PositiveSmallIntegerField(null=True)  # in the room; None for no limit
    round_minutes = models.PositiveSmallIntegerField(null=True)  # None for an hour a game
    dates_off = models.JSONField(default=list)  # ISO dates on which no night is scheduled
    drop_in = models.BooleanField(default=False)  # partners rotate, drawn night by night
    any_four = models.BooleanField(default=False)  # drop-in, and any member seats any four
    dispute_days = models.PositiveSmallIntegerField(default=DISPUTE_DAYS)
    min_games = models.PositiveSmallIntegerField(default=0)  # needed for a rank
    ranking = models.JSONField(default=default_ranking)  # what ranks, then each tie-break
    created_at = models.DateTimeField(default=timezone.now)
    closed_at = models.DateTimeField(null=True)
    champion = models.ForeignKey("Entrant", models.SET_NULL, null=True, related_name="+")

    objects = SeasonQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["league", "name"], name="season_named_once")]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.league.key, self.pk])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options)

    @property
    def rotates(self) -> bool:
        return self.format == self.Format.ROTATING

    @property
    def is_event(self) -> bool:
        return self.format == self.Format.EVENT

    @property
    def is_open(self) -> bool:
        return self.format == self.Format.OPEN

    def match_length(self, games: int) -> timedelta:
        """The time that the schedule allows for a match of this many games."""
        if self.round_minutes:
            return timedelta(minutes=self.round_minutes) * games / self.fixture_games
        return games * GAME_LENGTH

    def week_after(self, moment: datetime) -> datetime:
        """The same time on the league's clock, in the next week whose night is not off."""
        moment = moment.astimezone(self.league.zone) + timedelta(weeks=1)
        off = str(self.league.night_of(moment)) in self.dates_off
        return self.week_after(moment) if off else moment

    def week_of(self, night: date) -> int:
        return max((night - self.first_night).days // 7, 0) + 1

    def night_from(self, day: date) -> date:
        """The season's first weekly night on or after this day."""
        weeks = ceil((day - self.first_night).days / 7)
        return self.first_night + timedelta(weeks=max(weeks, 0))


class EntrantQuerySet(models.QuerySet["Entrant"]):
    def active(self) -> Self:
        """Those that have not withdrawn."""
        return self.filter(withdrawn_at=None)

    def oldest_first(self) -> Self:
        """By when their seasons were played, which need not be the order they were added in."""
        return self.order_by("season__first_night", "season_id", "pk")


class Entrant(models.Model):
    """A team's name and lineup in one season or, where partners rotate, one player."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="entrants")
    # A lone player has none. Any other without one is matched up by `engine/identity.py`.
    team = models.ForeignKey(Team, models.RESTRICT, null=True, related_name="entrants")
    team_name = models.CharField(max_length=NAME_LENGTH, blank=True)
    first = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    second = models.ForeignKey(Player, models.RESTRICT, null=True, related_name="+")
    division = models.CharField(max_length=NAME_LENGTH, blank=True)
    withdrawn_at = models.DateTimeField(null=True)

    objects = EntrantQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def players(self) -> list[Player]:
        return [player for player in (self.first, self.second) if player]

    @property
    def name(self) -> str:
        return self.team_name or " & ".join(player.name for player in self.players)


class Meeting(models.Model):
    """The two sides of a match or game. Home is side 0. In a rotation each is two entrants."""

    home = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    away = models.ForeignKey(Entrant, models.RESTRICT, related_name="+")
    home_partner = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="+")
    away_partner = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="+")

    class Meta:
        abstract = True

    @property
    def sides(self) -> tuple[list[Entrant], list[Entrant]]:
        return (
            [entrant for entrant in (self.home, self.home_partner) if entrant],
            [entrant for entrant in (self.away, self.away_partner) if entrant],
        )

    @property
    def side_names(self) -> list[str]:
        return [" & ".join(entrant.name for entrant in side) for side in self.sides]

    @property
    def title(self) -> str:
        return " vs. ".join(self.side_names)

    @property
    def entrant_ids(self) -> tuple[int, ...]:
        """The home side's, then the away side's."""
        ids = (self.home_id, self.home_partner_id, self.away_id, self.away_partner_id)
        return tuple(pk for pk in ids if pk)

    @property
    def side_ids(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The home side's entrant ids, and the away side's."""
        ids = self.entrant_ids
        return ids[: len(ids) // 2], ids[len(ids) // 2 :]

    def side_of(self, player_id: int | None) -> int | None:
        for side, entrants in enumerate(self.sides):
            if any(player.pk == player_id for one in entrants for player in one.players):
                return side
        return None


class FixtureQuerySet(models.QuerySet["Fixture"]):
    def regular_season(self) -> Self:
        return self.filter(playoff_round=None)


class Fixture(Meeting):
    season = models.ForeignKey(Season, models.CASCADE, related_name="fixtures", db_index=False)
    key = models.CharField(max_length=KEY_LENGTH, default=new_key)  # its identity in calendars
    starts_at = models.DateTimeField()
    table = models.CharField(max_length=NAME_LENGTH, blank=True)
    games = models.PositiveSmallIntegerField(default=1)  # in the playoffs: best of so many
    options = models.JSONField(null=True)  # of the rules, where they are not the season's
    moves = models.PositiveIntegerField(default=0)  # times changed; a calendar's sequence number
    drawn = models.BooleanField(default=False)  # drawn on the night, from whoever came
    playoff_round = models.PositiveSmallIntegerField(null=True)  # from 1
    playoff_slot = models.PositiveSmallIntegerField(null=True)
    # A playoff match that began, and cannot go on: an earlier result is in doubt, or a team left.
    on_hold = models.BooleanField(default=False)
    source = models.CharField(max_length=200, blank=True)  # its row in an imported sheet

    objects = FixtureQuerySet.as_manager()

    class Meta:
        ordering = ["starts_at", "pk"]
        indexes = [models.Index(fields=["season", "starts_at"])]

    def get_absolute_url(self) -> str:
        return reverse("fixture", args=[self.season.league.key, self.pk])

    @property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options or self.season.options)

    @property
    def spot(self) -> tuple[int, int]:
        """Where a playoff match is in the bracket."""
        return self.playoff_round or 0, self.playoff_slot or 0

    @property
    def place(self) -> str:
        """A table is a number, or a place such as "Back porch"."""
        return f"Table {self.table}" if self.table.isdecimal() else self.table


class SeasonGameQuerySet(models.QuerySet["SeasonGame"]):
    def not_abandoned(self) -> Self:
        return self.exclude(game__status=Status.ABANDONED)


class SeasonGame(Meeting):
    """Makes a league's game count in a season. A game without one is an exhibition."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="in_season")
    season = models.ForeignKey(Season, models.CASCADE, related_name="games")
    fixture = models.ForeignKey(Fixture, models.RESTRICT, null=True, related_name="played")
    number = models.PositiveSmallIntegerField(default=1)  # within the match
    source = models.CharField(max_length=200, blank=True)  # its row in an imported sheet

    objects = SeasonGameQuerySet.as_manager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["fixture", "number"],
                condition=Q(fixture__isnull=False),
                name="a_fixture_game_starts_once",
            )
        ]

    @property
    def between_any_pairs(self) -> bool:
        """Whether the game counts for whichever two pairs sat down, as in an open season."""
        by_players = self.home.second_id and self.away.second_id
        return bool(not self.fixture_id and self.season.is_open and by_players)

    def seating_refusal(self, seats: Sequence[int]) -> str | None:
        """Why the game could not count with these player ids in its seats, or None."""
        crossing = [
            (player, entrant)
            for side, entrants in enumerate(self.sides)
            for entrant in entrants
            for player in entrant.players
            if player.pk in seats[1 - side :: 2] and self.game.side_of(player.pk) != 1 - side
        ]
        if not crossing or self.between_any_pairs:
            return None
        if not self.home_partner_id:
            player, team = crossing[0]
            return (
                f"This game counts for two teams, and {player} cannot play against {team}. "
                "If other pairs really played, abandon it and start the match again."
            )
        if self.fixture and self.fixture.played.exclude(pk=self.pk).exists():
            return (
                "This match has another game between the same partners, so they cannot change "
                "in this one alone. Abandon it and play it again."
            )
        return None
