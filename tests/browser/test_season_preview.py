from datetime import date

from playwright.sync_api import expect

from tests import kit
from tests.browsers import tap


def test_the_preview_follows_the_form_and_a_date_marked_off_is_skipped(open_phone, live_server):
    league = kit.make_league(names=())
    page = open_phone(live_server.url + kit.at("season_new", league), kit.organiser_of(league))
    page.get_by_label("Who plays").fill("\n".join(f"Team {n}:" for n in range(1, 15)))
    page.get_by_label("First night").fill("2027-03-02")
    page.get_by_label("Nights", exact=True).fill("10")
    page.get_by_label("Tables", exact=True).fill("6")
    expect(page.get_by_text("60 matches in 10 nights, on 6 tables.")).to_be_visible()
    page.get_by_label("March 16 is off").check()
    expect(page.get_by_label("May 11 is off")).to_be_visible()
    tap(page, "Open the season")
    expect(page.get_by_text("14 teams, 60 matches, 10 nights")).to_be_visible()
    nights = {league.night_of(one.starts_at) for one in league.seasons.get().fixtures.all()}
    assert date(2027, 3, 16) not in nights
