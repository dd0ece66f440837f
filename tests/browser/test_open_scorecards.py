"""A game's pages, left open, say what a fresh load would."""

from playwright.sync_api import expect

from players.access import HOST, Actor
from players.actions.claims import free_name
from players.actions.leagues import change_league
from players.actions.roster import rename_player
from scoring import changes
from scoring.actions import keeping, tables
from scoring.actions.games import reload, revise
from scoring.changes import Change, Kind
from scoring.engine import STANDARD
from scoring.results import Result
from seasons.actions.games import rematch
from tests import kit
from tests.browser.fresh import expect_same_as_fresh_load
from tests.browser.table import expect_saved, expect_totals, key, score_hand
from tests.scoring import arguing

HAND = kit.hand([4, 3, 3, 2], 8)  # 71 and 50


def every_kind_of_change(game):
    """Makes one change at each step, and leaves the game finished."""

    def make(change):
        revise(game, change, by=HOST)

    def on_last_hand(change, *more):
        last = game.card.standing[-1]
        make(change(last.key, *more, replaces=last.revision))

    yield make(changes.bid({"bids.1": 3}, follows=""))
    yield make(changes.pass_deal(2))
    yield kit.play(game, HAND)
    yield kit.play(game, HAND)
    yield on_last_hand(changes.correct, kit.hand([4, 3, 3, 2], 7))
    yield on_last_hand(changes.undo)
    yield kit.play(game, HAND)
    yield make(changes.insert(HAND, follows=""))
    yield on_last_hand(changes.void)
    yield make(changes.change_rules(STANDARD.but(target=200, time_limit=30, blind_bid_min=6)))
    yield make(changes.reseat([game.card.seats[seat] for seat in (0, 2, 1, 3)]))
    yield keeping.record_each_books(game, True)
    yield make(Change(Kind.ABANDON))
    yield make(Change(Kind.RESUME))
    yield make(changes.declare(Result.final_score(300, 100), replaces=0))
    yield make(changes.declare(None, replaces=game.card.declared_in))
    yield kit.play(game, HAND)


def test_a_games_pages_follow_every_kind_of_change(open_phone, server):
    game = kit.quick_game()
    url, keeper = server.url + game.get_absolute_url(), kit.keeper_of(game)
    phones = [(url, keeper), (url, None), (f"{url}pad/", keeper), (f"{url}tv/", None)]
    pages = [open_phone(*phone, service_workers="block") for phone in phones]
    loads = []
    for page in pages:
        page.on("load", lambda page: loads.append(page.url))
    for _ in every_kind_of_change(game):
        expect_same_as_fresh_load(*pages)
    assert not loads


def test_a_tables_pages_follow_its_line_and_its_next_game(open_phone, server):
    game = kit.quick_game(STANDARD.but(target=100))
    keeper, table = kit.keeper_of(game), tables.open_table(game)
    line = server.url + table.get_absolute_url()
    phones = [(line, keeper), (line, None), (f"{line}tv/", None)]
    pages = [open_phone(*phone, service_workers="block") for phone in phones]
    pages.append(open_phone(server.url + game.get_absolute_url(), keeper, service_workers="block"))

    def steps():
        yield tables.join_line(table, ["Eve", "Fay"])
        yield tables.join_line(table, ["Gus", "Hal"])
        first, second = table.pairs.order_by("place")
        yield tables.move_pair(second, past=first.pk, up=True)
        yield tables.leave_line(first)
        reload(game)
        yield revise(game, changes.bid({"bids.1": 3}, follows=""), by=HOST)
        yield kit.play(game, HAND)
        yield kit.play(game, HAND)
        pages[0].get_by_role("button", name="Winners play the next pair").click()
        pages[0].wait_for_url("**/g/*/")
        yield

    for _ in steps():
        expect_same_as_fresh_load(*pages)


def test_a_league_scorecard_follows_a_dispute_and_a_new_scorekeeper(open_phone, server):
    table = arguing.Table(*arguing.CLOSE_GAME[:2])
    url = server.url + table.game.get_absolute_url()
    ann, bea = (open_phone(url, who, service_workers="block") for who in (table.ann, table.bea))
    dispute = table.dispute()
    expect_same_as_fresh_load(ann, bea)
    arguing.answer(table.ann, dispute, "agree")
    expect_totals(bea, 43 + 26, 51 + 50)
    expect_same_as_fresh_load(ann, bea)
    keeping.keep_score(table.fresh(), by=table.bea.actor)
    expect_same_as_fresh_load(ann, bea)
    score_hand(bea, [4, 3, 3, 2], 7)
    expect_totals(ann, 69 + 70, 101 + 51)


