"""What else happens while a hand is being entered: Back, other phones, a server in trouble."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.engine import STANDARD
from scoring.models import Game
from tests import kit
from tests.browser.table import (
    enter_bids,
    enter_books,
    expect_saved,
    expect_totals,
    key,
    press,
    score_hand,
)

BIDS = [4, 3, 3, 2]  # with 8 books, 71 and 50; with 7, 70 and 51


@pytest.fixture
def game(transactional_db):
    return kit.quick_game()


@pytest.fixture
def page(open_phone, live_server, game):
    url = live_server.url + game.get_absolute_url()
    return open_phone(url, kit.keeper_of(game), service_workers="block")


def test_back_and_new_rules_find_the_card_and_the_books_as_they_were_left(page, game):
    score_hand(page, BIDS, 8)
    enter_bids(page, BIDS)
    enter_books(page, 7)
    expect_saved(page)
    page.goto("/")
    page.route("**/card/", lambda route: route.abort())
    page.go_back()
    expect_totals(page, 71, 50)
    expect(key(page, "Books", "7–6")).to_be_checked()
    page.unroute("**/card/")
    revise(Game.objects.get(), changes.change_rules(STANDARD.but(over_points=0)), by=HOST)
    expect_totals(page, 70, 50)
    press(page, "Score hand")
    expect_totals(page, 70 + 70, 50 + 50)


def test_a_phone_that_lost_the_pad_keeps_its_hand_in_view(page, game):
    game.keepers.update(ended_at=timezone.now())
    key(page, "Ann", 4).click()
    expect(page.get_by_role("alert")).to_contain_text("not keeping the score")
    expect(page.locator("#saved")).to_have_text("Not saved")
    expect(key(page, "Ann", 4)).to_be_checked()
    score_hand(page, BIDS, 8)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("bids 4+3 · 3+2, books 8–5")
    press(page, "Discard it")
    expect(page.locator("#saved")).to_have_text("Watching")


def test_a_full_disk_and_then_a_refused_hand_with_another_behind_it(page, game):
    revise(game, changes.change_rules(STANDARD.but(blind_deficit=0)), by=HOST)
    page.reload()
    page.route("**/{bid,score}/", lambda route: route.fulfill(status=503))
    score_hand(page, BIDS, 8)
    expect(page.get_by_text("The server cannot save")).to_be_visible()
    expect(page.locator("#ahead")).to_have_text("Bea deals")
    score_hand(page, ["Blind nil", 3, 3, 2], 8, Ann=0)
    score_hand(page, BIDS, 7)
    revise(game, changes.change_rules(STANDARD), by=HOST)
    page.unroute("**/{bid,score}/")
    expect(page.get_by_role("alert")).to_contain_text("Hand 2 is not saved. A side must be 100")
    press(page, "Change it")
    press(page, "Change bids")
    key(page, "Ann", 4).click()
    press(page, "Score hand")
    expect_totals(page, 71 + 71 + 70, 50 + 50 + 51)
