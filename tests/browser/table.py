"""Keeping score on a page, by the names that a person sees."""

import re

from playwright.sync_api import expect

from tests.kit import NAMES


def start_game(page, preset="Standard", names=NAMES):
    for number, name in enumerate(names, 1):
        page.get_by_label(f"Player {number}").fill(name)
    page.get_by_role("radio", name=preset, exact=True).check()
    press(page, "Start game")
    expect(page.get_by_test_id("total-0")).to_have_text("0")


def press(page, name):
    page.get_by_role("button", name=name).click()


def key(page, row, name):
    group = page.get_by_role("group", name=re.compile(f"^{re.escape(row)}"))
    return group.get_by_role("radio", name=str(name), exact=True)


def enter_bids(page, bids, names=NAMES):
    """Four bids by seat, or two by side."""
    rows = names if len(bids) == 4 else [" & ".join(names[side::2]) for side in (0, 1)]
    for row, bid in zip(rows, bids, strict=True):
        if len(bids) == 4 and bid != "Nil" and bid not in range(6):
            page.get_by_role("group", name=re.compile(f"^{row}")).get_by_label("More").click()
        key(page, row, bid).click()


def enter_books(page, books, **own_books):
    """Side 0's books, then any player's own: `enter_books(page, 6, Ann=0)`."""
    key(page, "Books", f"{books}–{13 - books}").click()
    for name, took in own_books.items():
        key(page, f"Taken by {name}", took).click()


def score_hand(page, bids, books, names=NAMES, **own_books):
    enter_bids(page, bids, names)
    enter_books(page, books, **own_books)
    press(page, "Score hand")


def expect_totals(page, first, second, saved=True):
    """The server's totals, or with `saved=False`, the phone's own."""
    expect(page.get_by_test_id("total-0")).to_have_text(str(first))
    expect(page.get_by_test_id("total-1")).to_have_text(str(second))
    expect(page.locator(".score.provisional")).to_have_count(0 if saved else 2)


def expect_saved(page):
    expect(page.locator("#saved")).to_have_text("✓ Saved")
