"""A player's four questions, from the league's first page on a phone, with the taps counted."""

import re

import pytest
from playwright.sync_api import expect

from scoring.models import Dispute
from seasons.actions.playoffs import plan_playoffs
from tests import kit
from tests.seasons.playoff_kit import FIRST_ROUND
from tests.seasons.season_kit import meeting, phone, scheduled, season_url
from transfer.actions.leagues import delete_league

pytestmark = pytest.mark.django_db(transaction=True)
# Counts every tap and every field that would open a keyboard, across page loads.
COUNTER = """
  const count = (name) => (sessionStorage[name] = Number(sessionStorage[name] ?? 0) + 1);
  addEventListener("pointerup", () => count("taps"), true);
  addEventListener("focusin", ({ target }) => {
    if (target.matches("textarea, [type=text]")) count("keyboards");
  });
"""


def test_four_questions_take_one_tap_none_one_and_six(server, open_phone):
    season = scheduled()
    plan_playoffs(season, 2, starts_at=FIRST_ROUND)
    for winner, loser in [
        ("Aces", "Cuts"),
        ("Aces", "Deuces"),
        ("Books", "Deuces"),
        ("Cuts", "Deuces"),
    ]:
        match = meeting(season, winner, loser)
        score = (500, 300) if match.home.name == winner else (300, 500)
        kit.season_game(match.home, match.away, score, fixture=match)
    match = meeting(season, "Aces", "Books")
    game = kit.season_game(match.home, match.away, fixture=match)
    books = 9 if match.home.name == "Aces" else 4
    while not game.card.result:
        kit.play(game, kit.hand([5, 2, 4, 2] if books == 9 else [2, 5, 2, 4], books))

    first_page = f"http://127.0.0.1:{server.port}{season.league.get_absolute_url()}"
    page = open_phone(first_page, phone(season, "Bea"), viewport={"width": 390, "height": 700})
    page.add_init_script(COUNTER)

    def start():
        page.evaluate("sessionStorage.clear()")
        page.goto(first_page)

    def taps():
        return page.evaluate(
            "[sessionStorage.taps ?? 0, sessionStorage.keyboards ?? 0].map(Number)"
        )

    def tap(name, role="link"):
        page.get_by_role(role, name=re.compile(name)).first.click()

    def in_view(selector, text):
        expect(page.locator(selector).filter(has_text=text)).to_be_in_viewport(ratio=1)

    start()  # Where do we stand?
    in_view(".standings tbody.mine", re.compile(r"Books\s+1–1"))
    in_view(".standings tbody", "Clinched")
    in_view(".standings tbody", re.compile(r"Deuces\s+Out"))
    expect(page.locator(".chances .mine")).to_contain_text(re.compile(r"\d+%"))
    assert taps() == [0, 0]

    tap("^My team")  # Who do I play, and what do we need?
    in_view("#next", "vs. Cuts")
    in_view("#what-we-need", "Win your last game and you’re in.")
    assert taps() == [1, 0]

    start()  # Can I reopen that hand?
    tap("^My team")
    tap("vs. Aces")
    tap("^Hand 3")
    tap("^Dispute this")
    page.locator("label", has_text="8–5" if books == 9 else "5–8").click()
    tap("The books were miscounted", "button")
    expect(page.get_by_role("main")).to_contain_text("Your dispute is open")
    assert taps() == [6, 0]
    assert Dispute.objects.get().game == game


def test_open_pages_of_a_deleted_league_say_that_it_is_gone(server, open_phone):
    season = scheduled()
    league = season.league
    game = kit.league_game(league)
    paths = [league.get_absolute_url(), game.get_absolute_url(), kit.at("game_pad", game)]
    paths += [season_url("season_schedule", season), kit.at("league_ratings", league)]
    pages = [open_phone(f"http://127.0.0.1:{server.port}{path}") for path in paths]
    delete_league(league)
    for page in pages:
        expect(page.get_by_role("heading", name="Nothing at this address")).to_be_visible()
