"""A family's first Sunday, through the pages alone, typing each name once."""

import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests import kit
from tests.browser.table import expect_saved, expect_totals, press, score_hand, start_game
from tests.browsers import tap
from tests.kit import PASSWORD
from tests.seasons.family_kit import keep_standings, start_on


def first_side_wins(page, names):
    """One hand to 200: they make a nil and a bid of 13 for 230, and the others are set."""
    score_hand(page, ["Nil", 1, 13, 1], 13, names, **{names[0]: 0})
    expect_totals(page, 230, -20)
    expect_saved(page)


def seated(page):
    return [page.get_by_label(f"Player {number}").input_value() for number in (1, 2, 3, 4)]


def expect_table(page, records):
    expect(page.get_by_role("rowheader")).to_have_count(len(records))
    for name, record in records.items():
        row = page.get_by_role("row").filter(has=page.get_by_role("rowheader", name=name))
        expect(row).to_contain_text(record)


def test_three_quick_games_become_standings_and_another_phone_adds_to_them(open_phone, server):
    mom = open_phone(server.url)
    tap(mom, "My house plays it differently")
    mom.get_by_label("Name (optional)").fill("Sunday rules")
    mom.locator("[name=target]").fill("200")
    tap(mom, "Use these rules")
    start_game(mom, "Sunday rules", ("Mom", "Dad", "Tasha", "Dre"))
    first_side_wins(mom, ("Mom", "Dad", "Tasha", "Dre"))

    tap(mom, "New partners")
    first_side_wins(mom, ("Mom", "Tasha", "Dre", "Dad"))

    mom.goto(server.url)
    for name in ("Mom", "Tasha", "Dre", "Dad"):
        press(mom, name)
    press(mom, "Shuffle partners")
    assert seated(mom) == ["Mom", "Dre", "Dad", "Tasha"]  # the one pairing left
    press(mom, "Tasha")
    mom.get_by_label("Player 4").fill("Nana")
    tap(mom, "Start game")
    first_side_wins(mom, ("Mom", "Dre", "Dad", "Nana"))

    tap(mom, "Keep standings")
    expect(mom.get_by_role("checkbox", checked=True)).to_have_count(3)
    tap(mom, "Continue")
    mom.get_by_label("Group name").fill("The Sunday table")
    mom.get_by_label("Username").fill("mom")
    mom.get_by_label("Password").fill(PASSWORD)
    tap(mom, "Keep standings")
    table = {"Mom": "3–0", "Tasha": "1–1", "Dad": "1–2", "Dre": "1–2", "Nana": "0–1"}
    expect_table(mom, table)
    standings = mom.url
    for game in range(3):
        mom.locator(".scoreline").nth(game).click()
        expect_totals(mom, 230, -20)
        expect(mom.get_by_role("link", name=re.compile(r"^Hand \d"))).to_have_count(1)
        mom.goto(standings)

    tap(mom, "Share the link")
    join_link = urlsplit(mom.get_by_role("textbox", name="Join link").input_value()).path
    dre = open_phone(server.url + join_link)
    dre.get_by_role("radio", name="Dre").check()
    tap(dre, "Join")
    tap(dre, "Start game")
    four = ("Nana", "Mom", "Tasha", "Dad")  # without Dre
    for number, name in enumerate(four, 1):
        dre.get_by_label(f"Player {number}").select_option(label=name)
    tap(dre, "Start game")
    first_side_wins(dre, four)

    mom.goto(standings)
    expect_table(mom, table | {"Mom": "3–1", "Tasha": "2–1", "Dad": "1–3", "Nana": "1–1"})
    tap(mom, "Partnerships")
    expect(mom.get_by_role("rowheader", name="Nana & Tasha")).to_be_visible()


def test_a_hand_that_waited_on_a_lapsed_pad_is_shown_with_the_reason(
    open_phone, live_server, transactional_db
):
    mom = kit.new_phone()
    game = start_on(mom, *kit.NAMES)
    page = open_phone(live_server.url + game.get_absolute_url(), kit.keeper_of(game))
    page.context.set_offline(True)
    score_hand(page, [4, 3, 3, 3], 7)
    keep_standings(mom, [game])
    page.context.set_offline(False)
    expect(page.get_by_text("This game now counts")).to_be_visible()
    unsent = page.get_by_text("This phone holds 1 unsent hand.")
    expect(unsent).to_contain_text("bids 4+3 · 3+3, books 7–6")
    expect(unsent).to_contain_text("the game was brought into a league")
