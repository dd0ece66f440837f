"""An organizer imports from the page, without JavaScript."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import HttpRequest
from django.urls import reverse

from scoring.models import Game
from tests import kit
from tests.transfer.sheets import import_sheet, sample, table


@pytest.fixture
def olga(db):
    league = kit.make_league()
    client = kit.organiser_of(league)
    client.league, client.start = league, reverse("league_import", args=[league.key])
    return client


def hand_over(olga, data):
    file = SimpleUploadedFile("week.csv", data)
    return olga.post(olga.start, {"file": file, "season": "Autumn"})


def preview(olga, url, **answers):
    return olga.post(url, {"season": "Autumn"} | answers)


def confirm(olga, url, **answers):
    seen = preview(olga, url, **answers).context["plan"].fingerprint
    return preview(olga, url, confirm=seen, **answers)


def test_preview_import_twice_and_undo(olga):
    url = hand_over(olga, sample("league-sheet")).url
    page = olga.get(url)
    assert "6 games to add" in page.text
    assert "0–0 was read as a double forfeit" in page.text
    assert not Game.objects.exists()
    for _ in range(2):
        assert preview(olga, url, confirm=page.context["plan"].fingerprint).status_code == 302
    assert Game.objects.count() == 6
    assert Game.objects.first().revisions.get().author == "Olga"
    assert f"{url}undo/" in olga.get(olga.start).text
    olga.post(f"{url}undo/")
    assert not Game.objects.exists()


def test_pasted_cells_with_a_close_name_and_doubtful_dates(olga):
    cells = "03/04/2026\tCutters\tAces\t500\t300\n10/04/2026\tCuters\tAces\t500\t400"
    url = olga.post(olga.start, {"pasted": cells, "season": "Autumn"}).url
    assert "Does the day or the month come first" in olga.get(url).text
    assert confirm(olga, url).status_code == 422
    assert confirm(olga, url, dates="day-first").status_code == 422
    confirm(olga, url, dates="day-first", **{"same:cuters": "Cutters"})
    assert table()["Cutters"] == (2, 0, 0, 1000, 700)


def test_the_organiser_changes_the_guess(olga):
    url = hand_over(olga, b"Date,Home,Away,Score,Score\n2026-09-14,Aces,Bags,500,300").url
    confirm(olga, url, columns=["date", "home", "away", "away-score", "home-score"])
    assert table()["Bags"] == (1, 0, 0, 500, 300)


def test_nothing_goes_in_that_the_preview_did_not_show(olga):
    url = hand_over(olga, sample("league-sheet")).url
    seen = olga.get(url).context["plan"].fingerprint
    import_sheet(olga.league, sample("league-sheet-revised"))
    assert "The preview has changed" in preview(olga, url, confirm=seen).text
    assert Game.objects.filter(points_0=566).exists()


def test_a_file_past_the_limit_is_refused_and_not_kept(olga):
    page = hand_over(olga, b"a" * (5 * 2**20 + 1))
    assert (page.status_code, olga.league.imports.count()) == (422, 0)
    assert "limit of 5 MB" in page.text


def test_answers_outlast_the_middle_of_swapping_two_columns(olga):
    url = hand_over(olga, sample("ambiguous-dates")).url
    answers = {"dates": "day-first", "skip_bad_rows": "True", "same:acse": "Aces"}
    columns = ["date", "home", "away", "away-score", "away-score"]
    page = preview(olga, url, columns=columns, **answers).text
    assert "Each game needs a score column for each side" in page
    for name, answer in answers.items():
        assert f'<input type="hidden" name="{name}" value="{answer}"' in page


def test_the_preview_warns_that_the_season_is_a_new_one(olga):
    url = hand_over(olga, sample("league-sheet")).url
    assert "A new season: <bdi>Autumn" in olga.get(url).text
    kit.make_season(olga.league, "Autumn")
    assert "Into <bdi>Autumn" in olga.get(url).text


def test_continue_says_why_it_cannot(olga):
    url = hand_over(olga, sample("ambiguous-dates")).url
    assert "Answer the questions below first" in preview(olga, url, **{"continue": ""}).text
    assert preview(olga, url, dates="day-first", **{"continue": ""}).status_code == 200


def test_the_columns_that_the_page_shows_count_only_once_they_are_checked(olga):
    url = hand_over(olga, sample("three-games-a-row")).url
    page = olga.get(url)
    assert "Are these columns right?" in page.text
    shown = {"columns": page.context["reading"].holds, "columns_shown": "on"}
    assert confirm(olga, url, **shown).status_code == 422
    confirm(olga, url, columns_right="on", **shown)
    assert Game.objects.count() == 8


def test_a_standings_table_is_called_one(olga):
    page = olga.get(hand_over(olga, sample("table-not-games")).url)
    assert "looks like a standings table" in page.text
    assert 'name="continue"' not in page.text
    assert 'name="confirm"' not in page.text


def test_a_year_that_is_mistyped_can_be_typed_again(olga):
    url = hand_over(olga, b"Date,Home,Away,Score\nMar 7,Aces,Bags,510-300").url
    page = preview(olga, url, year="25")
    assert "four digits" in page.text
    assert 'name="year" value="25"' in page.text


def test_a_huge_paste_is_refused_before_it_is_parsed(olga, monkeypatch):
    monkeypatch.delattr(HttpRequest, "parse_file_upload")
    page = olga.post(olga.start, {"pasted": "a," * 3 * 2**20, "season": "Autumn"})
    assert (page.status_code, "at most 5 MB" in page.text) == (413, True)
