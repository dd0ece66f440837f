"""Importing an old season into a league that has, or will have, a present one."""

import csv
import io
import json
from datetime import date

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from common.keys import new_key
from players.models import User
from scoring.engine import STANDARD
from seasons.actions.lasting_teams import part_team
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from stats.ledger import ledger_of
from tests import kit
from tests.kit import words
from tests.seasons.season_kit import team
from tests.transfer.sheets import DATED, import_sheet, sheet, undo
from tests.transfer.test_league_file import FORMAT_1
from tests.transfer.winter import download, league_file, pages_of
from transfer.actions.anonymising import anonymise
from transfer.actions.leagues import import_league
from transfer.planning.plan import Answers, make_plan
from transfer.planning.report import report

pytestmark = pytest.mark.django_db

TEAMS = [
    Team(("Zelda", "Yan"), "Zelda's Aces"),
    Team(("Ann", "Cal")),
    Team(("Bea", "Dee"), "Books"),
]
SPRING = sheet(
    DATED,
    "2024-03-01,Zelda’s Aces,Cal and Ann,510,300",
    "2024-03-08,BOOKS,Zelda’s Aces,505,410",
    "2024-03-15,Cal and Ann,BOOKS,520,100",
    "2024-03-22,Zelda’s Aces,Gone Fishing,500,200",
)


def play_the_present(league):
    season = open_season(league, "Now", STANDARD, date(2025, 1, 3), TEAMS)
    aces, pair, books = season.entrants.order_by("pk")
    kit.season_game(aces, pair, (500, 250))
    kit.season_game(books, pair, (530, 480))
    return season


def import_spring(league):
    return import_sheet(league, SPRING, "Spring")


def stats_of(league):
    league.refresh_from_db()
    ledger = ledger_of(league)
    everyone = {*ledger.roster.teams.values(), *ledger.roster.players.values()}
    found = {
        who.name: (str(ledger.record(who)), ledger.ratings.of(who.rated_as)) for who in everyone
    }
    assert len(found) == len(everyone), "Someone is listed twice."
    return found


@pytest.fixture
def league():
    league = kit.make_league(names=())
    play_the_present(league)
    return league


def test_before_or_after_the_present_season_gives_the_same_ratings_and_records(league):
    import_spring(league)
    other = kit.make_league(names=())
    import_spring(other)
    play_the_present(other)
    stats = stats_of(league)
    assert stats == stats_of(other)
    for page in ("league_records", "league_ratings"):
        after, before = (words(Client().get(kit.at(page, one))) for one in (league, other))
        assert "Zelda" in after
        # A sheet's pair keeps the sheet's spelling if its players were not yet on the roster.
        assert after == before.replace("Cal and Ann", "Cal & Ann")
    assert {name: (record, rating.games) for name, (record, rating) in stats.items()} == {
        **dict.fromkeys(["Zelda's Aces", "Zelda", "Yan"], ("3–1", 4)),
        **dict.fromkeys(["Ann & Cal", "Ann", "Cal"], ("1–3", 4)),
        **dict.fromkeys(["Books", "Bea", "Dee"], ("2–1", 3)),
        "Gone Fishing": ("0–1", 1),
    }


def test_a_player_who_was_on_another_team_then_is_not_credited_twice(league):
    import_sheet(league, sheet(DATED, "2024-03-01,Books,Bea & Ann,500,300"), "Spring")
    stats = stats_of(league)
    assert (stats["Books"][0], stats["Bea"][0], stats["Dee"][0]) == ("2–0", "1–1", "1–0")


def test_the_preview_says_which_teams_are_known_and_an_undo_leaves_no_team_behind(league):
    sections = {one.title: one for one in report(make_plan(league, "Spring", SPRING, Answers()))}
    assert [item.text for item in sections["New teams"].items] == ["Gone Fishing"]
    assert "BOOKS (The same team as Books in Now)" in map(
        str, sections["Teams from other seasons"].items
    )
    import_spring(league)
    assert league.teams.count() == 4
    undo("Spring")
    assert league.teams.count() == 3


def test_the_next_season_starts_from_the_one_played_last(league):
    import_spring(league)
    page = kit.organiser_of(league).get(reverse("season_new", args=[league.key]))
    form = page.context["form"]
    assert "Bea" in form.initial["teams"]
    assert "Gone Fishing" not in form.initial["teams"]
    assert form.initial["follows"] == league.seasons.get(name="Spring").pk


