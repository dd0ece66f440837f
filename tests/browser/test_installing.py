"""On localhost, which is a secure context as https is."""

import socket

import pytest
from playwright.sync_api import Error, expect

from scoring.engine import STANDARD
from tests import kit
from tests.browser.table import expect_saved, expect_totals, key, score_hand
from tests.servers import wait_until

COPY = "async () => (await caches.match(location.pathname))?.text()"
ALL_KEPT = """async () => {
  const files = performance.getEntriesByType("resource")
    .filter(({name}) => /\\.(js|css)$/.test(name));
  const kept = await Promise.all(files.map(({name}) => caches.match(name)));
  return navigator.serviceWorker.controller && kept.every(Boolean);
}"""
COUNT_LOCKS = """window.locks = 0;
navigator.wakeLock.request = async () => (window.locks++, {release: () => window.locks--});"""
AS_SAFARI = """window.locks = 0;
navigator.wakeLock.request = async () => {
  if (!window.tapped) throw new DOMException("No tap yet", "NotAllowedError");
  return (window.locks++, {release: () => window.locks--});
};
addEventListener("pointerdown", () => (window.tapped = true));"""


def first_visit(open_phone, server, game, phone=None):
    page = open_phone(server.url + game.get_absolute_url(), kit.keeper_of(game, phone))
    wait_until(lambda: page.evaluate(ALL_KEPT))
    return page


def test_a_game_reopens_offline_as_it_stood_and_the_outbox_carries_on(open_phone, server):
    game = kit.quick_game()
    page = first_visit(open_phone, server, game)
    score_hand(page, [4, 3, 3, 2], 8)
    expect_totals(page, 71, 50)
    key(page, "Bea", 3).click()
    expect_saved(page)
    wait_until(lambda: "10 books unbid" in page.evaluate(COPY))
    server.kill()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    page.goto("/")  # as the icon on the home screen does
    expect_totals(page, 71, 50)
    expect(key(page, "Bea", 3)).to_be_checked()
    score_hand(page, [4, 3, 3, 2], 7)
    expect(page.get_by_text("1 hand is waiting")).to_be_visible()
    with socket.create_server(("127.0.0.1", server.port)):  # takes calls, and never answers
        page.reload()
        expect(page.get_by_text("1 hand is waiting")).to_be_visible()

    server.start()
    expect_totals(page, 141, 101)
    assert game.revisions.filter(kind="score").count() == 2


def test_signing_out_leaves_no_copy_of_the_organisers_page(open_phone, server):
    league = kit.make_league()
    game = kit.league_game(league)
    page = first_visit(open_phone, server, game, kit.organiser_of(league))
    assert "Sign out" in page.evaluate(COPY)
    other_tab = page.context.new_page()
    other_tab.goto("/")
    other_tab.get_by_role("button", name="Menu").click()
    other_tab.get_by_role("button", name="Sign out").click()
    wait_until(lambda: not page.evaluate(COPY))
    kit.play(game, kit.hand([4, 3, 3, 2], 8))
    expect_totals(page, 71, 50)
    server.kill()
    with pytest.raises(Error, match="net::ERR"):
        page.reload()


def test_a_new_release_replaces_the_cached_one(open_phone, server, tmp_path):
    game = kit.quick_game()
    page = first_visit(open_phone, server, game)
    (old,) = page.evaluate("caches.keys()")
    server.kill()
    release = 'from tests.server_settings import *\nSTATIC_URL = "/static/next/"'
    (tmp_path / "next_release.py").write_text(release, encoding="utf-8")
    server.environment |= {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "next_release"}
    server.start()
    page.reload()
    wait_until(lambda: page.evaluate("caches.keys()") == ["/static/next/"])
    wait_until(lambda: page.evaluate(ALL_KEPT))
    server.kill()
    page.reload()
    assert old not in page.content()
    expect_totals(page, 0, 0)


def test_the_app_can_be_installed_and_stays_awake_until_the_game_ends(open_phone, server):
    game = kit.quick_game(STANDARD.but(target=50))
    page = first_visit(open_phone, server, game)
    chromium = page.context.new_cdp_session(page)
    assert chromium.send("Page.getAppManifest")["errors"] == []
    for icon in page.request.get("/app.webmanifest").json()["icons"]:
        assert page.request.get(icon["src"]).ok
    page.add_init_script(COUNT_LOCKS)
    page.reload()
    assert page.evaluate("locks") == 1
    score_hand(page, [4, 3, 3, 2], 8)
    wait_until(lambda: page.evaluate("locks") == 0 and not page.evaluate(COPY))
    page.goto(f"/g/{game.key}/tv/")
    assert page.evaluate("locks") == 1


def test_a_wake_lock_refused_at_load_is_asked_for_again_at_the_first_tap(open_phone, server):
    game = kit.quick_game()
    page = open_phone(server.url + game.get_absolute_url())
    page.add_init_script(AS_SAFARI)
    page.reload()
    assert page.evaluate("locks") == 0
    for total in ("total-0", "total-1"):
        page.get_by_test_id(total).click()
    assert page.evaluate("locks") == 1
