"""Scoring with no connection, over plain http."""

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scoring.actions import tables
from scoring.actions.games import revise
from scoring.changes import Change, Kind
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
from tests.browser.test_bad_wifi import BIDS, Table


@pytest.fixture
def table(server, open_phone):
    return Table(server, open_phone)


def test_a_whole_game_offline(table):
    page = table.keeper
    page.context.set_offline(True)
    score_hand(page, ["Nil", 3, 2, 3], 10, Ann=0)  # 100 + 20 + 8 overs; set
    expect_totals(page, 128, -60, saved=False)
    expect(page.locator("#scores")).to_contain_text("2 more bags: −100")
    expect(page.locator("#spoken")).to_contain_text("Not saved: Ann & Cal 128.")
    expect(page.locator('[name="bid0"][value="blind_nil"]')).to_be_disabled()
    expect(page.locator('[name="bid1"][value="blind_nil"]')).to_be_enabled()
    page.get_by_role("link", name="Rules", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("250")
    press(page, "Close")
    page.get_by_role("link", name="Share", exact=True).click()
    expect(page.get_by_role("dialog")).to_contain_text("That has to wait")
    press(page, "Close")
    score_hand(page, [4, 2, 3, 2], 8)
    expect_totals(page, 199, -19, saved=False)
    key(page, "Bea", 2).click()
    press(page, "Undo")
    expect_totals(page, 128, -60, saved=False)
    enter_books(page, 9)
    press(page, "Score hand")  # 70 + 2 overs, and the tenth bag
    expect_totals(page, 100, -20, saved=False)
    expect(key(page, "Bea", 2)).to_be_checked()
    score_hand(page, [4, 2, "Nil", 2], 5, Cal=0)
    expect_totals(page, 241, 24, saved=False)
    score_hand(page, BIDS, 7)
    expect_totals(page, 311, 75, saved=False)
    expect(page.locator("#waiting")).to_contain_text("Ann & Cal win")
    expect(page.locator("#entry")).to_be_hidden()
    page.context.set_offline(False)
    expect(table.watcher.get_by_role("heading", name="Ann & Cal win")).to_be_visible()
    table.ends_with(4, (311, 75))


@pytest.mark.parametrize(("button", "entries"), [("Undo", 2), ("Change hand 1", 1)])
def test_a_hand_that_was_tried_is_amended_on_the_server(table, button, entries):
    page = table.keeper
    page.route("**/score/", lambda route: route.abort())
    score_hand(page, BIDS, 8)
    press(page, button)
    enter_books(page, 7)
    press(page, "Score hand")
    expect_totals(page, 70, 51, saved=False)
    page.unroute("**/score/")
    expect_saved(page)
    table.ends_with(entries, (70, 51))
    assert Game.objects.get(pk=table.game.pk).card.standing[0].corrected


def test_a_later_hand_is_not_scored_unasked_over_other_bids(table):
    second = table.another_keeper()
    second.context.set_offline(True)
    score_hand(second, BIDS, 7)
    score_hand(second, BIDS, 8)
    score_hand(table.keeper, BIDS, 8)
    key(table.keeper, "Bea", 5).click()
    expect_saved(table.keeper)
    second.context.set_offline(False)
    second.get_by_text("Keep the card’s").click()
    expect(second.get_by_role("row", name="On the card")).to_contain_text("Bid 5")
    second.get_by_text("Use mine").click()
    table.ends_with(2, (142, 100), second)


def test_waiting_bids_do_not_replace_another_phones_unasked(table):
    second = table.another_keeper()
    second.context.set_offline(True)
    score_hand(second, BIDS, 8)
    key(table.keeper, "Bea", 5).click()
    expect_saved(table.keeper)
    second.context.set_offline(False)
    second.get_by_text("Keep the card’s").click()
    expect(key(second, "Bea", 5)).to_be_checked()
    table.ends_with(0, (0, 0), second)


def test_score_hand_is_on_a_small_screen_with_two_nils(table):
    page = table.keeper
    page.set_viewport_size({"width": 320, "height": 568})
    enter_bids(page, ["Nil", "Nil", 4, 4])
    enter_books(page, 7, Ann=0, Bea=0)
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_role("button", name="Score hand")).to_be_in_viewport(ratio=1)


