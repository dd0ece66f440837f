"""23 pairs sign up, 2 do not come and 1 walks in. There are 8 tables, and five hours."""

import re

import pytest
from playwright.sync_api import expect

from seasons.models import Season
from tests import kit
from tests.browser.table import enter_bids, enter_books, press
from tests.browsers import LAPTOP, tap
from tests.servers import wait_until
from tests.tournaments.hall import Hall
from tournaments.actions.setup import choose_format
from tournaments.models import PLACE_LENGTH, Tournament
from tournaments.queries.day import Day

pytestmark = pytest.mark.django_db(transaction=True)


def fill(page, **fields):
    for name, value in fields.items():
        page.locator(f"main [name={name}]").fill(value)


def card(desk, table):
    return desk.locator(f"#table-{table}")


def enter_from_paper(desk, table, first, second):
    card(desk, table).locator("[name=points_0]").focus()
    desk.keyboard.type(str(first))
    desk.keyboard.press("Tab")
    desk.keyboard.type(str(second))
    with desk.expect_navigation():
        desk.keyboard.press("Enter")


def test_from_the_flyer_to_the_champion(server, open_phone):
    desk = open_phone(server.url, viewport=LAPTOP)
    tap(desk, "New tournament")
    fill(desk, name="Fish Fry", starts="12:00", closes="17:00", tables="8", fee="20")
    fill(desk, username="dora", password=kit.PASSWORD)
    press(desk, "Create tournament")
    desk.locator("main .btn.primary").click()  # past the recovery code
    fill(desk, teams="22")
    expect(desk.locator("#fits")).to_contain_text("Ends at 7:20 p.m., too late")
    desk.get_by_role("radio", name="Single elimination").check()
    press(desk, "Use this format")

    tournament = Tournament.objects.get()
    flyer = server.url + tournament.get_absolute_url()
    phone = open_phone(flyer)
    fill(phone, first="Ann", second="Cal", team_name="Book Club")
    press(phone, "Sign up")
    expect(phone.get_by_role("heading", name="You’re signed up")).to_be_visible()
    phone.evaluate("navigator.vibrate = () => (window.buzzed = true); 0")
    for n in range(22):
        kit.new_phone().post(tournament.get_absolute_url(), {"first": f"A{n}", "second": f"B{n}"})

    rows = desk.locator(".checking")
    expect(rows).to_have_count(23)
    for row in rows.all()[2:]:
        row.get_by_role("button", name="Here").click()
        expect(row.get_by_role("button", name="Here")).to_have_attribute("aria-pressed", "true")
    rows.last.get_by_role("button", name="Paid").click()
    expect(desk.get_by_text("21 of 23 teams here · $20 in the pot")).to_be_visible()
    desk.get_by_text("Add a walk-in").click()
    fill(desk, first="Bea", second="Dee")
    press(desk, "Add and check in")
    tap(desk, "Go to the draw")
    desk.get_by_role("radio", name="In my order").check()
    desk.get_by_label("Book Club").fill("1")
    desk.get_by_label("Bea & Dee").fill("2")
    press(desk, "Make the draw")

    # The top seed has a bye, and waits for table 1, whose result goes in the wrong way around.
    expect(phone.get_by_text("you play the winner of")).to_be_visible()
    winners = card(desk, 1).locator("bdi").nth(1).inner_text()
    enter_from_paper(desk, 1, 310, 150)
    expect(phone.get_by_role("heading", name="Table 1, now")).to_be_visible()
    phone.wait_for_function("window.buzzed")
    tap(desk, "Correct")
    fill(desk, score0="150", score1="310", reason="Read the sheet upside down.")
    expect(desk.locator(".in-short")).to_contain_text(winners)
    desk.locator("#confirm").click()
    desk.get_by_role("link", name="Scorecard").or_(desk.get_by_role("link", name="Desk")).click()
    tap(desk, "Desk")
    expect(phone.get_by_text(f"you play {winners}.")).to_be_visible()

    press(phone, "Start game")
    expect(phone.get_by_role("timer")).to_be_visible()
    press(desk, "Start one clock")
    clock = Tournament.objects.exclude(clock_started_at=None).values_list("clock_started_at")
    started = wait_until(clock.first)[0].isoformat()
    expect(phone.get_by_role("timer")).to_have_attribute("data-started", started)
    names = ["Ann", winners.split(" & ")[0], "Cal", winners.split(" & ")[1]]
    phone.get_by_label("Last hand", exact=True).check()
    enter_bids(phone, [4, 3, 3, 2], names)
    enter_books(phone, 8)
    press(phone, "Score hand")
    tap(phone, "What’s next")
    expect(phone.get_by_text("Quarterfinal: you play")).to_be_visible()

    card(desk, 2).locator("summary").click()
    with desk.expect_navigation():
        card(desk, 2).get_by_role("button", name="didn’t show").last.click()
    desk.get_by_role("link", name="Check-in").click()
    tap(desk, "Bea & Dee")
    press(desk, "This team is leaving")
    while tables := Day(Tournament.objects.get()).at_tables:
        enter_from_paper(desk, min(tables), 300, 200)

    expect(phone.get_by_role("heading", name="Champions!")).to_be_visible()
    expect(desk.locator(".champion")).to_have_css("text-align", "center")
    tap(desk, "Places and payouts")
    expect(desk.get_by_role("row", name="1 Book Club 4–0 $12")).to_be_visible()
    expect(desk.get_by_role("row", name="9–16 Bea & Dee left")).to_be_visible()


def test_the_longest_flyer_prints_on_one_page(server, open_phone):
    place = "Fellowship Hall, Martin Luther King Jr. Boulevard, " * 3
    hall = Hall(place=place[:PLACE_LENGTH], cap=128, fee_cents=1250)
    choose_format(hall.tournament, format="rounds", cut=16, cut_double=True)
    Season.objects.update(name="Greater Mount Zion Homecoming Fundraiser")
    pdf = open_phone(server.url + hall.public("event_flyer")).pdf(format="Letter")
    assert len(re.findall(rb"/Type /Page\b", pdf)) == 1


def test_a_double_tap_on_here_leaves_the_team_checked_in(server, open_phone):
    hall = Hall()
    kit.new_phone().post(hall.public(), {"first": "Uma", "second": "Val"})
    page = open_phone(server.url + hall.url("tournament_check_in"), hall.director)
    # The second tap comes 300 ms after the first, on the button that the server has drawn anew.
    tap_at = """(button, value) => {
        const event = new MouseEvent("click", { bubbles: true, cancelable: true });
        return button.dispatchEvent(Object.defineProperty(event, "timeStamp", { value }));
    }"""
    here = page.get_by_role("button", name="Here")
    here.evaluate(tap_at, 1000)
    expect(here).to_have_attribute("aria-pressed", "true")
    page.evaluate("addEventListener('submit', () => (window.sent = true), true)")
    here.evaluate(tap_at, 1300)
    assert not page.evaluate("window.sent")
