from collections import Counter
from datetime import UTC, date, datetime, timedelta
from itertools import combinations

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from common.keys import new_key
from players.access import HOST
from scoring.engine import PRESETS, STANDARD
from scoring.models import Game
from scoring.results import Result
from seasons.actions.games import record_fixture, start_fixture
from seasons.actions.schedule import change_fixture, draw_tables, remove_fixture
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team, bring_back, join_late, withdraw
from seasons.queries.fixtures import progress
from tests import kit
from tests.seasons.season_kit import (
    TEAMS,
    fixture_url,
    meeting,
    phone,
    records,
    scheduled,
    season_url,
    team,
)

pytestmark = pytest.mark.django_db

WON = Result.final_score(500, 100)
EIGHT = [Team((name,)) for team in TEAMS for name in team.names]


def meetings(season):
    return Counter(frozenset(fixture.side_names) for fixture in season.fixtures.all())


def everyone(times, *names):
    return dict.fromkeys(map(frozenset, combinations(names, 2)), times)


def assert_nobody_is_in_two_places(season):
    places = [(one.starts_at, pk) for one in season.fixtures.all() for pk in one.entrant_ids]
    places += season.byes.values_list("starts_at", "entrant")
    assert len(places) == len(set(places))


def partners(fixtures):
    return [frozenset(one.name for one in side) for fixture in fixtures for side in fixture.sides]


def test_a_fixture_moves_in_the_leagues_zone_and_takes_its_own_rules():
    season = scheduled(league=kit.make_league(time_zone="America/New_York"))
    fixture = season.fixtures.first()
    move = {
        "day": "2031-07-04",
        "time": "20:15",
        "table": "Back porch",
        "games": 2,
        "rules": "black",
    }
    page = kit.organiser_of(season.league).post(
        fixture_url("fixture_edit", fixture), move, follow=True
    )
    fixture.refresh_from_db()
    assert fixture.starts_at == datetime(2031, 7, 5, 0, 15, tzinfo=UTC)
    assert "Fri, Jul 4, 8:15 p.m." in page.text
    assert start_fixture(fixture, by=HOST).card.rules == PRESETS["black"]


def test_a_fixture_is_added_once_and_never_against_oneself():
    season = scheduled()
    olga, url = kit.organiser_of(season.league), season_url("fixture_new", season)
    aces, books = (team(season, name).pk for name in ("Aces", "Books"))
    extra = {"day": "2031-07-04", "time": "20:00", "games": 1, "rules": "standard", "home": aces}
    extra["key"] = new_key()
    assert olga.post(url, extra | {"away": aces}).status_code == 422
    assert len({olga.post(url, extra | {"away": books}).url for _ in range(2)}) == 1
    assert meetings(season)[frozenset({"Aces", "Books"})] == 2


def test_only_a_fixture_that_has_not_begun_can_be_removed():
    season = scheduled()
    played, waiting = season.fixtures.all()[:2]
    record_fixture(played, WON, by=HOST)
    remove_fixture(waiting)
    with pytest.raises(ValidationError, match="what was played stays"):
        remove_fixture(played)
    assert season.fixtures.count() == 5


def test_a_snow_night_pushes_the_rest_back_once_across_a_clock_change():
    league = kit.make_league(time_zone="America/Chicago")
    season = open_season(league, "Spring", STANDARD, date(2027, 3, 5), TEAMS[:3], format="fixed")
    olga, url = kit.organiser_of(league), season_url("season_push_back", season)
    assert [olga.post(url, {"night": "2027-03-12"}).status_code for _ in range(2)] == [302, 409]
    for rows in (season.fixtures, season.byes):
        starts = sorted(row.starts_at.astimezone(league.zone) for row in rows.all())
        assert [(at.day, at.hour) for at in starts] == [(5, 19), (19, 19), (26, 19)]


