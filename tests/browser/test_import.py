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


def test_an_organizer_answers_each_kind_of_question_on_a_phone(open_phone, live_server):
    league = kit.make_league()
    address = live_server.url + reverse("league_import", args=[league.key])
    page = open_phone(address, kit.organiser_of(league))
    page.get_by_label("Or paste the cells").fill(
        "Date,Home,Away,X,Y,Ticket,Notes\n"
        "Mar 7,Aces,Bags,300,510,107,\n"
        "Mar 14,Bags,Cuts,520,410,233,Postponed\n"
        "Mar 21,Cuts,Aces,505,240,180,"
    )
    page.get_by_label("Into which season?").fill("Autumn")
    page.get_by_role("button", name="Preview").click()

    expect(page.get_by_role("heading", name="Are these columns right?")).to_be_visible()
    expect(page.get_by_text("510", exact=True)).to_be_visible()
    assert page.get_by_text("233", exact=True).bounding_box()["x"] < page.viewport_size["width"]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert Axe().run(page).violations_count == 0
    page.get_by_label("4. X").select_option("Away score")
    expect(page.get_by_text("Each game needs a score column for each side")).to_be_visible()
    page.get_by_label("5. Y").select_option("Home score")
    expect(page.get_by_text("Each game needs a score column for each side")).to_be_hidden()
    page.get_by_label("These columns are right").check()

    page.get_by_label("Year of the first date").fill("2025")
    page.get_by_role("button", name="Continue").click()
    expect(page.get_by_text("What happened?")).to_be_in_viewport()
    page.get_by_label("It is still to be played").check()
    expect(page.get_by_role("heading", name="2 games to add, 1 match to add")).to_be_visible()
    page.get_by_role("button", name="Import", exact=True).click()
    expect(page.get_by_text("Imported: 2 games added, 1 match added")).to_be_visible()
    assert table()["Aces"] == (2, 0, 0, 1015, 540)