@pytest.mark.parametrize(
    ("cell", "answer", "teams"),
    [
        ("Boooks", ["--same", "Boooks=Books"], 4),
        ("Boooks", ["--different", "Boooks"], 5),
        ("Anne & Cal", ["--same", "Anne=Ann"], 4),
        ("Anne & Cal", ["--different", "Anne"], 5),
    ],
)
def test_the_command_asks_about_a_name_close_to_a_known_one(league, tmp_path, cell, answer, teams):
    (file := tmp_path / "old.csv").write_bytes(sheet(DATED, f"2024-03-01,{cell},Kings,500,300"))
    command = ["import_results", str(file), "--league", league.key, "--season", "Spring"]
    with pytest.raises(CommandError, match=r"--same .* or --different"):
        call_command(*command, stdout=io.StringIO())
    assert league.seasons.count() == 1
    call_command(*command, *answer, stdout=io.StringIO())
    assert league.teams.count() == teams


def test_the_page_asks_about_a_name_close_to_a_team_of_another_season(league):
    olga = kit.organiser_of(league)
    cells = {"pasted": f"{DATED}\n2024-03-01,Boooks,Kings,500,300", "season": "Spring"}
    preview = olga.post(reverse("league_import", args=[league.key]), cells).url
    assert "No, it’s Books" in words(olga.get(preview))
    answers = {"season": "Spring", "same:boooks": "Books"}
    plan = olga.post(preview, answers).context["plan"]
    assert olga.post(preview, answers | {"confirm": plan.fingerprint}).status_code == 302
    assert stats_of(league)["Books"][0] == "2–0"


@pytest.mark.parametrize(("answer", "record", "teams"), [("Books", "2–0", 4), ("", "1–0", 5)])
def test_a_team_said_to_be_different_is_not_tied_by_its_players(league, answer, record, teams):
    header = f"{DATED},Player 1,Player 2,Player 3,Player 4"
    data = sheet(header, "2024-03-01,Boooks,Kings,500,300,Bea,Dee,Gus,Hal")
    plan = make_plan(league, "Spring", data, Answers(same={"boooks": answer}))
    assert ("Teams from other seasons" in [one.title for one in report(plan)]) == bool(answer)
    import_sheet(league, data, "Spring", same={"boooks": answer})
    assert (stats_of(league)["Books"][0], league.teams.count()) == (record, teams)
    undo("Spring")
    assert league.teams.count() == 3


@pytest.mark.parametrize("imported_first", [True, False])
def test_an_anonymous_players_name_leaves_every_season_page_and_export(imported_first):
    league = kit.make_league(names=())
    for step in [import_spring, play_the_present][:: 1 if imported_first else -1]:
        step(league)
    import_sheet(league, sheet(DATED, "2023-03-01,Zelda & Bea,Kings,500,300"), "Long ago")
    olga = kit.organiser_of(league)

    def everything():
        texts = [page for _, page in pages_of(league, olga, each=4)]
        for table in ("standings", "results", "fixtures", "hands"):
            texts.append(download(olga, "export_table", league.key, table).decode())
        for entrant in league.teams.values_list("entrants", flat=True):
            texts.append(download(olga, "team_calendar", league.key, entrant).decode())
            texts.append(download(olga, "entrant_stats", league.key, entrant).decode())
        return " ".join([*texts, league_file(league).decode()]).casefold()

    assert "zelda" in league_file(league).decode().casefold()
    anonymise(league, league.players.get(name="Zelda"))
    text = everything()
    assert "anonymous 1’s aces" in text
    assert "zelda" not in text


def test_the_page_names_a_team_that_would_keep_an_anonymous_players_name(league):
    import_sheet(league, sheet(DATED, "2024-03-01,Team Zelda,Kings,500,300"), "Spring")
    url = reverse("player_anonymise", args=[league.key, league.players.get(name="Zelda").pk])
    page = words(kit.organiser_of(league).get(url))
    assert "In the team Team Zelda" in page
    assert page.count("In the team") == 1


def test_the_standings_export_gives_each_teams_latest_name(league):
    import_spring(league)
    file = download(kit.organiser_of(league), "export_table", league.key, "standings")
    rows = csv.DictReader(io.StringIO(file.decode("utf-8-sig")))
    assert {row["Latest name"] for row in rows} == {
        "Zelda's Aces",
        "Ann & Cal",
        "Books",
        "Gone Fishing",
    }


def test_the_league_file_keeps_parted_teams_apart(league):
    import_spring(league)
    part_team(team(league.seasons.get(name="Spring"), "BOOKS"))
    copy = import_league(league_file(league), User.objects.create(), request_key=new_key())
    assert copy.teams.count() == 5
    assert stats_of(copy) == stats_of(league)


def test_a_league_file_from_before_teams_is_tied_up():
    assert "teams" not in json.loads(FORMAT_1.read_bytes())
    league = import_league(FORMAT_1.read_bytes(), User.objects.create(), request_key=new_key())
    assert league.teams.exists()
    assert not league.seasons.filter(entrants__second__isnull=False, entrants__team=None)
