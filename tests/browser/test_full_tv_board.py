import pytest
from playwright.sync_api import expect

from tests import kit
from tests.seasons.season_kit import Team, scheduled


@pytest.mark.parametrize("with_standings", [False, True])
def test_eight_tables_of_long_names_fit_below_a_pin(live_server, open_phone, with_standings):
    league = kit.make_league(announcement="We are in the back room next week. " * 4)
    teams = [Team((), f"The Unstoppable Wednesday Bookworms {n}") for n in range(16)]
    season = scheduled(teams, league=league, days_away=0, nights=1)
    if with_standings:
        kit.season_game(*season.entrants.all()[:2], (500, 300))
    screen = {"width": 1280, "height": 720}
    page = open_phone(live_server.url + kit.at("league_tv", league), viewport=screen)
    expect(page.locator(".scoreline")).to_have_count(8)
    expect(page.locator(".scoreline").last).to_be_in_viewport(ratio=1)