def test_a_league_games_pages_follow_changes_made_in_the_league(open_phone, server):
    table = arguing.Table(*arguing.CLOSE_GAME[:2])
    league, url = table.league, server.url + table.game.get_absolute_url()
    phones = [(url, table.ann), (f"{url}pad/", table.bea), (f"{url}tv/", None)]
    pages = [open_phone(*phone, service_workers="block") for phone in phones]

    def steps():
        yield rename_player(league, league.players.get(name="Cal"), "Calvin")
        yield change_league(league, name="Saturday Spades", time_zone="UTC", closed=False)
        yield free_name(league, league.players.get(name="Ann"))

    for _ in steps():
        expect_same_as_fresh_load(*pages)
    kit.play(table.fresh(), *arguing.CLOSE_GAME[2:])
    expect_same_as_fresh_load(pages[0])
    rematch(table.fresh(), by=table.bea.actor)
    expect(pages[0].get_by_role("link", name="Go to the rematch")).to_be_visible()


def test_the_line_follows_a_phone_that_gains_and_loses_the_pad(open_phone, server):
    game = kit.quick_game()
    keeper, table = kit.keeper_of(game), tables.open_table(game)
    keeping.make_keeper_link(game, by=keeper.actor)
    page = open_phone(server.url + table.get_absolute_url(), helper := kit.new_phone())
    expect(page.get_by_role("heading", name="Call next")).to_be_visible()
    keeping.keep_score_by_link(game, game.keeper_link, by=Actor(phone_id=helper.phone_id))
    expect(page.get_by_role("heading", name="Add a pair")).to_be_visible()
    expect_same_as_fresh_load(page)
    keeping.make_keeper_link(game, by=keeper.actor)
    expect_same_as_fresh_load(page)


def test_a_bid_from_elsewhere_leaves_the_lines_buttons_in_place(open_phone, server):
    game = kit.quick_game()
    keeper, table = kit.keeper_of(game), tables.open_table(game)
    tables.join_line(table, ["Eve", "Fay"])
    page = open_phone(server.url + table.get_absolute_url(), keeper)
    button = page.get_by_role("button", name="Remove Eve & Fay").element_handle()
    kit.play(game, HAND)
    expect_totals(page, 71, 50)
    assert button.evaluate("button => button.isConnected")


def test_an_older_card_never_replaces_a_newer_one(open_phone, server):
    game = kit.quick_game()
    url = server.url + game.get_absolute_url()
    page = open_phone(url, kit.keeper_of(game), service_workers="block")
    held = []
    page.route("**/card/", lambda route: held.append((route, route.fetch())), times=1)
    with page.expect_request("**/card/"):
        revise(game, changes.bid({"bids.1": 3}, follows=""), by=HOST)
    while not held:
        page.wait_for_timeout(20)
    score_hand(page, [4, 3, 3, 2], 8)
    expect_totals(page, 71, 50)

    page.evaluate("""() => document.addEventListener("htmx:afterRequest", ({ target }) => {
        if (target.id === "fetch-card") console.log(document.querySelector(".total b").innerText);
    })""")
    route, old_card = held[0]
    with page.expect_console_message() as total:
        route.fulfill(response=old_card)
    assert total.value.text == "71"


def test_the_keys_stay_in_place_when_the_rest_of_the_page_changes(open_phone, server):
    game = kit.play(kit.quick_game(), HAND)
    page = open_phone(server.url + game.get_absolute_url(), kit.keeper_of(game))
    key(page, "Ann", 4).click()
    expect_saved(page)
    tapped = key(page, "Ann", 4).element_handle()
    reload(game)
    revise(game, changes.insert(HAND, follows=""), by=HOST)
    expect_totals(page, 142, 100)
    expect(key(page, "Ann", 4)).to_be_checked()
    assert tapped.evaluate("key => key.isConnected")


def test_a_games_watchers_are_shut_out_when_the_league_is_closed(open_phone, server):
    league = kit.make_league()
    url = server.url + kit.league_game(league).get_absolute_url()
    pages = [open_phone(url + view, service_workers="block") for view in ("", "pad/", "tv/")]
    for page in pages:
        expect(page.get_by_role("main")).to_contain_text("Ann & Cal")
    change_league(league, name=league.name, time_zone=league.time_zone, closed=True)
    for page in pages:
        expect(page.get_by_role("main")).not_to_contain_text("Ann & Cal")