def test_a_fixture_played_early_is_not_pushed_back():
    season = scheduled()
    early, was = season.fixtures.last(), season.fixtures.last().starts_at
    record_fixture(early, WON, by=HOST)
    night = {"night": season.first_night + timedelta(weeks=1)}
    page = kit.organiser_of(season.league).post(
        season_url("season_push_back", season), night, follow=True
    )
    early.refresh_from_db()
    assert (early.starts_at, "3 matches moved" in page.text) == (was, True)


def test_a_late_team_takes_the_byes():
    season = scheduled(TEAMS[:3])
    late = {"team_name": "Deuces", "first": "Fay", "second": "Hal"}
    kit.organiser_of(season.league).post(season_url("season_teams", season), late)
    assert meetings(season) == everyone(1, "Aces", "Books", "Cuts", "Deuces")
    assert not season.byes.exists()
    assert len({fixture.starts_at for fixture in season.fixtures.all()}) == 3


@pytest.mark.parametrize("days_away", [1, -15, -100])
def test_a_late_team_meets_everyone_on_nights_still_to_come(days_away):
    season = scheduled(meetings=2, days_away=days_away)
    late = join_late(season, Team(("Ivy", "Jo"), "Jokers"))
    assert meetings(season) == everyone(2, "Aces", "Books", "Cuts", "Deuces", "Jokers")
    assert_nobody_is_in_two_places(season)
    theirs = [one.starts_at for one in season.fixtures.all() if late.pk in one.entrant_ids]
    assert season.league.night_of(min(theirs)) >= season.first_night - timedelta(days=days_away)


def test_a_team_withdraws_and_comes_back_and_what_was_played_stays():
    season = scheduled()
    record_fixture(meeting(season, "Aces", "Deuces"), WON, by=HOST)
    withdraw(team(season, "Aces"), by=HOST)
    assert records(season)["Aces"] == (1, 0, 0)
    assert {bye.entrant.name for bye in season.byes.all()} == {"Books", "Cuts"}
    bring_back(team(season, "Aces"))
    assert meetings(season) == everyone(1, "Aces", "Books", "Cuts", "Deuces")
    assert not season.byes.exists()


def test_a_team_that_withdraws_can_forfeit_the_rest():
    season = scheduled()
    url = reverse("team_withdraw", args=[season.league.key, team(season, "Aces").pk])
    kit.organiser_of(season.league).post(url, {"rest": "forfeits"})
    assert records(season) == dict.fromkeys(["Books", "Cuts", "Deuces"], (1, 0, 0)) | {
        "Aces": (0, 3, 0)
    }


def test_a_renamed_team_is_renamed_on_its_scorecards():
    season = scheduled(TEAMS[:2])
    game = start_fixture(season.fixtures.get(), by=HOST)
    olga = kit.organiser_of(season.league)
    url = reverse("team_edit", args=[season.league.key, team(season, "Aces").pk])
    assert "Bea would be on two teams" in olga.post(url, {"first": "Ann", "second": "Bea"}).text
    olga.post(url, {"team_name": "Big Joker", "first": "Ann", "second": "Eve"})
    now = Game.objects.get()
    assert (now.side_names, now.names) == (["Big Joker", "Books"], list(kit.NAMES))
    assert now.version > game.version


def test_a_rotation_is_drawn_again_when_a_player_joins_or_leaves():
    season = scheduled(EIGHT, format="rotating", rounds=4)
    played = season.fixtures.first()
    record_fixture(played, WON, by=HOST)
    withdraw(team(season, "Ann"), by=HOST)
    for name in ("Ivy", "Jo"):
        join_late(season, Team((name,)))
    later = season.fixtures.filter(starts_at__gt=played.starts_at)
    assert set().union(*partners(later)) == {
        "Bea",
        "Cal",
        "Dee",
        "Eve",
        "Fay",
        "Gus",
        "Hal",
        "Ivy",
        "Jo",
    }
    assert (later.count(), season.byes.count()) == (6, 3)
    assert max(Counter(partners(season.fixtures.all())).values()) == 1
    assert_nobody_is_in_two_places(season)


