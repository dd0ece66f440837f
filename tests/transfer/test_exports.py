import csv
import json
from datetime import date
from io import BytesIO, StringIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from python_calamine import CalamineWorkbook

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.engine.gamefile import score_file
from scoring.results import RULING, Result
from seasons.actions.games import record_fixture
from seasons.actions.seasons import open_season
from seasons.actions.teams import Team
from seasons.models import Season
from seasons.queries.standings import standings
from stats.columns import COLUMNS
from tests import kit
from tests.kit import words
from tests.scoring.arguing import TO_150
from tests.transfer.sheets import import_sheet
from tests.transfer.winter import Winter, download


@pytest.fixture
def winter(db):
    return Winter()


def rows(winter, name, **query):
    text = download(winter.olga, "export_table", winter.league.key, name, **query)
    return list(csv.DictReader(StringIO(text.decode("utf-8-sig"))))


def tabs(client, league):
    book = CalamineWorkbook.from_filelike(BytesIO(download(client, "export_workbook", league.key)))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def figures(season):
    rows = standings(Season.objects.get(pk=season.pk)).rows
    return [{name: read(row) for name, read in COLUMNS.items()} for row in rows]


def imports_to_the_same_standings(season, client):
    for name, arguments in (("export_table", ["results"]), ("export_workbook", [])):
        data = download(client, name, season.league.key, *arguments)
        assert not import_sheet(season.league, data, season.name).changes_anything
        import_sheet(elsewhere := kit.make_league(names=[]), data, season.name)
        assert figures(elsewhere.seasons.get()) == figures(season)


def test_exported_results_import_again_to_the_same_standings(winter):
    imports_to_the_same_standings(winter.season, winter.olga)


def test_so_do_rulings_abandoned_games_and_teams_with_awkward_names(db):
    season = kit.make_season(kit.make_league())
    away, home, no_show = (kit.make_entrant(season, name) for name in ("Away", "Home", "No Show"))
    for result in (Result.forfeit(0), Result.forfeit(None), Result.won_by(1, (410, 380), RULING)):
        kit.season_game(away, home, result)
        kit.season_game(no_show, away, result)
    kit.season_game(home, no_show, (0, 0))
    kit.season_game(home, no_show, Result.won_by(None, (410, 380), RULING))
    revise(kit.season_game(home, away, (500, 9)), changes.Change(changes.Kind.ABANDON), by=HOST)
    imports_to_the_same_standings(season, kit.organiser_of(season.league))


def test_so_does_a_season_in_which_partners_rotate(db):
    league = kit.make_league()
    teams = [Team((name,)) for name in kit.NAMES]
    season = open_season(league, "Mix", TO_150, date(2026, 1, 2), teams, format="rotating")
    for number, fixture in enumerate(season.fixtures.all()):
        record_fixture(fixture, Result.final_score(150, 40 * number), by=HOST)
    imports_to_the_same_standings(season, kit.organiser_of(league))


def test_every_hand_is_listed_as_corrected_and_a_voided_one_is_not(winter):
    hands = rows(winter, "hands", season=winter.season.pk)
    assert [(hand["Home points"], hand["Away points"]) for hand in hands] == [
        ("43", "51"),
        ("26", "50"),
        ("1", "20"),  # 101, less 100 for the tenth bag
        ("90", "40"),
    ]
    assert [hand["Marks"] for hand in hands] == ["Corrected", "", "", ""]
    assert (hands[0]["Away player 1"], hands[0]["Away player 1 bid"]) == ("Bea", "3")
    assert rows(winter, "hands")[-1]["Home player 1 bid"] == "nil"  # in the friendly


def test_fixtures_and_standings_are_listed(winter):
    fixtures = rows(winter, "fixtures")
    assert [row["Status"] for row in fixtures].count("To play") == 1
    assert [(row["Stage"], row["Status"]) for row in fixtures][-1] == ("Playoff: Final", "Begun")
    assert (fixtures[0]["Date"], fixtures[0]["Time"]) == ("2026-01-02", "19:00")
    table = rows(winter, "standings")
    assert sum(int(row["Wins"]) for row in table) == 4
    assert all(row["Rating"].isdecimal() for row in table)


def test_names_stay_text_and_scores_stay_numbers(db):
    season = kit.make_season(kit.make_league())
    names = ["=1+1", "+1", "-1", "@x", "{=A1}", "<r><t>&</t></r>", "https://example.org", "007"]
    teams = [kit.make_entrant(season, name) for name in names]
    for home, away in zip(teams[::2], teams[1::2], strict=True):
        kit.season_game(home, away, (-40, 500))
    olga = kit.organiser_of(season.league)
    book = tabs(olga, season.league)
    assert list(book) == ["Standings", "Results", "Fixtures", "Hands", "Tournaments"]
    assert [name for row in book["Results"][1:] for name in row[3:5]] == names
    assert {row[5] for row in book["Results"][1:]} == {-40}
    text = download(olga, "export_table", season.league.key, "results").decode()
    assert ",'=1+1,'+1,-40,500," in text
    assert ",'-1,'@x,-40,500," in text


def test_an_empty_league_exports_its_headings(db):
    league = kit.make_league(names=[])
    assert all(len(tab) == 1 for tab in tabs(kit.organiser_of(league), league).values())


def test_more_games_take_no_more_queries(winter):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for name in ("results", "fixtures", "hands"):
                rows(winter, name)
        return len(made)

    before = queries()
    for _ in range(3):
        kit.play(kit.season_game(*winter.season.entrants.all()[:2]), kit.hand([4, 3, 3, 2], 8))
    assert queries() == before


def test_a_download_has_a_safe_name_and_only_this_leagues_seasons(db):
    league = kit.make_league('../"Café"; 🂡')
    olga, url = kit.organiser_of(league), reverse("export_table", args=[league.key, "hands"])
    named = olga.get(url)["Content-Disposition"]
    assert named == "attachment; filename*=utf-8''spades-caf%C3%A9-hands.csv"
    for season in (kit.make_season(kit.make_league()).pk, "x", "9" * 30):
        assert olga.get(url, {"season": season}).status_code == 404


def test_the_scorer_totals_a_game_file_to_the_same_result(winter, client):
    content = download(client, "game_file", winter.argued.key)
    (sheet,) = score_file(content)
    assert (sheet.totals, sheet.winner, len(sheet.rows)) == ((160, 161), 1, 4)
    file = json.loads(content)
    assert (file["players"], file["sides"]) == ([*kit.NAMES], ["Ann & Cal", "=Cutters"])
    assert "note" not in file


def test_a_game_file_says_when_its_result_was_declared(db, client):
    game = kit.quick_game(result=Result.final_score(512, -40))
    file = json.loads(download(client, "game_file", game.key))
    assert (file["hands"], file["result"]["points"]) == ([], [512, -40])
    assert "declared" in file["note"]


def test_a_blank_sheet_has_the_fixtures_own_rules_and_a_code(winter, client):
    fixture = winter.fixture("Eve", "Gus")
    fixture.options = TO_150.but(target=275).to_dict()
    fixture.save()
    page = client.get(reverse("fixture_sheet", args=[winter.league.key, fixture.pk]))
    assert "Señoritas 🂡 Gus and Hal" in words(page)
    assert "275" in words(page)
    assert page.context["sheets"][0]["address"].endswith(fixture.get_absolute_url())
