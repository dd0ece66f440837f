"""What fits on a phone and on a TV, and the pictures for the group chat."""

import pytest
from playwright.sync_api import expect

from players.models import League
from tests import kit
from tests.browsers import PLAIN_HOST
from tests.seasons.playoff_kit import Ladder
from tests.seasons.season_kit import TEAMS, Team, phone, scheduled, team, win

pytestmark = pytest.mark.django_db(transaction=True)

# Notes each text that is drawn on a canvas.
NOTE_DRAWN_TEXT = """() => {
  const { fillText } = CanvasRenderingContext2D.prototype;
  window.drawn = [];
  CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
    drawn.push(text);
    fillText.call(this, text, ...place);
  };
}"""


def eight_teams_tonight():
    """Two games are over, Eve has a result to accept, and the organizer has pinned a note."""
    more = [Team((f"Al {n}", f"Jo {n}"), f"Team {n}") for n in range(4)]
    season = scheduled([*TEAMS, *more], days_away=0)
    win(kit.season_game(team(season, "Books"), team(season, "Cuts")))
    kit.season_game(team(season, "Aces"), team(season, "Deuces"), (500, 300))
    League.objects.update(announcement="We are in the back room next week. " * 4)
    return season


def top(locator):
    return locator.bounding_box()["y"]


def bottom(locator):
    return top(locator) + locator.bounding_box()["height"]


def test_six_rows_show_between_the_news_and_the_match_to_start(live_server, open_phone):
    season = eight_teams_tonight()
    address, size = live_server.url + season.get_absolute_url(), {"width": 390, "height": 700}
    page = open_phone(address, phone(season, "Eve"), viewport=size)
    dock, places = page.locator(".dock"), page.locator("#places")
    for shown in ("#waiting-for-you", "#pinned", "#your-fixture", "#start"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    assert bottom(page.locator(".standings tbody").nth(5)) <= top(dock)
    assert bottom(dock) <= top(places)
    assert bottom(places) == size["height"]

    why = page.locator(".standings .note").first
    expect(why).to_be_hidden()
    page.locator(".standings summary").first.click()
    expect(why).to_be_visible()
    expect(why).to_contain_text("on average margin")


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
def test_the_tv_board_fills_its_screen(live_server, open_phone, size):
    address = live_server.url + kit.at("league_tv", eight_teams_tonight().league)
    page = open_phone(address, viewport={"width": size[0], "height": size[1]})
    ends = page.evaluate(
        """[...document.querySelectorAll(".panels > section > :last-child > :last-child")]
             .map((last) => last.getBoundingClientRect().bottom / innerHeight)"""
    )
    assert len(ends) == 2
    assert all(0.95 < end < 1 for end in ends)


def test_a_champion_with_a_long_name_fits_the_tv(live_server, open_phone):
    ladder = Ladder().seed("Aces", "Bags")
    ladder.play("Aces vs. Bags")
    ladder.season.entrants.filter(team_name="Aces").update(team_name="W" * 40)
    address = live_server.url + kit.at("league_tv", ladder.league)
    page = open_phone(address, viewport={"width": 1280, "height": 720})
    assert bottom(page.locator("#champion .how")) < bottom(page.locator("#champion"))


def test_a_watchers_list_of_teams_has_square_monograms(live_server, open_phone):
    page = open_phone(live_server.url + kit.at("my_team", Ladder().league))
    box = page.locator(".row .monogram").first.bounding_box()
    assert box["width"] == box["height"]


def test_three_things_save_as_pictures_over_plain_http(live_server, open_phone):
    ladder = Ladder(3)
    league, game = ladder.league, ladder.games["Aces", "Bags"]
    night = kit.at("league_night", league, league.night_of(game.played_at).isoformat())
    page = open_phone(f"http://{PLAIN_HOST}:{live_server.thread.port}")
    page.add_init_script(f"({NOTE_DRAWN_TEXT})()")
    assert not page.evaluate("isSecureContext")
    for address, name, texts in (
        (league.get_absolute_url(), "Standings", {"Aces", "Ac", "2–0", "+200", "Cutters", "0–2"}),
        (night, "League-night", {"Aces", "Bags", "Cutters", "500", "300"}),
        (game.get_absolute_url(), "Final-score", {"Aces", "Bags", "500", "300"}),
    ):
        page.goto(address)
        page.get_by_text("Save as picture").click()
        with page.expect_download() as download:
            page.get_by_role("link", name="Download", exact=True).click()
        assert download.value.suggested_filename == f"Friday-Night-Spades-{name}.png"
        assert download.value.path().read_bytes().startswith(b"\x89PNG")
        assert texts <= set(page.evaluate("drawn"))
