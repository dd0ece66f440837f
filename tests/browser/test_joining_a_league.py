import re
from urllib.parse import urlsplit

from playwright.sync_api import expect

from players.models import League
from tests.kit import PASSWORD


def join(page, name):
    page.get_by_role("radio", name=name).check()
    page.get_by_role("button", name="Join").click()


def test_from_sign_up_to_two_phones_joining(open_phone, live_server):
    olga = open_phone(f"{live_server.url}/sign-up/", timezone_id="America/Chicago")
    olga.get_by_label("Username").fill("Olga")
    olga.get_by_label("Password").fill(PASSWORD)
    olga.get_by_role("button", name="Sign up").click()
    expect(olga.get_by_label("Recovery code")).to_have_value(re.compile(r"\w{4}(-\w{4}){4}"))
    olga.get_by_role("link", name="Continue").click()
    olga.get_by_label("League name").fill("Friday Night Spades")
    olga.get_by_label("Players").fill("Ann & Cal\nBea & Dee")
    olga.get_by_role("button", name="Create league").click()
    olga.wait_for_url(lambda url: "/leagues/new/" not in url)
    league = League.objects.get()
    assert league.time_zone == "America/Chicago"

    roster = f"{live_server.url}/l/{league.key}/players/"
    olga.goto(roster)
    shared = olga.get_by_role("textbox", name="Join link").input_value()
    link = live_server.url + urlsplit(shared).path
    first = open_phone(link, java_script_enabled=False)
    join(first, "Ann")
    second = open_phone(link)
    join(second, "Ann")
    code = second.locator(".phone-code").inner_text()

    first.goto(roster)
    expect(first.get_by_text(f"Phone {code} wants to join as Ann")).to_be_visible()
    first.get_by_role("button", name="Let it in").click()
    expect(second.get_by_text("You’re in as Ann")).to_be_visible()
    expect(olga.get_by_text("4 players · 1 joined")).to_be_visible()
