"""Seasons of so many nights on so many tables, and their preview."""

from collections import Counter
from datetime import date, timedelta
from itertools import combinations, count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seasons.engine.fitting import fit_players, fit_teams
from seasons.engine.round_robin import by_division
from tests import kit

FOURTEEN = "\n".join(f"Team {n}:" for n in range(1, 15))
TEN_TUESDAYS = {"nights": 10, "tables": 6, "rounds_a_night": 2, "round_minutes": 45}
sizes = st.lists(st.integers(2, 12), min_size=1, max_size=3)


def divisions_of(sizes):
    numbers = count()
    return [list(islice(numbers, size)) for size in sizes]


def spread(counts, everyone):
    return max(counts[one] for one in everyone) - min(counts[one] for one in everyone)


@given(sizes, st.integers(1, 30), st.integers(1, 12))
def test_every_round_fills_the_room_and_games_are_even(sizes, rounds, tables):
    divisions = divisions_of(sizes)
    schedule = fit_teams(divisions, rounds=rounds, tables=tables)
    assert len(schedule) == rounds
    for one in schedule:
        assert len(one.tables) == min(tables, sum(size // 2 for size in sizes))
        assert sorted(sum(one.tables, one.byes)) == list(range(sum(sizes)))
    games = Counter(team for one in schedule for match in one.tables for team in match)
    assert all(spread(games, teams) <= 1 for teams in divisions)


@given(st.integers(2, 16), st.integers(1, 40), st.integers(1, 8))
def test_no_two_teams_meet_again_while_two_have_met_less(size, rounds, tables):
    schedule = fit_teams([range(size)], rounds=rounds, tables=tables)
    met = Counter(tuple(sorted(match)) for one in schedule for match in one.tables)
    assert spread(met, list(combinations(range(size), 2))) <= 1


@given(sizes, st.integers(1, 2), st.integers(1, 6))
def test_few_tables_stretch_a_round_robin_and_lose_no_match(sizes, meetings, tables):
    def matches(schedule):
        return sorted(match for one in schedule for match in one.tables)

    divisions = divisions_of(sizes)
    schedule = fit_teams(divisions, meetings, tables=tables)
    assert max(len(one.tables) for one in schedule) <= tables
    assert matches(schedule) == matches(by_division(divisions, meetings))


def test_rotating_players_take_turns_at_too_few_tables():
    schedule = fit_players(range(13), rounds=6, tables=2)
    assert [len(one.tables) for one in schedule] == [2] * 6
    assert spread(Counter(player for one in schedule for player in one.byes), range(13)) == 1


@pytest.fixture
def league(db):
    return kit.make_league(names=(), time_zone="America/Chicago")


def send(route, league, teams=FOURTEEN, **more):
    data = {"name": "Spring", "kind": "single", "rules": "black", "first_night": "2027-03-02"}
    return kit.organiser_of(league).post(kit.at(route, league), data | {"teams": teams} | more)


def test_fourteen_teams_fill_ten_tuesdays_on_six_tables(league):
    send("season_new", league, **TEN_TUESDAYS, dates_off=["2027-03-16"])
    fixtures = list(league.seasons.get().fixtures.all())
    starts = Counter(one.starts_at.astimezone(league.zone) for one in fixtures)
    tuesdays = {date(2027, 3, 2) + timedelta(weeks=week) for week in range(11) if week != 2}
    assert {at.date() for at in starts} == tuesdays
    assert {f"{at:%H:%M}" for at in starts} == {"19:00", "19:45"}
    assert list(starts.values()) == [6] * 20
    # 120 matches have 240 sides, for 14 teams.
    assert set(Counter(pk for one in fixtures for pk in one.entrant_ids).values()) == {17, 18}


def test_the_preview_says_what_would_be_saved_and_saves_nothing(league):
    room = {"nights": 2, "round_minutes": 50, "dates_off": ["2027-03-09"]}
    page = kit.words(send("season_preview", league, "A:\nB:\nC:\nD:", **room))
    assert "4 matches in 2 nights, on 2 tables. Each team plays 2 games." in page
    assert "Tue, Mar 16 2 7:50 p.m." in page
    assert not league.seasons.exists()
    send("season_new", league, "A:\nB:\nC:\nD:", **room)
    matches = [one.side_names for one in league.seasons.get().fixtures.all()]
    met = {name for sides in matches if "A" in sides for name in sides}
    [missed] = set("ABCD") - met
    assert f"A Doesn’t meet {missed} 2 0" in page


@pytest.mark.parametrize(
    ("divisions", "teams", "expected"),
    [
        ("East, West", "A:\nB:\nC:\nD:", {"East": "AB", "West": "CD"}),
        ("East, West", "A:\nB:\n\nC:\nD:\nE:\nF:\n", {"East": "AB", "West": "CDEF"}),
        ("2", "A:\n\nB:\n\nC:\n\nD:\n\nE:", {"Division 1": "ABC", "Division 2": "DE"}),
    ],
)
def test_divisions_need_no_headings(league, divisions, teams, expected):
    send("season_new", league, teams, divisions=divisions)
    entered = dict(league.seasons.get().entrants.values_list("team_name", "division"))
    assert entered == {team: name for name, teams in expected.items() for team in teams}


@pytest.mark.parametrize(
    ("more", "advice"),
    [
        ({"divisions": "East"}, "commas between"),
        ({"divisions": "8"}, "needs two teams"),
        ({"divisions": "2", "teams": "A:\nB:\n\nC:\nD:\n\nE:\nF:"}, "3 groups, for 2 divisions"),
        ({"divisions": "2", "teams": "# East\nA:\nB:\nC:\nD:"}, "has division headings"),
        ({"nights": 60, "rounds_a_night": 2}, "100 rounds in all"),
        ({"tables": 1, "teams": "\n".join(f"T{n}:" for n in range(40))}, "takes 780 rounds"),
        ({"dates_off": "Christmas"}, "Pick a date"),
    ],
)
def test_a_plan_that_cannot_work_says_what_to_do(league, more, advice):
    for route in ("season_preview", "season_new"):
        assert advice in kit.words(send(route, league, **more))
    assert not league.seasons.exists()


def test_a_season_whose_first_date_is_off_begins_a_week_later(league):
    send("season_new", league, "A:\nB:", dates_off=["2027-03-02"])
    assert league.seasons.get().first_night == date(2027, 3, 9)


def test_drop_in_nights_take_no_limit_from_the_hidden_room(league):
    send("season_new", league, "", kind="drop_in", **TEN_TUESDAYS)
    assert league.seasons.get().tables is None


@pytest.mark.parametrize(("first_night", "warned"), [("2027-03-09", True), ("2027-03-23", False)])
def test_the_preview_warns_of_nights_that_another_season_has(league, first_night, warned):
    send("season_new", league, "A:\nB:\nC:\nD:", name="Winter")
    page = kit.words(send("season_preview", league, "A:\nB:\nC:\nD:", first_night=first_night))
    assert ("Winter already has matches on 2 of these nights" in page) == warned