def test_the_home_page_sends_what_the_phone_holds(table):
    page = table.keeper
    page.route("**/score/", lambda route: route.abort())
    score_hand(page, BIDS, 8)
    page.goto(table.url.split("/g/")[0])
    expect(page.get_by_text("This phone holds 1 unsent hand.")).to_be_visible()
    page.unroute("**/score/")
    expect_totals(table.watcher, 71, 50)


def test_a_phone_that_has_lost_the_pad_does_not_say_saved(table):
    page = table.keeper
    table.game.keepers.update(ended_at=timezone.now())
    press(page, "Renege, misdeal")
    key(page, "Dealer", "Cal").click()
    expect(page.get_by_role("alert")).to_contain_text("not keeping the score")
    expect(page.locator("#saved")).to_have_text("Not saved")
    revise(table.game, Change(Kind.KEEPER), by=kit.HOST)
    expect(page.locator("#saved")).to_have_text("Watching")


def test_each_hands_bids_come_back_after_two_undos(table):
    page = table.keeper
    page.context.set_offline(True)
    score_hand(page, BIDS, 8)
    score_hand(page, [2, 2, 4, 4], 6)
    key(page, "Bea", 5).click()
    press(page, "Undo")
    press(page, "Undo")
    for books in (7, 6):
        enter_books(page, books)
        press(page, "Score hand")
    expect_totals(page, 70 + 60, 51 + 61, saved=False)
    expect(key(page, "Bea", 5)).to_be_checked()


def test_an_adjustment_counts_once_when_its_misdeal_is_undone(table):
    page = table.keeper
    page.context.set_offline(True)
    press(page, "Renege, misdeal")
    page.get_by_label("For Ann").fill("-20")
    page.get_by_label("What the adjustment is for").fill("Table talk")
    press(page, "Same dealer")
    press(page, "Undo")
    for _ in range(2):
        score_hand(page, BIDS, 8)
    expect_totals(page, 142 - 20, 100, saved=False)
    page.context.set_offline(False)
    table.ends_with(2, (122, 100))


def test_undo_and_both_versions_of_a_hand_fit_a_small_screen(server, open_phone):
    names = [f"{name} Featherstonehaugh" for name in kit.NAMES]
    game = kit.quick_game(names=names)
    tables.join_line(tables.open_table(game), ["Eve", "Fay"])  # one more button above the keys
    small = {"width": 320, "height": 568}
    page = open_phone(server.url + game.get_absolute_url(), kit.keeper_of(game), viewport=small)
    page.context.set_offline(True)
    score_hand(page, [1, 3, 1, 3], 10)  # eight bags, so a warning too
    expect(page.get_by_role("button", name="Undo")).to_be_in_viewport(ratio=1)
    expect(key(page, "Bea", 5)).to_be_in_viewport(ratio=1)
    kit.play(game, kit.hand(BIDS, 8))
    page.context.set_offline(False)
    assert page.get_by_role("rowheader", name="On this phone").bounding_box()["width"] > 44


def test_a_phone_without_the_pad_is_offered_only_what_can_work(table):
    page = table.keeper
    page.context.set_offline(True)
    for _ in range(2):
        score_hand(page, BIDS, 8)
    table.game.keepers.update(ended_at=timezone.now())
    revise(table.game, Change(Kind.KEEPER), by=kit.HOST)
    page.context.set_offline(False)
    expect(page.get_by_text("Hand 1 is not saved")).to_be_visible()
    expect(page.locator("#waiting").get_by_role("button")).to_have_text(["Discard it"])
    expect(page.locator("#waiting")).not_to_contain_text("Keep playing")


def test_a_refused_correction_leads_to_its_hand(table):
    page = table.keeper
    page.route("**/score/", lambda route: route.abort())
    score_hand(page, BIDS, 8)
    press(page, "Change hand 1")
    enter_books(page, 7)
    press(page, "Score hand")
    kit.play(Game.objects.get(pk=table.game.pk), kit.hand(BIDS, 8))
    page.unroute("**/score/")
    page.get_by_role("link", name="Open the hand").click()
    expect(page.get_by_role("heading", name="Hand 1")).to_be_visible()


def test_the_books_on_the_keys_outlast_a_change_to_an_earlier_hand(table):
    page = table.keeper
    page.context.set_offline(True)
    score_hand(page, BIDS, 8)
    enter_bids(page, BIDS)
    enter_books(page, 9)
    press(page, "Change hand 1")
    enter_books(page, 7)
    press(page, "Score hand")
    expect_totals(page, 70, 51, saved=False)
    expect(key(page, "Books", "9–4")).to_be_checked()
