"""The samples that a guess would misread, through the command, and sheets whose dates change."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.core.management import CommandError
from django.utils import timezone

from players.actions.leagues import change_league
from players.models import League
from scoring.models import Game
from seasons.models import Fixture, Season
from tests import kit
from tests.transfer.sheets import DATED, records, run_import, sample, sheet, table

pytestmark = pytest.mark.django_db


def won_lost():
    return {name: row[:2] for name, row in table().items()}


def nights():
    return [str(game.played_at.date()) for game in Game.objects.order_by("played_at", "pk")]


def asked(data, *flags):
    with pytest.raises(CommandError) as stop:
        run_import(data, *flags)
    return str(stop.value)


@pytest.mark.parametrize(
    ("name", "what"),
    [
        ("table-not-games", "a standings table"),
        ("tables-across", "a row is a round"),
        ("a-row-per-player", "one side of a game"),
    ],
)
def test_a_sheet_that_is_not_one_game_a_row_is_refused(name, what):
    assert what in asked(sample(name))
    assert not League.objects.exists()


def test_three_games_in_a_cell():
    run_import(sample("three-games-a-cell"))
    assert table()["Ann & Cal"] == (2, 0, 0, 1030, 710)
    assert won_lost() == {
        "Ann & Cal": (2, 0),
        "Eve & Gus": (2, 1),
        "Fay & Hal": (1, 2),
        "Bea & Dee": (0, 2),
    }
    assert "Nothing new" in run_import(sample("three-games-a-cell"))


def test_three_games_in_a_row_wait_for_the_printed_columns():
    data = sample("three-games-a-row")
    flag = re.search(r"--columns \S+", asked(data))[0].split()
    assert not League.objects.exists()
    run_import(data, *flag)
    assert table()["Books"] == (4, 2, 0, 2717, 2295)
    assert won_lost() == {"Books": (4, 2), "Cuts": (3, 2), "Aces": (1, 4)}
    assert "1 game revised" in run_import(data.replace(b"240,520", b"250,520"), *flag)
    assert Game.objects.count() == 8


@pytest.mark.parametrize("name", ["row-numbers", "four-names-and-a-note"])
def test_four_players_who_change_partners(name):
    run_import(sample(name))
    assert won_lost() == {"Ann": (2, 1), "Bea": (2, 1), "Cal": (2, 1), "Dee": (0, 3)}
    assert table()["Ann"][3:] == (1270, 1215)


def test_low_scores_are_games():
    run_import(sample("low-scores"))
    assert (Game.objects.count(), Fixture.objects.count(), won_lost()["Aces"]) == (3, 0, (2, 0))


def test_winners_only():
    run_import(sample("winners-only"))
    assert won_lost() == {"Aces": (2, 0), "Cuts": (1, 1), "Books": (0, 1), "Deuces": (0, 1)}
    for record in records().values():
        assert (record.scored, record.forfeit_wins, record.forfeit_losses) == (0, 0, 0)


def test_the_title_gives_the_year():
    run_import(data := sample("no-year"))
    assert nights() == ["2025-03-07", "2025-03-14", "2025-04-04"]
    assert "Nothing new" in run_import(re.sub(rb"(?m)^(\w{3} \d+)", rb"\1 2025", data))


def test_notes_that_disagree_are_obeyed():
    run_import(sample("notes-that-disagree"))
    assert won_lost() == {"Aces": (2, 0), "Bags": (0, 1), "Cuts": (0, 1)}
    assert Fixture.objects.get().side_names == ["Bags", "Cuts"]


@pytest.mark.parametrize("put_right", ["America/Chicago", "Australia/Sydney"])
def test_games_stay_on_friday_at_seven_when_the_zone_is_put_right(put_right):
    run_import(sample("zone-put-right"), "--answer", "future=played")
    change_league(League.objects.get(), name="Friday", time_zone=put_right, closed=False)
    zone = League.objects.get().zone
    times = [game.played_at for game in Game.objects.all()] + [Fixture.objects.get().starts_at]
    assert [f"{time.astimezone(zone):%a %H:%M}" for time in times] == ["Fri 19:00"] * 3


def test_a_name_with_a_stray_period_is_asked_about():
    data = sheet(DATED, "2025-03-07,Aces,Bags,510,300", "2025-03-14,Aces.,Cuts,520,410")
    assert '--same "Aces.=Aces"' in asked(data)


def test_a_note_that_every_row_has_says_nothing_against_a_double_forfeit():
    rows = "2025-03-07,Aces,Bags,510,300,checked", "2025-03-14,Aces,Cuts,0,0,checked"
    run_import(sheet(f"{DATED},Notes", *rows))
    assert won_lost()["Aces"] == (1, 1)


NO_YEAR = sheet(DATED, "Dec 5,Aces,Bags,510,300", "Jan 9,Bags,Aces,520,410")


def test_with_no_year_anywhere_it_asks_and_adding_the_years_doubles_nothing():
    assert "What year is “Dec 5” in row 2? Add --year" in asked(NO_YEAR)
    run_import(NO_YEAR, "--year", "2023")
    assert nights() == ["2023-12-05", "2024-01-09"]
    run_import(NO_YEAR.replace(b"Dec 5", b"Dec 5 2024").replace(b"Jan 9", b"Jan 9 2025"))
    assert nights() == ["2024-12-05", "2025-01-09"]


@pytest.mark.parametrize("season", ["Fall 2023", "2023-24"])
def test_the_seasons_name_gives_the_year(season):
    run_import(NO_YEAR, "--season", season)
    assert nights() == ["2023-12-05", "2024-01-09"]


def test_a_winter_may_begin_or_end_in_its_year():
    assert "What year" in asked(NO_YEAR, "--season", "Winter 2024")


def test_the_seasons_first_night_gives_the_year():
    run_import(sheet(DATED, "2023-06-02,Cuts,Bags,500,100"))
    run_import(NO_YEAR)
    assert nights() == ["2023-06-02", "2023-12-05", "2024-01-09"]


@pytest.mark.parametrize(
    ("answer", "games", "matches"), [("played", 2, 0), ("unplayed", 1, 1), ("skip", 1, 0)]
)
def test_a_result_in_the_future_is_asked_about(answer, games, matches):
    soon = timezone.localdate() + timedelta(30)
    data = sheet(DATED, "2025-03-07,Aces,Bags,510,300", f"{soon},Bags,Aces,520,410")
    assert f"--answer future={answer}" in asked(data)
    run_import(data, "--answer", f"future={answer}")
    assert (Game.objects.count(), Fixture.objects.count()) == (games, matches)


WEEKS = ["2025-03-07,Aces,Bags,{}", "2025-03-14,Bags,Cuts,{}", "2025-03-21,Cuts,Aces,{}"]


@pytest.mark.parametrize("scores", ["510,300", "10,7", "1,0", ","])
@pytest.mark.parametrize(
    ("old", "new"), [("03-21", "03-10"), ("03-07", "02-07"), ("03-14", "04-25")]
)
def test_a_corrected_date_moves_its_game(scores, old, new):
    data = sheet(DATED, *(week.format(scores) for week in WEEKS))
    run_import(data)
    run_import(data.replace(old.encode(), new.encode()))
    found = nights() + [str(match.starts_at.date()) for match in Fixture.objects.all()]
    assert sorted(found) == sorted(week[:10].replace(old, new) for week in WEEKS)


@pytest.mark.parametrize(
    "first", ["Date,Winner,Loser\n2023-{},Aces,Bags", "Winner,Loser\nAces,Bags"]
)
def test_a_long_rivalry_is_given_its_dates(first):
    days = [f"{date(2024, 3, 1) + timedelta(n):%m-%d}" for n in range(70)]
    header, row = first.split("\n")
    run_import(sheet(header, *map(row.format, days)))
    run_import(sheet("Date,Winner,Loser", *(f"2024-{day},Aces,Bags" for day in days)))
    assert nights() == [f"2024-{day}" for day in days]


def test_the_only_game_is_moved_earlier():
    run_import(sheet(DATED, "2025-03-21,Aces,Bags,510,300"))
    run_import(sheet(DATED, "2025-03-07,Aces,Bags,510,300"))
    assert nights() == ["2025-03-07"]


def test_next_weeks_sheet_may_repeat_a_common_score():
    run_import(sheet(DATED, "2025-03-07,Aces,Bags,10,7"))
    run_import(sheet(DATED, "2025-03-14,Aces,Bags,10,7"))
    assert nights() == ["2025-03-07", "2025-03-14"]


@pytest.mark.parametrize(("answer", "games"), [("same", 3), ("new", 4)])
def test_a_row_with_another_date_and_score_is_asked_about(answer, games):
    data = sheet(DATED, *(week.format("510,300") for week in WEEKS))
    run_import(data)
    data = data.replace(b"03-14,Bags,Cuts,510", b"03-13,Bags,Cuts,501")
    assert "Is the row that game?" in asked(data)
    run_import(data, "--answer", f"date-3={answer}")
    assert Game.objects.count() == games
    assert "Nothing new" in run_import(data)


@pytest.fixture
def scheduled():
    league = kit.make_league(names=[])
    League.objects.update(name="Friday")
    season = kit.make_season(league, "Autumn", format=Season.Format.FIXED)
    home, away = (kit.make_entrant(season, name) for name in ("Aces", "Bags"))
    starts = [datetime(2025, month, 14, 19, tzinfo=UTC) for month in (3, 5)]
    return [
        Fixture.objects.create(season=season, home=home, away=away, starts_at=at) for at in starts
    ]


@pytest.mark.parametrize("day", [11, 16])
def test_a_result_a_few_days_off_fills_its_match(scheduled, day):
    data = sheet(DATED, f"2025-03-{day},Bags,Aces,510,300")
    run_import(data)
    game = scheduled[0].played.get().game
    assert (game.points_1, game.played_at.date()) == (510, date(2025, 3, day))
    assert "Nothing new" in run_import(data)


@pytest.mark.parametrize(("answer", "filled"), [("same", 1), ("new", 0)])
def test_a_result_weeks_after_its_match_is_asked_about(scheduled, answer, filled):
    data = sheet(DATED, "2025-04-04,Aces,Bags,510,300")
    assert "on March 14, 2025. Is the row that match?" in asked(data)
    run_import(data, "--answer", f"date-2={answer}")
    assert (scheduled[0].played.count(), Game.objects.count()) == (filled, 1)


def test_a_best_of_three_fills_one_match_and_leaves_an_overdue_one(scheduled):
    run_import(sheet("Date,Home,Away,Score", '2025-05-15,Aces,Bags,"510-300, 520-410"'))
    assert [match.played.count() for match in scheduled] == [0, 1]
    assert Game.objects.count() == 2
