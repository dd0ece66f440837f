"""The main job from end to end, on phones, through the pages alone."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.table import enter_books, expect_totals, score_hand
from tests.browsers import tap
from tests.kit import NAMES, PASSWORD

# Bids, Ann & Cal's books, a nil bidder's own, and the totals after the hand.
HANDS = [
    (["Nil", 3, 5, 3], 7, {"Ann": 0}, (100 + 52, 60)),
    ([4, 4, 4, 1], 7, {}, (152 - 80, 60 + 51)),  # Ann & Cal are set, by one book
    ([1, 2, 1, 2], 2, {}, (72 + 20, 111 + 47)),  # Bea & Dee have 8 bags
    ([3, 2, 3, 2], 6, {}, (92 + 60, 158 + 43 - 100)),  # and now their tenth
    ([4, "Nil", 4, 5], 8, {"Bea": 0}, (152 + 80, 101 + 150)),
    ([4, "Nil", 4, 5], 8, {"Bea": 0}, (232 + 80, 251 + 150)),
    ([4, "Nil", 4, 5], 8, {"Bea": 0}, (312 + 80, 401 + 150)),
]
# With an eighth book in hand 2, Ann & Cal win 80 where they lost 80, and Bea & Dee lose an over.
UPHELD = (392 + 160, 551 - 1)


def open_a_season(olga):
    olga.get_by_label("Username").fill("Olga")
    olga.get_by_label("Password").fill(PASSWORD)
    tap(olga, "Sign up")
    tap(olga, "I’ve saved it")
    olga.get_by_label("League name").fill("Friday Night Spades")
    olga.get_by_label("Players").fill("\n".join(NAMES))
    tap(olga, "Create league")
    olga.get_by_role("radio", name="Open season").check()
    tap(olga, "Open the season")


def expect_standings(page, winners, losers, points):
    expect(page.get_by_role("rowheader").locator("bdi")).to_have_text([winners, losers])
    for team, record, margin in ((winners, "1–0", f"+{points}"), (losers, "0–1", f"−{points}")):
        row = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=team))
        expect(row).to_contain_text(record)
        expect(row).to_contain_text(margin)


def test_a_league_game_is_played_disputed_and_overturned(open_phone, server):
    olga = open_phone(f"{server.url}/sign-up/")
    open_a_season(olga)
    join_link = urlsplit(olga.get_by_role("textbox", name="Join link").input_value()).path
    tap(olga, "Go to the season")

    ann, bea = (open_phone(server.url + join_link) for _ in range(2))
    for phone, name in ((ann, "Ann"), (bea, "Bea")):
        phone.get_by_role("radio", name=name).check()
        tap(phone, "Join")

    tap(bea, "Start game")
    for seat, name in enumerate(NAMES, 1):
        bea.get_by_label(f"Player {seat}").select_option(label=name)
    tap(bea, "Start game")
    for bids, books, own_books, totals in HANDS:
        score_hand(bea, bids, books, **own_books)
        expect_totals(bea, *totals)
    expect(bea.get_by_role("heading", name="Bea & Dee win")).to_be_visible()

    # Bea is one tap away. The other two have had the standings open all along.
    tap(bea, "Standings")
    for phone in (bea, ann, olga):
        expect_standings(phone, "Bea & Dee", "Ann & Cal", 551 - 392)

    ann.get_by_role("link", name=re.compile("392")).first.click()
    tap(ann, "Hand 2")
    tap(ann, "Dispute")
    enter_books(ann, 8)
    expect(ann.get_by_role("main")).to_contain_text("Ann & Cal would go from 2nd to 1st")
    ann.get_by_label("Why").fill("We took eight. The last book went in their pile.")
    tap(ann, "Send dispute")
    expect(bea.get_by_role("table")).to_contain_text("1 game disputed")
    expect_standings(bea, "Bea & Dee", "Ann & Cal", 551 - 392)  # until it is decided

    tap(olga, "1 open dispute")
    tap(olga, "Ann disputed hand 2")
    olga.get_by_label("Your note or reason").fill("Dee remembers it too.")
    tap(olga, "Uphold")
    expect(ann.get_by_role("main")).to_contain_text("Olga (organizer) upheld Ann’s dispute")
    expect_standings(bea, "Ann & Cal", "Bea & Dee", UPHELD[0] - UPHELD[1])
    ann.get_by_role("link", name="Scorecard").first.click()
    expect_totals(ann, *UPHELD)
    expect(ann.get_by_role("heading", name="Ann & Cal win")).to_be_visible()
