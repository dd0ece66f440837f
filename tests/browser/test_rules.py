from django.urls import reverse
from playwright.sync_api import expect

from scoring.engine import PRESETS
from tests import kit


def test_tapping_a_preset_fills_the_form_and_the_phone_remembers_it(open_phone, live_server):
    address = live_server.url + reverse("house_rules")
    page = open_phone(address)
    page.get_by_role("radio", name="Black Spades Team bids").check()
    expect(page.get_by_label("Board", exact=True)).to_have_value("4")
    expect(page.get_by_role("switch", name="Allow nil")).not_to_be_checked()
    page.get_by_label("Board", exact=True).fill("44")
    page.get_by_role("switch", name="Play with a board").uncheck()
    expect(page.get_by_label("Board", exact=True)).to_be_hidden()
    page.get_by_role("button", name="Use these rules").click()
    expect(page.get_by_role("radio", name="Your house rules")).to_be_checked()
    expect(page.get_by_text("Team bids, to 500")).to_be_visible()


def test_the_referee_gives_the_book_to_the_two_of_diamonds(open_phone, live_server):
    game = kit.quick_game(PRESETS["black"])
    page = open_phone(live_server.url + reverse("game_rules", args=[game.key]))
    expect(page.get_by_role("button", name="2 of hearts")).to_have_count(0)
    for name in ("Ace of spades", "2 of spades", "2 of diamonds", "King of hearts"):
        page.get_by_role("button", name=name).dispatch_event("click")  # faster than any server
    expect(page.get_by_role("status")).to_contain_text("The 2♦, played third, wins.")
    expect(page.get_by_role("button", name="Ace of spades")).to_be_disabled()
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("status")).to_have_text("Tap the card played after the 2♦.")


def test_a_table_that_forgot_its_board_mends_a_hand_and_sees_the_totals(open_phone, live_server):
    game = kit.play(kit.quick_game(), kit.hand([1, 4, 2, 4], 5))
    address = live_server.url + reverse("game_change_rules", args=[game.key])
    page = open_phone(address, kit.keeper_of(game))
    page.get_by_role("switch", name="Play with a board").check()
    page.get_by_role("button", name="See the new totals").click()
    page.locator("[data-bidder='0']").get_by_role("radio", name="2", exact=True).check()
    page.get_by_role("button", name="See the new totals").click()
    expect(page.get_by_role("row", name="Ann & Cal")).to_have_text("Ann & Cal 32 41")
    page.get_by_role("button", name="Change the rules").click()
    expect(page.get_by_test_id("total-0")).to_have_text("41")
