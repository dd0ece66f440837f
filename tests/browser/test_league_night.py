import pytest
from playwright.sync_api import expect

from tests import kit
from tests.browsers import LAPTOP
from tests.kit import correct_score
from tests.seasons.playoff_kit import Ladder

pytestmark = pytest.mark.django_db(transaction=True)


def test_the_standings_and_the_tv_keep_up_untouched(live_server, open_phone):
    ladder = Ladder(3)
    address = live_server.url + ladder.league.get_absolute_url()
    phone, tv = open_phone(address), open_phone(f"{address}tv/", viewport=LAPTOP)
    for page in (phone, tv):
        expect(page.locator(":is(.standings, .ladder) bdi")).to_have_text(
            ["Aces", "Bags", "Cutters"]
        )
    phone.get_by_role("link", name="Cutters", exact=True).focus()

    correct_score(ladder.games["Aces", "Bags"], 300, 500)
    game = kit.league_game(ladder.league)
    for page in (phone, tv):
        expect(page.locator(":is(.standings, .ladder) bdi")).to_have_text(
            ["Bags", "Aces", "Cutters"]
        )
        expect(page.get_by_role("listitem").filter(has_text="Ann & Cal")).to_have_count(1)
    expect(phone.get_by_role("link", name="Cutters", exact=True)).to_be_focused()

    kit.play(game, kit.hand([4, 3, 3, 2], 8))
    expect(tv.get_by_role("listitem").filter(has_text="Ann & Cal")).to_contain_text("71")


def test_an_organiser_goes_from_the_standings_to_a_champion(live_server, open_phone):
    ladder = Ladder(3)
    page = open_phone(
        live_server.url + ladder.league.get_absolute_url(), kit.organiser_of(ladder.league)
    )
    page.get_by_role("link", name="Playoffs", exact=True).click()
    page.get_by_role("link", name="Plan the playoffs").click()
    page.get_by_role("button", name="Next: the seeds").click()
    page.get_by_role("button", name="Confirm the seeds").click()
    expect(page.get_by_text("The seeds are confirmed.")).to_be_visible()

    ladder.season.refresh_from_db()
    semi = ladder.play("Bags vs. Cutters")
    ladder.play("Aces vs. Bags", (320, 500))
    correct_score(semi, 300, 500)
    page.get_by_role("link", name="Make a ruling").click()
    page.get_by_label("Keep the bracket as played").check()
    page.get_by_label("Reason").fill("Both teams agreed.")
    page.get_by_role("button", name="Record the ruling").click()
    page.get_by_role("link", name="Close the season").click()
    page.get_by_role("button", name="Close the season").click()
    expect(page.locator(".champion > b")).to_have_text("Bags")
