"""Back restores a page whole, with its old request key, as a phone's browser does."""

import pytest
from playwright.sync_api import expect

from scoring.models import Game
from tests import kit
from tests.browsers import launch_or_stop, tap
from tests.seasons.season_kit import scheduled, season_url

pytestmark = pytest.mark.django_db(transaction=True)
# A service worker that takes over a page, at a moment of its own, empties the cache.
NO_WORKER = {"service_workers": "block"}


@pytest.fixture(scope="module")
def chromium(driver):
    with launch_or_stop(driver, back_forward_cache=True) as browser:
        yield browser


def send_and_go_back(page, button):
    """Returns the address that the form led to. Fails unless the cache restored the page."""
    page.evaluate("window.restored = false; onpageshow = (e) => { restored = e.persisted }; 0")
    tap(page, button)
    # Playwright's own waits lose track of a page once the cache has restored it.
    page.wait_for_function("() => !('restored' in window) && document.readyState == 'complete'")
    reached = page.evaluate("location.href")
    page.go_back(wait_until="commit")
    page.wait_for_function("() => window.restored")
    return reached


def test_a_second_final_score_after_back_is_a_second_game(live_server, open_phone):
    season = scheduled([], format="open")
    olga = kit.organiser_of(season.league)
    page = open_phone(live_server.url + season_url("season_score", season), olga, **NO_WORKER)
    for seat, name in enumerate(kit.NAMES, 1):
        page.get_by_label(f"Player {seat}").select_option(label=name)
    page.get_by_label("Players 1 & 3 scored").fill("510")
    page.get_by_label("Players 2 & 4 scored").fill("300")
    first = send_and_go_back(page, "Save the score")
    assert send_and_go_back(page, "Save the score") == first
    page.get_by_label("Players 2 & 4 scored").fill("620")
    tap(page, "Save the score")
    expect(page.get_by_test_id("total-1")).to_have_text("620")
    assert sorted(Game.objects.values_list("points_1", flat=True)) == [300, 620]


def test_a_second_match_after_back_is_added(live_server, open_phone):
    season = scheduled()
    olga = kit.organiser_of(season.league)
    page = open_phone(live_server.url + season_url("fixture_new", season), olga, **NO_WORKER)
    page.get_by_label("Team", exact=True).select_option(label="Aces")
    page.get_by_label("Against").select_option(label="Books")
    page.get_by_label("Date").fill("2031-07-04")
    first = send_and_go_back(page, "Add")
    page.get_by_label("Date").fill("2031-07-05")
    assert send_and_go_back(page, "Add") != first
    assert season.fixtures.count() == 6 + 2
