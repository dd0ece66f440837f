"""The sample sheets, through the command, with nobody there to answer."""

import random
from collections import Counter
from datetime import date, timedelta

import pytest
from django.core.management import CommandError

from players.models import League, Link
from scoring.models import Game, Revision
from tests.transfer.sheets import DATED, NUMBERED, records, run_import, sample, sheet, table


@pytest.fixture
def run(db):
    return run_import


def test_the_league_sheet_with_its_forfeits_and_its_draw(run):
    said = run(sample("league-sheet"))
    assert table() == {
        "Aces": (2, 0, 1, 1519, 675),
        "Deuces": (2, 1, 0, 871, 1032),
        "Cutters": (0, 2, 1, 505, 505),
        "Bags": (0, 3, 0, 390, 1073),
    }
    assert "YYMMDD: 260914 is September 14, 2026" in said
    assert "1–0 was read as a forfeit: row 3" in said
    assert "read as a tie: row 4" in said
    assert "0–0 was read as a double forfeit, a loss each: row 7" in said
    assert Link.objects.get(kind="organiser").get_absolute_url() in said


def test_next_weeks_sheet_revises_game_three_and_adds_game_seven(run):
    run(sample("league-sheet"))
    said = run(sample("league-sheet-revised"))
    won_lost = {name: row[:3] for name, row in table().items()}
    assert won_lost == {
        "Aces": (2, 2, 0),
        "Deuces": (2, 1, 0),
        "Cutters": (1, 2, 0),
        "Bags": (1, 3, 0),
    }
    history = Game.objects.get(points_0=566).revisions.all()
    assert [one.data["result"]["points"] for one in history] == [[505, 505], [566, 587]]
    assert "1 game added, 1 game revised" in said
    assert "organise" not in said


def test_the_same_sheet_again_changes_nothing(run):
    run(sample("league-sheet"))
    version = League.objects.get().version
    assert "Nothing new" in run(sample("league-sheet"))
    assert (League.objects.get().version, Revision.objects.count()) == (version, 6)


def test_the_sheet_typed_by_hand(run):
    run(sample("typed-by-hand"))
    assert table() == {
        "Café Crew": (2, 0, 0, 503, -60),
        "Big Joker": (1, 1, 0, 460, 914),
        "Sandbaggers": (0, 2, 0, 411, 520),
    }
    assert records()["Sandbaggers"].forfeit_losses == 1


@pytest.mark.parametrize(
    ("order", "first"), [("day-first", date(2026, 4, 3)), ("month-first", date(2026, 3, 4))]
)
def test_ambiguous_dates_wait_for_an_answer(run, order, first):
    with pytest.raises(CommandError, match=r"03/04/2026.*--dates day-first"):
        run(sample("ambiguous-dates"))
    assert not League.objects.exists()
    run(sample("ambiguous-dates"), "--dates", order)
    assert Game.objects.earliest("played_at").played_at.date() == first


def test_the_three_way_tie(run):
    run(sample("three-way-tie"))
    assert list(table()) == ["Bags", "Cutters", "Aces", "Deuces"]


def test_a_dry_run_saves_nothing(run):
    assert "6 games to add" in run(sample("league-sheet"), "--dry-run")
    assert not League.objects.exists()


def test_one_bad_row_stops_them_all_until_it_is_skipped(run):
    data = sheet(DATED, "2026-09-14,Aces,Bags,500,300", "", "2026-09-21,Aces,Bags,5oo,300")
    with pytest.raises(CommandError, match="Row 4: “5oo” is not a score"):
        run(data)
    assert not League.objects.exists()
    assert "Row 4" in run(data, "--skip-bad-rows")
    assert Game.objects.count() == 1


def test_a_close_name_is_kept_apart_until_the_flag_says_otherwise(run):
    data = sheet(DATED, "2026-09-14,Sandbaggers,Aces,500,300", "2026-09-21,Sandbagers,Aces,500,400")
    assert '--same "Sandbagers=Sandbaggers"' in run(data)
    assert set(table()) == {"Sandbaggers", "Sandbagers", "Aces"}
    with pytest.raises(CommandError, match="Undo the import"):
        run(data, "--same", "Sandbagers=Sandbaggers")
    run(None, "--undo")
    run(data, "--same", "Sandbagers=Sandbaggers")
    assert "Nothing new" in run(data)  # the answer is remembered
    assert table() == {"Sandbaggers": (2, 0, 0, 1000, 700), "Aces": (0, 2, 0, 700, 1000)}


@pytest.mark.parametrize("with_ids", [True, False])
def test_thirty_teams_week_after_week(run, with_ids):
    chance, teams, games = random.Random(7), [f"Team {n}" for n in range(1, 31)], []

    def scores():
        if chance.random() < 0.25:
            return chance.choice([(1, 0), (0, 1), (0, 0)])
        return tuple(chance.sample([chance.randint(500, 600), chance.randint(-200, 499)], 2))

    for week in range(6):
        for game in chance.sample(games, min(len(games), 8)):
            game[3:] = scores()
        night = f"{date(2026, 9, 14) + timedelta(weeks=week):%y%m%d}"
        chance.shuffle(teams)
        games += [[night, *teams[n : n + 2], *scores()] for n in range(0, 30, 2) for _ in "12"]
        rows = [[n, *game] if with_ids else game for n, game in enumerate(games, 1)]
        run(sheet(NUMBERED if with_ids else DATED, *(",".join(map(str, row)) for row in rows)))

    expected = {team: Counter() for team in teams}
    for _, home, away, first, second in games:
        for team, ours, theirs in ((home, first, second), (away, second, first)):
            expected[team]["wins" if ours > theirs else "losses"] += 1
            if {ours, theirs} <= {0, 1}:
                expected[team]["forfeit_wins" if ours else "forfeit_losses"] += 1
            else:
                expected[team].update(points_for=ours, points_against=theirs)
    figures = ("wins", "losses", "forfeit_wins", "forfeit_losses", "points_for", "points_against")
    found = {name: Counter({n: getattr(r, n) for n in figures}) for name, r in records().items()}
    assert found == expected
