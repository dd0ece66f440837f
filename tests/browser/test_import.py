from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests import kit
from tests.transfer.sheets import SAMPLES, table


def test_an_organiser_answers_the_preview_and_imports(open_phone, live_server):
    league = kit.make_league()
    season = kit.make_season(league, "Autumn")
    kit.make_entrant(season, "The Aces")
    address = live_server.url + reverse("league_import", args=[league.key])
    page = open_phone(address, kit.organiser_of(league))
    page.get_by_label("Choose a file").set_input_files(SAMPLES / "ambiguous-dates.csv")
    page.get_by_role("button", name="Preview").click()
    page.get_by_label("The day:").check()
    page.get_by_label("No, it’s The Aces").check()
    expect(page.get_by_role("button", name="Import", exact=True)).to_be_visible()
    assert Axe().run(page).violations_count == 0
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Imported: 2 games added")).to_be_visible()
    assert table()["The Aces"] == (1, 1, 0, 987, 804)
