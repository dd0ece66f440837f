"""A scorekeeper at a quick game, on a 360 by 640 phone."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone
from playwright.sync_api import expect

from scoring.engine import PRESETS, STANDARD
from tests import kit
from tests.browser.table import (
    enter_bids,
    enter_books,
    expect_saved,
    expect_totals,
    key,
    press,
    score_hand,
    start_game,
)

COUNT_TAPS = """() => {
    window.taps = [];
    addEventListener("pointerdown", (event) => taps.push(event.pageY));
}"""


@pytest.fixture
def keep(open_phone, live_server):
    def keep(game, **options):
        return open_phone(live_server.url + game.get_absolute_url(), kit.keeper_of(game), **options)

    return keep


@pytest.mark.parametrize(
    ("preset", "bids", "books", "own", "taps", "totals"),
    [
        ("Standard", [4, 3, 3, 2], 8, {}, 6, (71, 50)),
        ("Standard", ["Nil", 4, 5, 3], 6, {"Ann": 0}, 7, (151, 70)),
        ("Black Spades", [9, 4], 8, {}, 4, (-90, 41)),
        ("Black Spades to 350", [5, 6], 7, {}, 4, (52, 60)),
        ("Tournament", [5, 6], 7, {}, 4, (50, 60)),
    ],
)
def test_a_hand_takes_few_taps(open_phone, live_server, preset, bids, books, own, taps, totals):
    page = open_phone(live_server.url)
    start_game(page, preset)
    page.evaluate(COUNT_TAPS)
    score_hand(page, bids, books, **own)
    expect_totals(page, *totals)
    heights = page.evaluate("taps")
    assert len(heights) == taps
    assert all(320 <= height <= 640 for height in heights)  # the lower half, without scrolling
    expect(page.get_by_role("link", name=re.compile("^Hand 1"))).to_be_visible()


def test_black_spades_to_350_and_a_rematch(open_phone, live_server):
    page = open_phone(live_server.url)
    start_game(page, "Black Spades to 350")
    for _ in range(3):
        score_hand(page, [9, 4], 9)
    expect(page.get_by_text("Bid 8 and make it to win")).to_be_visible()
    score_hand(page, [8, 4], 8)
    expect_totals(page, 350, 161)
    expect(page.get_by_role("heading", name="Ann & Cal win")).to_be_visible()
    expect(page.get_by_role("radio")).to_have_count(0)
    press(page, "Rematch")
    expect_totals(page, 0, 0)
    page.goto("/")
    expect(page.get_by_role("radio", name="Black Spades to 350")).to_be_checked()
    expect(page.get_by_role("link", name="Ann & Cal")).to_have_count(2)


def test_a_hand_with_javascript_off(open_phone, live_server):
    page = open_phone(live_server.url, java_script_enabled=False)
    start_game(page)
    enter_bids(page, ["Nil", 2, 7, 3])
    press(page, "Save bids")
    score_hand(page, ["Nil", 2, 7, 3], 8, Ann=1)
    expect_totals(page, -100 + 71, 50)


def test_a_game_by_keyboard(keep):
    page = keep(kit.quick_game(STANDARD.but(target=200)))
    expect(key(page, "Bea", 1)).to_be_visible()
    for stroke in ["3", "3", "ArrowRight", "ArrowRight", "Enter", "4", "8", "Enter"]:
        page.keyboard.press(stroke)
    expect(page.locator("#spoken")).to_contain_text("Ann & Cal 71. Bea & Dee 50")
    page.keyboard.type("N264" + "70\n")  # from Cal, whose nil is made
    expect_totals(page, 71 + 161, 50 + 60)
    rematch = page.get_by_role("button", name="Rematch")
    expect(rematch).to_be_visible()
    page.keyboard.press("Tab")
    expect(rematch).to_be_focused()


def test_bids_survive_a_reload_and_can_be_changed(keep):
    page = keep(kit.quick_game())
    enter_bids(page, [4, 3, 3, 2])
    expect_saved(page)
    page.reload()
    press(page, "Change bids")
    expect(key(page, "Ann", 4)).to_be_checked()
    key(page, "Ann", 5).click()
    enter_books(page, 8)
    expect(page.locator("#sums")).to_contain_text("Bid 8, made it")
    press(page, "Score hand")
    expect_totals(page, 80, 50)


def test_a_double_tap_does_not_land_on_the_next_panel(keep):
    page = keep(kit.quick_game())
    for name in ("Bea", "Cal", "Dee"):
        key(page, name, 3).click()
    key(page, "Ann", 3).dblclick()
    expect(page.get_by_role("button", name="Score hand")).to_be_disabled()
    expect(page.locator("[name=split]:checked")).to_have_count(0)


def test_only_legal_bids_are_offered(keep):
    page = keep(kit.quick_game(STANDARD.but(board=4)))
    key(page, "Ann", 1).click()
    expect(key(page, "Cal", 2)).to_be_disabled()
    expect(key(page, "Cal", "Nil")).to_be_disabled()
    expect(key(page, "Cal", 3)).to_be_enabled()
    page.get_by_role("group", name=re.compile("^Bea")).get_by_label("More").click()
    expect(key(page, "Bea", "Blind nil")).to_be_disabled()
    expect(page.get_by_text("must be 100 behind").locator("visible=true")).to_be_visible()


def test_a_renege_a_misdeal_and_an_adjustment(keep):
    page = keep(kit.quick_game())
    press(page, "Renege")
    press(page, "Misdeal, pass the deal")
    expect(page.get_by_text("Bea deals", exact=True).first).to_be_visible()
    enter_bids(page, [2, 2, 2, 2])
    press(page, "Renege")
    key(page, "Reneges by Ann & Cal", 1).click()
    page.get_by_label("For Bea & Dee").fill("-20000")
    page.get_by_label("What the adjustment is for").fill("Table talk")
    expect(page.get_by_role("alert")).to_contain_text("must be a whole number")
    expect(page.get_by_label("For Bea & Dee")).to_have_value("-20000")
    page.get_by_label("For Bea & Dee").fill("-20")
    press(page, "Done")
    enter_books(page, 8)
    expect(page.get_by_text("This renege helps Ann & Cal")).to_be_visible()
    press(page, "Score hand")
    expect_totals(page, 41, 41 - 20)  # 8 books count as 5


def test_a_first_hand_that_bids_itself_then_a_blind_six(keep):
    rules = PRESETS["black"].but(first_hand_bids_itself=True, blind_bid_min=6, blind_deficit=50)
    page = keep(kit.quick_game(rules))
    enter_books(page, 3)
    press(page, "Score hand")
    expect_totals(page, 30, 100)
    press(page, "Blind")
    expect(page.get_by_label("Blind: Bea & Dee")).to_be_disabled()
    page.get_by_label("Blind: Ann & Cal").check()
    press(page, "Done")
    expect(key(page, "Ann & Cal", 5)).to_be_disabled()
    score_hand(page, [6, 6], 7)
    expect_totals(page, 30 + 121, 160)


def test_two_nils_on_one_side(keep):
    page = keep(kit.quick_game())
    score_hand(page, ["Nil", 5, "Nil", 5], 1, Ann=0)
    expect_totals(page, 100 - 100 + 1, 102)


def test_team_bids_with_nils_fit_the_screen(keep):
    page = keep(kit.quick_game(STANDARD.but(bidding="team")))
    expect(key(page, "Ann & Cal", 13)).to_be_in_viewport(ratio=1)
    key(page, "Ann & Cal", 4).click()
    for name in ("Ann", "Cal"):
        page.get_by_role("group", name=re.compile("^Ann")).locator("summary").click()
        page.get_by_label(f"Nil: {name}", exact=True).click()
    expect_saved(page)
    key(page, "Bea & Dee", 9).click()
    enter_books(page, 0, Ann=0)
    press(page, "Score hand")
    expect_totals(page, 200, 94)


def test_a_timed_finish(keep):
    began = timezone.now() - timedelta(minutes=31)
    page = keep(kit.quick_game(STANDARD.but(time_limit=30), created_at=began))
    expect(page.get_by_role("timer")).to_contain_text("Time")
    page.get_by_label("Last hand").check()
    score_hand(page, [4, 3, 3, 2], 5)
    expect(page.get_by_role("heading", name="Bea & Dee win")).to_be_visible()
    expect_totals(page, -70, 53)
