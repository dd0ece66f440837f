from axe_playwright_python.sync_playwright import Axe
from django.urls import reverse
from playwright.sync_api import expect

from tests.stats.small_league import SmallLeague


def test_a_boast_is_followed_from_the_records_to_its_hand(live_server, open_phone):
    small = SmallLeague()
    page = open_phone(live_server.url + reverse("league_records", args=[small.league.key]))

    def arrives_at(heading):
        expect(page.get_by_role("heading", level=1)).to_contain_text(heading)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        assert not Axe().run(page).response["violations"]

    arrives_at("Records")
    page.get_by_role("link", name="Ratings", exact=True).click()
    page.get_by_role("link", name="Bea", exact=True).click()
    arrives_at("Bea")
    page.get_by_role("link", name="Blind nils made 100% 1 of 1 blind nil").click()
    arrives_at("Blind nils made")
    page.get_by_role("link", name="Hand 2").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hand 2")
