"""Playoff marks and chances of a real season: on its pages, from the command and in an export."""

import csv
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from seasons.actions.playoffs import confirm_seeds, plan_playoffs
from seasons.actions.teams import withdraw
from stats.words import playoff_chance
from tests import kit
from tests.seasons.playoff_kit import FIRST_ROUND, Ladder
from tests.seasons.season_kit import meeting, phone, scheduled, season_url, team
from transfer.exports.tables import Scope, standings_rows

pytestmark = pytest.mark.django_db


def beat(season, winner, loser):
    match = meeting(season, winner, loser)
    score = (500, 300) if match.home.name == winner else (300, 500)
    return kit.season_game(match.home, match.away, score, fixture=match)


@pytest.fixture
def season():
    """Aces are 3–0, Books 1–1, Cuts 1–1 and Deuces 0–3. Books vs. Cuts is overdue."""
    season = scheduled(days_away=-60)
    for result in ("Aces Books", "Aces Cuts", "Aces Deuces", "Books Deuces", "Cuts Deuces"):
        beat(season, *result.split())
    return season


def command(season, *flags):
    out = StringIO()
    named = ["--league", season.league.key, "--season", season.name]
    call_command("standings", *named, "--csv", *flags, stdout=out, stderr=StringIO())
    rows = csv.DictReader(StringIO(out.getvalue()))
    return {row["name"]: (row["playoffs"], row["playoff_chance"]) for row in rows}


def test_the_command_marks_the_top_n_and_gives_the_rest_a_chance(season):
    found = command(season, "--playoff-spots", "2")
    assert (found["Aces"], found["Deuces"]) == (("in", "1.0"), ("out", "0.0"))
    assert found["Books"][0] == found["Cuts"][0] == ""
    assert float(found["Books"][1]) + float(found["Cuts"][1]) == pytest.approx(1, abs=0.002)
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    assert command(season) == found
    with pytest.raises(CommandError, match="Give 1 or more"):
        command(season, "--playoff-spots", "0")


def test_an_earlier_week_takes_later_games_as_unplayed(season):
    assert {mark for mark, _ in command(season, "--playoff-spots=2", "--week=1").values()} == {""}


def test_a_game_in_play_is_still_open_and_its_result_settles_the_race(season):
    match = meeting(season, "Books", "Cuts")
    game = kit.season_game(match.home, match.away, fixture=match)
    assert command(season, "--playoff-spots=2")[match.home.name][0] == ""
    kit.correct_score(game, 500, 300)
    assert command(season, "--playoff-spots=2")[match.home.name] == ("in", "1.0")


def test_a_team_that_withdrew_takes_no_spot(season):
    withdraw(team(season, "Aces"), by=kit.HOST)
    found = command(season, "--playoff-spots=2")
    assert [name for name in sorted(found) if found[name][0] == "in"] == ["Books", "Cuts"]


@pytest.mark.parametrize("format", ["open", "fixed"])
def test_with_no_schedule_there_are_no_marks_or_chances(format):
    ladder = Ladder(format=format)
    assert set(command(ladder.season, "--playoff-spots=2").values()) == {("", "")}


def test_confirmed_seeds_are_the_marks(season):
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    confirm_seeds(season, [team(season, "Aces").pk, team(season, "Deuces").pk], [1], fixed=True)
    assert command(season)["Deuces"][0] == "in"
    page = kit.words(phone(season, "Fay").get(kit.at("my_team", season.league)))
    assert "You’re in the playoffs, seeded 2nd." in page


def test_my_team_says_what_is_needed_and_the_chances_come_separately(season, monkeypatch):
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    bea = phone(season, "Bea")
    chances = bea.get(season_url("playoff_chances", season), headers={"HX-Request": "true"})
    assert kit.words(chances).startswith("Aces Clinched")
    assert "Deuces Out" in kit.words(chances)

    monkeypatch.delattr("stats.playoff_chances.playoff_chances")  # no page may run the simulation
    assert "Win your last game and you’re in." in kit.words(
        bea.get(kit.at("my_team", season.league))
    )
    assert bea.get(season.get_absolute_url()).status_code == 200


def test_an_export_carries_them(season):
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    headings, first, *_ = standings_rows(Scope(season.league))
    assert (headings[-2:], first[-2:]) == (["Playoffs", "Playoff chance"], ["in", 1])


def test_short_of_certainty_a_chance_never_reads_as_certain():
    shown = map(playoff_chance, [0, 0.009, 0.01, 0.5, 0.99, 0.991, 1])
    assert list(shown) == ["Out", "<1%", "1%", "50%", "99%", ">99%", "Clinched"]
