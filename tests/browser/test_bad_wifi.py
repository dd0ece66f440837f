"""Two phones and the real server, over plain http under a name that is no secure context."""

import pytest
from playwright.sync_api import expect

from scoring.engine import STANDARD
from scoring.models import Game
from tests import kit
from tests.browser.table import enter_bids, expect_saved, expect_totals, key, score_hand
from tests.browsers import PLAIN_HOST

BIDS = [4, 3, 3, 2]  # with 8 books, 71 and 50; with 7, 70 and 51


class Table:
    def __init__(self, server, open_phone):
        self.game = kit.quick_game(STANDARD.but(target=250))
        self.url = f"http://{PLAIN_HOST}:{server.port}{self.game.get_absolute_url()}"
        self.open_phone = open_phone
        self.keeper = self.another_keeper()
        self.watcher = open_phone(self.url)

    def another_keeper(self):
        return self.open_phone(self.url, kit.keeper_of(self.game))

    def ends_with(self, hands, totals, *others):
        for page in (self.keeper, self.watcher, *others):
            expect_totals(page, *totals)
        expect_saved(self.keeper)
        assert len(Game.objects.get(pk=self.game.pk).card.entries) == hands


@pytest.fixture
def table(server, open_phone):
    return Table(server, open_phone)


def test_a_watcher_follows_a_hand(table):
    assert not table.keeper.evaluate("isSecureContext")
    key(table.keeper, "Bea", 3).click()
    expect(table.watcher.get_by_role("list", name="Bids")).to_contain_text("Bea 3")
    score_hand(table.keeper, BIDS, 8)
    table.ends_with(1, (71, 50))


def test_three_hands_offline_outlive_a_closed_tab(table):
    phone = table.keeper.context
    phone.set_offline(True)
    for books in (8, 7, 8):
        score_hand(table.keeper, BIDS, books)
    expect(table.keeper.locator("#waiting")).to_contain_text("3 hands are waiting")
    expect(table.keeper.locator("#waiting")).to_contain_text("Don’t reload")
    expect_totals(table.keeper, 212, 151, saved=False)
    table.keeper.close()
    phone.set_offline(False)
    table.keeper = phone.new_page()
    table.keeper.goto(table.url)
    table.ends_with(3, (212, 151))


def test_a_request_that_hangs_is_tried_again(table):
    table.keeper.route("**/score/", lambda route: None, times=1)
    for books in (8, 7):
        score_hand(table.keeper, BIDS, books)
    expect(table.keeper.locator("#saved")).to_have_text("Not saved")
    table.ends_with(2, (141, 101))


def test_a_reply_lost_after_the_server_has_committed(table):
    def lose_the_reply(route):
        request = route.request
        url = request.url.replace(PLAIN_HOST, "127.0.0.1")
        headers = {k: v for k, v in request.all_headers().items() if k not in ("origin", "host")}
        assert route.fetch(url=url, headers=headers).ok
        route.abort()

    table.keeper.route("**/score/", lose_the_reply, times=1)
    for books in (8, 7):
        score_hand(table.keeper, BIDS, books)
    table.ends_with(2, (141, 101))


@pytest.mark.parametrize(
    ("books", "choice", "hands", "totals"),
    [
        (8, None, 2, (142, 100)),
        (7, "Keep the card’s", 2, (142, 100)),
        (7, "Use mine", 2, (141, 101)),
        (7, "Add mine as the next hand", 3, (212, 151)),
    ],
)
def test_two_scorekeepers_enter_the_same_hand(table, books, choice, hands, totals):
    second = table.another_keeper()
    second.context.set_offline(True)
    score_hand(table.keeper, BIDS, 8)
    expect_saved(table.keeper)
    score_hand(second, BIDS, books)
    score_hand(second, BIDS, 8)
    second.context.set_offline(False)
    if choice:
        expect(second.get_by_role("row", name="On the card")).to_contain_text("took 8")
        expect(second.get_by_role("row", name="On this phone")).to_contain_text("took 7")
        second.get_by_text(choice).click()
    table.ends_with(hands, totals, second)


def test_another_phones_hand_does_not_wipe_the_keys(table):
    second = table.another_keeper()
    key(second, "Bea", 5).click()
    expect_saved(second)
    kit.play(Game.objects.get(pk=table.game.pk), kit.hand(BIDS, 8))
    expect_totals(second, 71, 50)
    expect(key(second, "Bea", 5)).to_be_checked()
    second.get_by_role("button", name="Go to the hand in play").click()
    expect(key(second, "Bea", 5)).not_to_be_checked()


def test_a_refused_hand_stays_until_its_owner_deals_with_it(table):
    table.keeper.context.set_offline(True)
    for _ in range(4):
        score_hand(table.keeper, BIDS, 8)
    table.keeper.get_by_role("button", name="Keep scoring").click()
    score_hand(table.keeper, BIDS, 8)
    table.keeper.context.set_offline(False)
    expect(table.keeper.get_by_role("alert")).to_contain_text("This game is over")
    expect(table.keeper.get_by_role("alert").get_by_role("button")).to_have_text(["Discard it"])
    table.keeper.reload()
    table.keeper.get_by_role("button", name="Discard it").click()
    table.ends_with(4, (284, 200))


def test_the_server_is_killed_in_mid_game(table, server):
    score_hand(table.keeper, BIDS, 8)
    enter_bids(table.keeper, [2, 3, 2, 4])
    expect_saved(table.keeper)
    server.kill()
    expect(table.watcher.get_by_text("No connection")).to_be_visible()
    server.start()
    third = table.another_keeper()
    expect(third.get_by_role("button", name="Change bids")).to_contain_text("2+2 · 3+4")
    server.kill()
    key(table.keeper, "Books", "5–8").click()
    table.keeper.get_by_role("button", name="Score hand").click()
    server.start()
    table.ends_with(2, (71 + 41, 50 + 71), third)
