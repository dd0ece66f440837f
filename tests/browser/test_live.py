"""A page that follows a league, through everything that can come between it and the server."""

import pytest
from django.urls import reverse
from playwright.sync_api import expect

from players.live import touch_league
from players.models import League
from tests import kit
from tests.browsers import PLAIN_HOST
from tests.servers import unreadable

STREAM, POLL, FRAGMENT = "**/live/*/stream", "**/live/*/", "**/players/"


@pytest.fixture
def league(transactional_db):
    return kit.make_league(names=["Ann"])


@pytest.fixture
def page(server, league, open_phone):
    page = open_phone(f"http://{PLAIN_HOST}:{server.port}{roster_of(league)}")
    expect_live(page, "on")
    return page


def roster_of(league):
    return reverse("league_players", args=[league.key])


def join(league, name):
    league.players.create(name=name)
    touch_league(league.pk)


def expect_player(page, name):
    expect(page.get_by_role("link", name=name)).to_be_visible()


def expect_live(page, state):
    expect(page.locator("html")).to_have_attribute("data-live", state)


def set_hidden(page, hidden):
    page.evaluate(
        """(value) => {
            Object.defineProperty(document, "hidden", { value, configurable: true });
            document.dispatchEvent(new Event("visibilitychange"));
        }""",
        hidden,
    )


def test_it_says_when_it_is_out_of_touch_and_catches_up_after_a_restart(server, league, page):
    page.route(POLL, lambda route: route.abort())  # so only the stream can bring news
    join(league, "Bea")
    expect_player(page, "Bea")
    page.unroute(POLL)
    before = page.locator("#roster").bounding_box()

    server.kill()
    expect_live(page, "off")
    expect(page.get_by_text("No connection")).to_be_visible()
    assert page.locator("#roster").bounding_box() == before

    join(league, "Cal")
    with page.expect_response(STREAM, timeout=60_000):
        server.start()
    expect_player(page, "Cal")
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_a_hidden_tab_gives_up_its_stream_and_catches_up_on_waking(league, page):
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/stream")):
        set_hidden(page, True)
    join(league, "Bea")
    set_hidden(page, False)
    expect_player(page, "Bea")


def test_it_polls_when_a_proxy_holds_the_stream_back(league, page):
    page.route(STREAM, lambda route: None)
    page.reload()
    join(league, "Bea")
    expect_player(page, "Bea")
    expect_live(page, "on")


def test_it_polls_where_the_server_has_no_stream(live_server, league, open_phone):
    page = open_phone(live_server.url + roster_of(league))
    expect_live(page, "on")
    join(league, "Bea")
    expect_player(page, "Bea")


def test_a_stream_that_goes_silent_is_noticed(league, page):
    page.clock.install()
    page.reload()
    expect_live(page, "on")
    with unreadable(League):
        page.clock.fast_forward(13_000)
        expect(page.locator("html")).to_have_attribute("data-live", "off", timeout=30_000)
    join(league, "Bea")
    expect_player(page, "Bea")
    expect_live(page, "on")


def test_a_fetch_that_fails_is_tried_again(league, page):
    page.route(FRAGMENT, lambda route: route.abort(), times=1)
    with page.expect_event("requestfailed"):
        join(league, "Bea")
    expect_player(page, "Bea")


def test_news_that_comes_during_a_fetch_is_not_lost(league, page):
    def answer_late(route):
        stale = route.fetch(url=route.request.url.replace(PLAIN_HOST, "127.0.0.1"))
        page.evaluate("() => document.body.addEventListener('live', () => console.log('news'))")
        with page.expect_console_message(lambda message: message.text == "news"):
            join(league, "Cal")
        route.fulfill(response=stale)

    page.route(FRAGMENT, answer_late, times=1)
    join(league, "Bea")
    expect_player(page, "Cal")


def test_the_back_button_shows_nothing_stale(league, page):
    page.goto(reverse("sign_in"))
    join(league, "Bea")
    page.go_back()
    expect_player(page, "Bea")
