"""Seasons of every format, run through random changes of plan, stay consistent after each."""

from contextlib import suppress
from datetime import datetime, time, timedelta
from itertools import combinations, count

import icalendar
import pytest
from django.core.exceptions import ValidationError
from django.db.models import F
from django.test import Client
from django.utils import timezone
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from players.access import Actor
from players.live import touch_league
from players.models import Organiser, Role, User
from scoring.actions.games import revise
from scoring.changes import Change, Kind
from scoring.results import Result
from seasons.actions import forfeits, games, move_requests, playoffs, schedule, teams
from seasons.actions.night import enter_forfeit, enter_result, mark_absent
from seasons.actions.room import change_room
from seasons.actions.teams import Team
from seasons.engine.bracket import rounds_for
from seasons.models import Booking, MoveRequest, Playoff, Season
from seasons.models.any_four import ANY_FOUR
from seasons.queries.coming_up import coming_up
from seasons.queries.playoff_questions import questions
from seasons.queries.playoffs import bracket_of, proposed_seeds
from seasons.queries.schedule import nights
from seasons.queries.standings import standings
from seasons.queries.tv import board_of
from seasons.queries.up_next import up_next
from tests import kit
from tests.seasons.season_kit import scheduled

FORMATS = {
    "round robin": {"format": "fixed", "fixture_games": 2},
    "divisions in a small room": {
        "format": "fixed",
        "nights": 2,
        "rounds_a_night": 2,
        "tables": 2,
        "round_minutes": 45,
    },
    "playoffs": {"format": "fixed", "nights": 1, "tables": 2},
    "rotating": {"format": "rotating", "rounds": 4, "rounds_a_night": 2},
    "drop-in": {"format": "rotating", "drop_in": True},
    "any four": ANY_FOUR,
    "open": {"format": "open"},
}
WEEK = timedelta(weeks=1)
SCORES = [(500, 300), (300, 500)]
picks, sides = st.integers(0, 30), st.integers(0, 1)


def is_suspended(fixture):
    """Whether a playoff match waits for a ruling, or a ruling has set it aside."""
    return fixture.on_hold or (fixture.playoff_round and fixture.playoff_slot is None)


