import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.table import expect_totals, score_hand
from tests.browsers import tap
from tests.kit import PASSWORD


def enter_score(page, **points):
    tap(page, "Enter a final score")
    for team, scored in points.items():
        page.get_by_role("spinbutton", name=team).fill(str(scored))
    tap(page, "Save the score")
    expect(page.get_by_text("The score is in.")).to_be_visible()


def test_from_sign_up_to_champion(open_phone, live_server):
    olga = open_phone(f"{live_server.url}/sign-up/")
    olga.get_by_label("League name").fill("Friday Night Spades")
    olga.get_by_label("Username").fill("Olga")
    olga.get_by_label("Password").fill(PASSWORD)
    tap(olga, "Sign up")
    tap(olga, "I’ve saved it")
    olga.get_by_label("Who plays").fill("Aces: Ann & Cal\nBooks: Bea & Dee\nCuts: Eve & Gus")
    tap(olga, "Open the season")
    expect(olga.get_by_text("3 teams, 3 matches, 3 nights")).to_be_visible()
    shared = olga.get_by_role("textbox", name="Join link").input_value()
    tap(olga, "Schedule")
    expect(olga.get_by_text(re.compile("^Bye:"))).to_have_text(
        ["Bye: Aces", "Bye: Books", "Bye: Cuts"]
    )
    tap(olga, "Standings")
    home = olga.url

    ann, eve = (open_phone(live_server.url + urlsplit(shared).path) for _ in range(2))
    for phone, name in ((ann, "Ann"), (eve, "Eve")):
        phone.get_by_role("radio", name=name).check()
        tap(phone, "Join")

    # Week 1 is kept on paper.
    tap(eve, "You vs. Books")
    enter_score(eve, Books=510, Cuts=410)

    # In week 2 Aces don't show.
    eve.goto(home)
    tap(eve, "You vs. Aces")
    tap(eve, "They didn’t show")
    tap(eve, "Claim the forfeit")
    expect(eve.get_by_text("Eve says that Aces didn’t show")).to_be_visible()
    olga.goto(home)
    tap(olga, "1 forfeit to confirm")
    tap(olga, "Confirm the forfeit")
    expect(olga.get_by_text("Confirmed by Olga")).to_be_visible()

    # In week 3 Ray sits in for Cal. Five times Aces make 10, and Books 2 with an over.
    ann.goto(home)
    tap(ann, "You vs. Books")
    tap(ann, "Someone’s sitting in")
    ann.get_by_label("In Cal’s seat").select_option(label="A new guest…")
    ann.get_by_role("textbox", name="Guest’s name").fill("Ray")
    tap(ann, "Start game")
    for hands in range(1, 6):
        score_hand(ann, [1, 5, 1, 5], 3, names=("Bea", "Ann", "Dee", "Ray"))
        expect_totals(ann, 21 * hands, 100 * hands)

    # All are 1–1 and have beaten each other. Their average margins are +395, −100 and −147.5.
    tap(ann, "Standings")
    table = ann.get_by_role("table")
    expect(table.get_by_role("link")).to_have_text(["Aces", "Cuts", "Books"])
    expect(table.get_by_text("average margin")).to_have_count(3)

    olga.goto(home)
    tap(olga, "Set up the playoffs")
    tap(olga, "Plan the playoffs")
    olga.get_by_label("Teams in the playoffs").fill("3")
    tap(olga, "Next: the seeds")
    tap(olga, "Confirm the seeds")
    expect(olga.get_by_text("First-round bye: Aces")).to_be_visible()
    for beaten in ("Books", "Aces"):
        eve.goto(home)
        tap(eve, f"You vs. {beaten}")
        enter_score(eve, Cuts=505, **{beaten: 480})
    olga.reload()
    tap(olga, "Close the season")
    olga.get_by_role("button", name="Close the season").click()
    expect(olga.locator(".champion > b")).to_have_text("Cuts")

    tap(olga, "Start the next season")
    expect(olga.get_by_label("Who plays")).to_have_value(re.compile("^Aces: Ann & Cal\nBooks"))