def test_a_moved_table_does_not_become_a_round_of_its_own_when_drawn_again():
    season = scheduled(EIGHT, format="rotating", rounds=3)
    moved = season.fixtures.last()
    change_fixture(moved, starts_at=moved.starts_at + timedelta(days=1))
    join_late(season, Team(("Ivy",)))
    assert list(Counter(one.starts_at for one in season.fixtures.all()).values()) == [2, 2, 2]


def test_a_fixture_that_a_team_leaves_half_played_ends_there():
    season = scheduled(TEAMS[:2], fixture_games=3)
    record_fixture(season.fixtures.get(), WON, by=HOST)
    withdraw(team(season, "Books"), by=HOST)
    assert progress(season.fixtures.get()).over


def test_an_address_with_an_absurd_number_is_not_found():
    league = scheduled().league
    for page in ("fixture", "team_edit", "season_schedule"):
        url = reverse(page, args=[league.key, 10**30])
        assert kit.organiser_of(league).get(url).status_code == 404


def test_a_drop_in_night_draws_whoever_came_and_a_second_tap_replaces_the_draw():
    season = scheduled([], format="rotating", drop_in=True)
    olga, url = kit.organiser_of(season.league), season_url("season_draw", season)
    came = {"players": [player.pk for player in kit.players_of(season.league)], "guests": "Ivy"}
    assert "Check 4 to 100 players" in olga.post(url, {"guests": "Ivy"}).text
    for _ in range(2):
        olga.post(url, came)
    record_fixture(season.fixtures.get(), WON, by=HOST)
    olga.post(url, came)
    assert len(set(partners(season.fixtures.all()))) == 4
    assert len({bye.entrant for bye in season.byes.all()}) == 2
    assert sorted(records(season).values()) == [(0, 0, 0), *[(0, 1, 0)] * 2, *[(1, 0, 0)] * 2]
    assert len(olga.get(url).context["form"]["players"].value()) == 5


def test_a_draw_by_strength_evens_the_sides():
    season = scheduled([], format="rotating", drop_in=True)
    players = kit.players_of(season.league)
    strengths = dict(zip((player.pk for player in players), (30, 10, 21, 18), strict=True))
    drawn = draw_tables(season, players, strengths=strengths)
    assert set(partners(drawn)) == {frozenset({"Ann", "Bea"}), frozenset({"Cal", "Dee"})}


def test_the_schedule_shows_byes_scores_and_one_teams_nights():
    season = scheduled(TEAMS[:3])
    record_fixture(meeting(season, "Aces", "Books"), Result.final_score(512, -40), by=HOST)
    url = season_url("season_schedule", season)
    page = Client().get(url, {"team": team(season, "Aces").pk}).text
    assert (page.count('class="meeting"'), page.count("Bye: <bdi>Aces")) == (2, 1)
    assert "<b>−40</b>" in page


@pytest.mark.parametrize(
    "page", ["season_schedule", "season_teams", "season_next", "season_calendars"]
)
def test_a_page_asks_the_same_of_4_teams_as_of_20(page):
    counts = []
    for size in (4, 20):
        more = [Team((f"North {n}", f"South {n}")) for n in range(size - 4)]
        season = scheduled(TEAMS + more)
        for fixture in season.fixtures.all()[: size // 2]:
            record_fixture(fixture, WON, by=HOST)
        ann = phone(season, "Ann")
        with CaptureQueriesContext(connection) as queries:
            assert ann.get(season_url(page, season)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_imported_games_of_rotating_partners_take_no_query_each():
    league = kit.make_league()
    season = kit.make_season(league, format="rotating")
    ann, bea, cal, dee = (kit.make_entrant(season, players=[name]) for name in kit.NAMES)
    counts = []
    for _ in range(2):
        game = kit.league_game(league, result=WON)
        season.games.create(game=game, home=ann, away=bea, home_partner=cal, away_partner=dee)
        with CaptureQueriesContext(connection) as queries:
            page = Client().get(season_url("season_schedule", season))
        counts.append(len(queries))
    assert page.text.count("<bdi>Ann &amp; Cal</bdi>") == 2
    assert counts[0] == counts[1]