class AnySeason(RuleBasedStateMachine):
    """Each rule is something an organizer does. It may be refused, but must leave no mess."""

    def __init__(self, name):
        super().__init__()
        self.options, self.numbers = FORMATS[name], count()
        self.divisions = ("East", "West") if "divisions" in name else ("",)
        self.seeded_at_once = name == "playoffs"
        self.results = set()  # ids of the games that must still count
        self.promised = set()  # ids of the matches that only a rule which says so may remove

    def new_team(self):
        n = next(self.numbers)
        names = (f"P{n}",) if self.options["format"] == "rotating" else (f"P{n}", f"Q{n}")
        return Team(names, division=self.divisions[n % len(self.divisions)])

    @initialize(size=st.integers(5, 7), days_away=st.sampled_from([0, -7, 2]), double=st.booleans())
    def open_season(self, size, days_away, double):
        size += 3 * (self.options["format"] == "rotating")
        self.league = kit.make_league(names=())
        user = User.objects.create(username=self.league.key)
        post = Organiser.objects.create(league=self.league, user=user, name="Olga")
        self.olga = Actor(Role.ORGANISER, None, None, post.pk)
        listed = [self.new_team() for _ in range(size)]
        self.season = scheduled(listed, league=self.league, days_away=days_away, **self.options)
        if self.seeded_at_once:
            self.start_the_playoffs(4, 7 * (size % 2), double)
        self.read_schedule()

    def read_schedule(self):
        self.league.refresh_from_db()
        self.season = self.league.seasons.get()
        self.matches = [now for night in nights(self.season) for now in night.fixtures]
        self.to_play = [now for now in self.matches if not (now.over or is_suspended(now.fixture))]
        self.entrants = list(self.season.entrants.order_by("pk"))

    def attempt(self, action, among, pick, *args, **options):
        """Does the action to one of `among`, if there is any."""
        if among:
            with suppress(ValidationError):
                return action(among[pick % len(among)], *args, **options)
        return None

    def waiting(self):
        """The playoff matches left to play or, without any, all that are."""
        fixtures = [now.fixture for now in self.to_play]
        return [one for one in fixtures if one.playoff_round] or fixtures

    def evening(self, days):
        night = self.league.tonight() + timedelta(days=days)
        return datetime.combine(night, time(19), self.league.zone)

    @rule(pick=picks, winner=sides)
    def enter_a_score(self, pick, winner):
        result = Result.final_score(*SCORES[winner])
        if game := self.attempt(games.record_fixture, self.waiting(), pick, result, by=self.olga):
            self.results.add(game.pk)

    @precondition(lambda self: self.season.is_open)
    @rule(pairs=st.permutations(range(5)))
    def play_an_open_game(self, pairs):
        home, away = (self.entrants[n] for n in pairs[:2])
        seats = [home.first, away.first, home.second, away.second]
        result = Result.final_score(500, 300)
        if game := self.attempt(
            games.start_open_game, [self.season], 0, seats, by=self.olga, result=result
        ):
            self.results.add(game.pk)

    @precondition(lambda self: self.season.any_four)
    @rule(order=st.permutations(range(8)))
    def seat_any_four(self, order):
        seats = list(self.league.players.order_by("pk"))
        seats, result = [seats[n] for n in order[:4]], Result.final_score(500, 300)
        if game := self.attempt(
            games.start_open_game, [self.season], 0, seats, by=self.olga, result=result
        ):
            self.results.add(game.pk)

    @rule(pick=picks)
    def start_a_game(self, pick):
        self.attempt(games.start_fixture, self.waiting(), pick, by=self.olga)

    @rule(pick=picks, abandon=st.booleans())
    def correct_or_abandon(self, pick, abandon):
        played = self.league.games.exclude(status="abandoned").order_by("-pk")
        if game := self.attempt(lambda game: game, list(played), pick):
            if abandon:
                revise(game, Change(Kind.ABANDON), by=self.olga)
                self.results.discard(game.pk)
                self.may_drop_matches_of_the_withdrawn()
            elif game.pk in self.results:
                kit.correct_score(game, game.points_1, game.points_0)

    @rule(pick=picks, winner=st.sampled_from([0, 1, None]))
    def forfeit(self, pick, winner):
        self.attempt(forfeits.forfeit, self.waiting(), pick, winner, by=self.olga)

    @rule(pick=picks)
    def reverse_a_forfeit(self, pick):
        forfeited = [now.fixture for now in self.matches if now.forfeits]
        self.attempt(forfeits.reverse_forfeit, forfeited, pick, by=self.olga)

    @rule()
    def join_late(self):
        teams.join_late(self.season, self.new_team())
        self.may_redraw()

    @rule(pick=picks, by_forfeit=st.booleans())
    def withdraw(self, pick, by_forfeit):
        self.attempt(teams.withdraw, self.entrants, pick, by=self.olga, forfeits=by_forfeit)
        self.may_drop_matches_of_the_withdrawn()
        self.may_redraw()

    @rule(pick=picks)
    def bring_back(self, pick):
        self.attempt(teams.bring_back, [one for one in self.entrants if one.withdrawn_at], pick)
        self.may_redraw()

    @rule(pick=picks, days=st.sampled_from([0, 2, 7]), minutes=st.sampled_from([0, 30, 120]))
    def move(self, pick, days, minutes):
        scheduled = [fixture for fixture in self.waiting() if not fixture.drawn]
        starts_at = self.evening(days) + timedelta(minutes=minutes)
        self.attempt(schedule.change_fixture, scheduled, pick, starts_at=starts_at)

    @rule(pick=picks, days=st.sampled_from([1, 2, 7]), side=sides, at_once=st.booleans())
    def ask_to_move(self, pick, days, side, at_once):
        if fixture := self.attempt(lambda fixture: fixture, self.waiting(), pick):
            player = Actor(Role.PLAYER, None, fixture.sides[side][0].first_id)
            self.attempt(move_requests.ask_to_move, [fixture], 0, self.evening(days), by=player)
            if at_once:
                self.accept_a_move(-1)

    @rule(pick=picks)
    def accept_a_move(self, pick):
        asked = list(MoveRequest.objects.filter(fixture__season=self.season))
        self.attempt(move_requests.accept_move, asked, pick, by=self.olga)

    @rule(pick=picks, winner=sides)
    def enter_a_night(self, pick, winner):
        """Every other row of the grid is filled in, and the first of them is a forfeit."""
        night = self.attempt(lambda night: night, nights(self.season), pick)
        rows = [(now.fixture, n) for now in (night.fixtures if night else ()) for n in now.unplayed]
        score = Result.final_score(*SCORES[winner])
        for place, (fixture, number) in enumerate(rows[::2]):
            action, result = (enter_result, score) if place else (enter_forfeit, winner)
            with suppress(ValidationError):
                action(fixture, number, result, sides=fixture.entrant_ids, by=self.olga)
                if place:
                    self.results.add(fixture.played.get(number=number).pk)

    @rule(pick=picks)
    def miss_a_night(self, pick):
        if fixture := self.attempt(lambda fixture: fixture, self.waiting(), pick):
            absent, night = fixture.home, self.league.night_of(fixture.starts_at)
            mark_absent(absent, night, by=self.olga)
            that_night = [one for one in nights(self.season, absent) if one.date == night]
            assert not [now for one in that_night for now in one.fixtures if not now.games]
            if self.season.rotates:
                theirs = (now.fixture for now in self.to_play)
                self.promised -= {one.pk for one in theirs if absent.pk in one.entrant_ids}

    @precondition(lambda self: all(n.nights_away > 0 and not n.games for n in self.matches))
    @rule(tables=st.integers(1, 3), minutes=st.sampled_from([30, 45, 90]))
    def change_the_room(self, tables, minutes):
        with suppress(ValidationError):  # a night may not fit
            change_room(
                self.season, tables=tables, round_minutes=minutes * self.season.fixture_games
            )
            self.options = self.options | {"tables": tables, "round_minutes": minutes}
        self.season.refresh_from_db()

    @precondition(lambda self: not self.season.drop_in)
    @rule(pick=picks)
    def push_back(self, pick):
        dates = sorted({self.league.night_of(fixture.starts_at) for fixture in self.waiting()})
        self.attempt(lambda night: schedule.push_back(self.season, night), dates, pick)

    @precondition(lambda self: self.season.rotates)
    @rule(pick=picks)
    def miss_a_round(self, pick):
        if fixture := self.attempt(lambda fixture: fixture, self.waiting(), pick):
            self.attempt(schedule.sit_out, [fixture], 0, fixture.home)
            self.promised.discard(fixture.pk)

    @precondition(lambda self: self.season.drop_in)
    @rule(came=st.integers(4, 8), keep_last=st.booleans())
    def draw(self, came, keep_last):
        players = list(self.league.players.order_by("pk")[:came])
        schedule.draw_tables(self.season, players, keep_last=keep_last)
        if not keep_last:
            self.promised -= {now.fixture.pk for now in self.to_play if not now.nights_away}

    @precondition(lambda self: not (self.season.rotates or bracket_of(self.season)))
    @rule(size=st.integers(4, 5), days=st.sampled_from([0, 7]), double=st.booleans())
    def start_the_playoffs(self, size, days, double):
        with suppress(ValidationError):
            plan = {"days_apart": days, "double": double, "third_place": not double}
            playoffs.plan_playoffs(self.season, size, starts_at=self.evening(days), **plan)
            seeds = proposed_seeds(standings(self.season).rows, size)
            playoffs.confirm_seeds(self.season, seeds, [1] * rounds_for(size))

    @precondition(lambda self: bracket_of(self.season))
    @rule(pick=picks)
    def give_a_ruling(self, pick):
        asked = questions(bracket_of(self.season))
        choices = [(question.key, answer.key) for question in asked for answer in question.answers]
        if choice := self.attempt(lambda choice: choice, choices, pick):
            playoffs.rule_on(self.season, *choice, "Agreed at the table.", by=self.olga)

    @rule()
    def a_week_passes(self):
        for rows in (
            self.season.fixtures,
            self.season.byes,
            Playoff.objects.filter(season=self.season),
            Booking.objects.filter(playoff__season=self.season),
        ):
            rows.update(starts_at=F("starts_at") - WEEK)
        Season.objects.filter(pk=self.season.pk).update(first_night=self.season.first_night - WEEK)
        touch_league(self.league.pk)

    def may_drop_matches_of_the_withdrawn(self):
        out = set(self.season.entrants.exclude(withdrawn_at=None).values_list("pk", flat=True))
        self.promised -= {
            now.fixture.pk for now in self.matches if out & {*now.fixture.entrant_ids}
        }

    def may_redraw(self):
        if self.season.rotates and not self.season.drop_in:
            soon = timezone.now() - timedelta(minutes=16)
            self.promised -= {n.fixture.pk for n in self.to_play if n.fixture.starts_at > soon}

    @invariant()
    def is_consistent(self):
        self.read_schedule()
        self.check_places()
        self.check_the_bracket()
        self.check_nothing_is_lost()
        self.check_the_calendar()
        self.check_phones_and_the_tv()

    def check_places(self):
        out = {entrant.pk for entrant in self.entrants if entrant.withdrawn_at}
        assert not [
            now for now in self.matches if now.unplayed and out & {*now.fixture.entrant_ids}
        ]
        for one, other in combinations([now.fixture for now in self.to_play], 2):
            length = timedelta(minutes=self.options.get("round_minutes", 60)) * one.games
            if other.starts_at == one.starts_at or (
                not one.drawn and other.starts_at < one.starts_at + length
            ):
                assert one.table != other.table
                assert not {*one.entrant_ids} & {*other.entrant_ids}
        if tables := self.options.get("tables"):
            assert all(1 <= int(now.fixture.table) <= tables for now in self.to_play)
        byes = list(self.season.byes.values_list("starts_at", "entrant"))
        seats = {(n.fixture.starts_at, pk) for n in self.to_play for pk in n.fixture.entrant_ids}
        assert len(byes) == len(set(byes) - seats)

    def check_the_bracket(self):
        if bracket := bracket_of(self.season):
            for spot, fixture in bracket.fixtures.items():
                for feeder in bracket.fed_by(spot):
                    assert bracket.fixtures[feeder].starts_at < fixture.starts_at

    def check_nothing_is_lost(self):
        assert self.results <= set(self.season.games.values_list("pk", flat=True))
        regular = {now.fixture.pk for now in self.matches if not now.fixture.playoff_round}
        assert self.promised <= regular
        self.promised = regular

    def check_the_calendar(self):
        feed = Client().get(kit.at("league_calendar", self.league)).content
        events = {
            event["uid"].partition("@")[0]: (event.start, event.get("location", ""))
            for event in icalendar.Calendar.from_ical(feed).events
        }
        for now in self.matches:
            fixture = now.fixture
            if now in self.to_play:
                assert events[fixture.key] == (
                    fixture.starts_at.replace(microsecond=0),
                    fixture.place,
                )
            elif len(now.forfeits) == len(now.games):
                assert fixture.key not in events

    def check_phones_and_the_tv(self):
        last_draw = max(
            (n.fixture.starts_at for n in self.matches if n.fixture.drawn), default=None
        )
        current = [
            now
            for now in self.to_play
            if now.in_play or not now.fixture.drawn or now.fixture.starts_at == last_draw
        ]
        shown = {}
        for entrant in self.entrants:
            theirs = [now for now in current if entrant.pk in now.fixture.entrant_ids]
            due = [now for now in theirs if now.nights_away >= 0] or theirs
            actor = Actor(Role.PLAYER, None, entrant.first_id)
            offered = shown[entrant.pk] = up_next(self.season, actor).now
            if offered and not offered.overdue:  # My team names the same match
                coming = coming_up(self.season, entrant, standings(self.season).names)
                assert next(one.match for one in coming if one.match).fixture == offered.fixture
            if any(now.in_play for now in theirs):
                assert offered.in_play
            else:
                assert (offered and offered.fixture) == (due[0].fixture if due else None)
        for fixture, _ in board_of(self.league, self.season, 0).up_next:
            assert fixture in [now.fixture for now in current if not now.nights_away]
            for offered in (shown[pk] for pk in fixture.entrant_ids):
                assert offered.fixture == fixture or offered.games


@pytest.mark.django_db
@pytest.mark.parametrize("name", FORMATS)
def test_a_season_stays_consistent(name):
    quick = settings(max_examples=3, stateful_step_count=16)
    run_state_machine_as_test(lambda: AnySeason(name), settings=quick)
