"""Two phones and a TV on a home network, where no page is a secure context."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from scoring.engine import STANDARD
from tests import kit
from tests.browser.table import expect_totals, key, score_hand
from tests.browsers import LAPTOP, PLAIN_HOST


def at_home(server, path):
    return f"http://{PLAIN_HOST}:{server.port}{path}"


def test_the_pad_passes_to_another_phone_and_is_taken_back(open_phone, server):
    game = kit.quick_game()
    ann = open_phone(at_home(server, game.get_absolute_url()), kit.keeper_of(game))
    assert ann.evaluate("[isSecureContext, 'serviceWorker' in navigator]") == [False, False]
    ann.get_by_role("link", name="Share").click()
    expect(ann.get_by_text("works only on this Wi-Fi")).to_be_visible()
    assert urlsplit(ann.get_by_label("Watch link").input_value()).hostname == PLAIN_HOST
    ann.get_by_role("link", name="Hand the pad to another phone").click()
    ann.get_by_role("button", name="Make a scorekeeper link").click()

    bea = open_phone(ann.get_by_role("textbox", name="Scorekeeper link").input_value())
    bea.get_by_role("button", name="Keep score on this phone").click()
    score_hand(bea, [4, 3, 3, 2], 8)
    expect_totals(bea, 71, 50)

    ann.get_by_role("button", name="Replace the link").click()
    ann.get_by_role("link", name="Scorecard").click()
    expect(bea.get_by_text("This phone no longer keeps the score.")).to_be_visible()
    expect(key(bea, "Ann", 4)).to_have_count(0)
    expect_totals(ann, 71, 50)


def test_a_pair_calls_next_and_the_tv_follows_the_table(open_phone, server):
    game = kit.quick_game(STANDARD.but(target=50))
    tv = open_phone(at_home(server, f"/g/{game.key}/tv/"), viewport=LAPTOP)
    ann = open_phone(at_home(server, f"/g/{game.key}/line/"), kit.keeper_of(game))
    ann.get_by_role("button", name="Start a line").click()
    eve = open_phone(ann.get_by_role("textbox", name="Table link").input_value())
    eve.get_by_label("Name").fill("Eve")

    ann.get_by_role("link", name="Keep score").click()
    score_hand(ann, [4, 3, 3, 2], 8)
    expect_totals(eve, 71, 50)
    expect(eve.get_by_label("Name")).to_be_focused()
    eve.get_by_label("Partner").fill("Fay")
    eve.get_by_role("button", name="Join the line").click()
    expect(tv.locator("#waiting")).to_contain_text("Eve & Fay")

    ann.get_by_role("button", name="Winners play the next pair").click()
    for page in (ann, eve, tv):
        expect(page.locator("#scores").get_by_role("heading", name="Eve & Fay")).to_be_visible()
        expect_totals(page, 0, 0)
    expect(eve.get_by_text("Longest streak: Ann & Cal, 1 win")).to_be_visible()
    expect(eve.get_by_text("Nobody is waiting")).to_be_visible()


def test_the_tv_moves_on_to_a_league_rematch_by_itself(open_phone, server):
    league = kit.make_league()
    game = kit.league_game(league, STANDARD.but(target=50))
    tv = open_phone(at_home(server, f"/g/{game.key}/tv/"), viewport=LAPTOP)
    kit.play(game, kit.hand([4, 3, 3, 2], 8))
    expect(tv.get_by_role("heading", name="Ann & Cal win")).to_be_visible()
    again = kit.league_game(league, played_at=game.played_at)
    expect(tv).to_have_url(at_home(server, f"/g/{again.key}/tv/"))
    expect_totals(tv, 0, 0)
