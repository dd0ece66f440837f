"""News on a league's first page: it leaves room for the standings, and leads to a dispute."""

import pytest
from playwright.sync_api import expect

from scoring.models import Dispute
from tests import kit
from tests.browser.table import enter_books
from tests.scoring.arguing import CLOSE_GAME, Table

pytestmark = pytest.mark.django_db(transaction=True)


def test_six_rows_show_below_the_news_and_four_taps_send_a_dispute(server, open_phone):
    table = Table(*CLOSE_GAME)
    for n in range(4):
        pair = [table.league.players.create(name=f"{seat} {n}").name for seat in ("Al", "Jo")]
        kit.make_entrant(table.season, players=pair)
    page = open_phone(server.url.rstrip("/") + table.league.get_absolute_url(), table.bea)
    page.set_viewport_size({"width": 390, "height": 700})
    expect(page.locator("main tbody tr:has(td)").nth(5)).to_be_in_viewport(ratio=1)
    page.locator("#waiting-for-you").get_by_role("link", name="Dispute", exact=True).click()
    page.get_by_role("link", name="Hand 1").click()
    enter_books(page, 7)
    page.get_by_role("button", name="The books were miscounted").click()
    expect(page.get_by_role("main")).to_contain_text("Your dispute is open")
    assert Dispute.objects.get().reason == "The books were miscounted"


def test_thats_right_and_both_totals_show_without_scrolling_under_long_names(server, open_phone):
    table = Table(*CLOSE_GAME)
    for player in table.game.players:
        table.league.players.filter(pk=player.pk).update(name=f"{player} Montgomery-Washington")
    page = open_phone(server.url + table.url("game"), table.bea)
    accept = page.get_by_role("button", name="That’s right")
    for needed in (accept, page.get_by_test_id("total-0"), page.get_by_test_id("total-1")):
        expect(needed).to_be_in_viewport(ratio=1)
    accept.click()
    expect(accept).to_be_hidden()
