"""A tournament and its director, for tests."""

from datetime import UTC, datetime, timedelta

from django.urls import reverse

from scoring.engine import STANDARD
from scoring.results import Result
from tests import kit
from tournaments.actions import desk, draw, setup, sign_ups
from tournaments.queries.day import Day
from tournaments.queries.sign_ups import Sheet

NOON = datetime(2026, 3, 7, 12, tzinfo=UTC)


class Hall:
    """Team 1 is the top seed, and its players are "1a" and "1b"."""

    def __init__(self, teams=0, league=None, tables=2, **details):
        self.league = league or kit.make_league()
        self.director = kit.organiser_of(self.league, "Dora")
        self.by = self.director.actor
        details = {"minutes": 40, "closes_at": NOON + timedelta(hours=5)} | details
        self.tournament = setup.start_tournament(
            self.league, "Spring Open", STANDARD.but(time_limit=40), NOON, tables=tables, **details
        )
        for number in range(1, teams + 1):
            sign_ups.add_walk_in(self.tournament, [f"{number}a", f"{number}b"], f"Team {number}")

    def draw(self, **format):
        if format:
            setup.choose_format(self.tournament, **format)
        order = [team.pk for team in Sheet(self.tournament).ready]
        draw.make_draw(self.tournament, draw.AS_ORDERED, order)
        return self

    @property
    def day(self):
        self.tournament.refresh_from_db()
        return Day(self.tournament)

    def url(self, route, *more):
        return reverse(route, args=[self.league.key, self.tournament.season_id, *more])

    def public(self, route="event"):
        return reverse(route, args=[self.tournament.key])

    def team(self, number):
        return next(one for one in Sheet(self.tournament).everyone if str(one) == f"Team {number}")

    def numbers(self, match):
        return tuple(int(name.split()[-1]) for name in match.fixture.side_names)

    def tables(self):
        """Such as {1: (4, 5)}: teams 4 and 5 are at table 1."""
        return {table: self.numbers(match) for table, match in self.day.at_tables.items()}

    def match_of(self, number):
        return next(match for match in self.day.pending if number in self.numbers(match))

    def enter(self, match, *points):
        result = Result.final_score(*points)
        desk.enter_result(self.tournament, match.fixture, result, number=match.number, by=self.by)

    def wins(self, number, points=(300, 200)):
        """Enters a paper result that this team wins, and gives its game."""
        match = self.match_of(number)
        self.enter(match, *(points if self.numbers(match)[0] == number else points[::-1]))
        return match.fixture.played.get(number=match.number).game

    def phone_of(self, number):
        """A guest's phone, which has opened its team's link."""
        team, phone = self.team(number), kit.new_phone()
        phone.post(team.get_absolute_url(), {"person": team.people[0].pk})
        phone.page = reverse("own_team", args=[self.tournament.pk])
        return phone

    def start(self, phone, number):
        match = self.match_of(number)
        parts = [self.tournament.pk, match.fixture.pk, match.number]
        phone.post(reverse("own_team_start", args=parts))
        return match.fixture.played.get(number=match.number).game

    def places(self):
        day = self.day
        return {day.rows[team].name[5:]: str(place) for team, place in day.places.items()}
