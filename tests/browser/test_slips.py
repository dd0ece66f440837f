"""A change of mind, a double tap or a long name loses nothing."""

import pytest
from playwright.sync_api import expect

from scoring.actions import tables
from tests import kit
from tests.browser.table import press


def test_the_first_dealer_still_deals_after_swapping_partners(open_phone, live_server):
    page = open_phone(live_server.url)
    for number, name in enumerate(kit.NAMES, 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_text("Dealer and own books").click()
    dealer = page.get_by_label("First dealer")
    dealer.select_option(label="Bea")
    for _ in range(3):
        press(page, "Swap partners")
        expect(dealer.locator(":checked")).to_have_text("Bea")


def test_a_second_tap_on_remove_finds_no_other_pair(open_phone, server):
    game = kit.quick_game()
    table = tables.open_table(game)
    for number in range(6):
        tables.join_line(table, [f"Eve {number}", f"Fay {number}"])
    page = open_phone(server.url + table.get_absolute_url(), kit.keeper_of(game))
    remove = page.get_by_role("button", name="Remove Eve 3")
    remove.click(trial=True)  # scrolls to it, and waits until it takes taps
    box = remove.bounding_box()
    below = page.get_by_role("button", name="Remove Eve 4")
    was = below.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    put_back = page.get_by_role("button", name="Put back Eve 3")
    expect(put_back).to_be_visible()
    assert below.bounding_box() == pytest.approx(was, abs=3)
    assert put_back.bounding_box()["x"] + put_back.bounding_box()["width"] < box["x"]
    expect(page.get_by_role("button", name="Remove")).to_have_count(5)
    put_back.click()
    expect(page.get_by_role("listitem").filter(has_text="Eve 3")).to_contain_text("4 Eve 3")


def test_a_long_name_leaves_room_for_the_partner(open_phone, server):
    game = kit.quick_game(names=["Bartholomew Fitzgerald-Montgomery III", "Bea", "Cal", "Dee"])
    kit.play(game, kit.hand([4, 3, 3, 2], 8))
    page = open_phone(server.url + game.get_absolute_url())
    expect(page.locator(".score").get_by_text("Cal", exact=True)).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#hands").get_by_text("Cal", exact=True)).to_be_visible()
