"""The scorecard's routes, as a phone uses them."""

import json
import re
from datetime import timedelta
from html import unescape

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from common.keys import new_key
from players.access import HOST
from players.models import Claim
from scoring import changes, play
from scoring.actions import quick
from scoring.actions.games import revise
from scoring.engine import PRESETS, STANDARD
from scoring.models import Game
from tests import kit

pytestmark = pytest.mark.django_db
BIDS = {"bid0": 4, "bid1": 3, "bid2": 3, "bid3": 2}
START = {f"player_{n}": name for n, name in enumerate(kit.NAMES, 1)} | {"rules": "standard"}


def send(phone, route, game, accept="application/json", **fields):
    data = {"request_key": new_key(), "follows": ""} | fields
    return phone.post(reverse(route, args=[game.key]), data, headers={"Accept": accept})


def card_of(game):
    return Game.objects.get(pk=game.pk).card


def start(phone, **fields):
    return phone.post("/", START | {"request_key": new_key()} | fields)


def test_starting_twice_makes_one_game(client):
    first, second = (start(client, request_key="doubletap") for _ in range(2))
    assert first.url == second.url == Game.objects.get().get_absolute_url()


def test_back_after_a_finished_game_starts_one_more(client):
    start(client, request_key="thesamepage")
    revise(Game.objects.get(), changes.Change(changes.Kind.ABANDON), by=HOST)
    first, second = (start(client, request_key="thesamepage") for _ in range(2))
    assert first.url == second.url
    assert Game.objects.count() == 2


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"player_3": " ann "}, "already a ann here"),
        ({"player_3": "Ａnn"}, "already a Ａnn here"),
        ({"player_3": "x" * 41}, "at most 40 characters"),
        ({"player_3": ""}, "Type a name"),
        ({"rules": "bridge"}, "Pick one of the rules"),
    ],
)
def test_a_bad_start_keeps_what_was_typed(client, fields, message):
    response = start(client, **fields)
    assert response.status_code == 422
    assert message in response.text
    assert 'value="Dee"' in response.text


def test_one_address_starts_only_so_many_games_an_hour(client, monkeypatch):
    monkeypatch.setattr(quick, "MOST_AN_HOUR", 2)
    assert [start(client).status_code for _ in range(3)] == [302, 302, 429]
    assert start(Client(REMOTE_ADDR="127.0.0.2")).status_code == 302


def test_a_host_can_close_quick_games(client, settings):
    settings.QUICK_GAMES_OPEN = False
    assert "Start game" not in client.get("/").text
    assert start(client).status_code == 422


def test_names_stay_text(client):
    page = client.get(start(client, player_1="<b>Ann</b>").url).text
    assert "&lt;b&gt;Ann" in page
    assert "<b>Ann" not in page


def test_home_lists_what_the_phone_has_watched_until_its_league_closes(client):
    league = kit.make_league()
    game = kit.league_game(league)
    assert game.key not in client.get("/").text
    client.get(game.get_absolute_url())
    assert game.key in client.get("/").text
    league.closed = True
    league.save()
    assert game.key not in client.get("/").text


@pytest.mark.parametrize(
    ("rules", "fields", "cause"),
    [
        (PRESETS["black"], {"team0": 3, "team1": 5, "split": 7}, "Board is 4"),
        (STANDARD, BIDS | {"bid0": 12, "split": 7}, "more than the 13 books"),
        (STANDARD, BIDS | {"bid0": "blind_nil", "split": 7, "books0": 0}, "100 behind"),
        (STANDARD, BIDS | {"bid0": "nil", "split": 2, "books0": 3}, "cannot take 3"),
        (STANDARD, BIDS | {"bid0": "nil", "split": 2}, "own books are missing"),
        (STANDARD, BIDS | {"bid0": "lots", "split": 7}, "A bid is nil, or a number"),
        (STANDARD, BIDS | {"split": 14}, "from 0 to 13"),
        (STANDARD, BIDS | {"split": 7, "adjust0": 10}, "needs a reason"),
        (STANDARD, BIDS, "books are missing"),
    ],
)
def test_an_illegal_hand_is_refused_with_its_cause(rules, fields, cause):
    game = kit.quick_game(rules)
    phone = kit.keeper_of(game)
    for accept in ("application/json", "text/html"):
        response = send(phone, "game_score", game, accept, **fields)
        assert response.status_code == 422
        assert cause in response.text
    assert not card_of(game).entries


def test_the_last_tap_on_a_bid_wins_and_leaves_the_others():
    game = kit.quick_game()
    one, two = kit.keeper_of(game), kit.keeper_of(game)
    for phone, field, bid in ((one, "bid0", 4), (two, "bid1", 3), (two, "bid0", 5)):
        send(phone, "game_bid", game, tapped=field, **{field: bid})
    assert card_of(game).in_play.hand.bids == (5, 3, None, None)


def test_a_second_nil_takes_the_place_of_a_team_contract():
    game = kit.quick_game(STANDARD.but(bidding="team"))
    phone = kit.keeper_of(game)
    for field, bid in (("team0", 4), ("bid0", "nil"), ("bid2", "nil")):
        assert send(phone, "game_bid", game, tapped=field, **{field: bid}).status_code == 200
    hand = card_of(game).in_play.hand
    assert (hand.bids, hand.team_bids) == (("nil", None, "nil", None), (None, None))


def test_a_page_reached_by_back_counts_a_repeat_once_and_loses_nothing_new():
    game = kit.quick_game()
    phone, page = kit.keeper_of(game), BIDS | {"request_key": new_key(), "accept": "text/html"}
    send(phone, "game_bid", game, **page)
    for _ in range(2):
        assert send(phone, "game_score", game, **page, split=8).status_code == 302
    assert [row.points for row in card_of(game).sheet.rows] == [(71, 50)]
    other_books = send(phone, "game_score", game, **page, split=7)
    assert other_books.status_code == 409
    assert "Not saved" in other_books.text
    assert "Add mine as the next hand" in other_books.text
    assert "Go to the hand in play" in send(phone, "game_bid", game, **page | {"bid0": 1}).text


def test_a_hand_that_followed_an_undone_one_keeps_its_bids():
    game = kit.quick_game(STANDARD.but(first_hand_bids_itself=True))
    kit.play(game, kit.hand([None] * 4, 6), kit.hand([4, 3, 3, 2], 7))
    first, second = game.card.standing
    revise(game, changes.undo(second.key, replaces=second.revision), by=HOST)
    phone, mine = kit.keeper_of(game), BIDS | {"split": 8, "follows": second.key}
    assert "Bid 7, took 8" in send(phone, "game_score", game, **mine).json()["choice"]
    send(phone, "game_score", game, **mine, settle=f"after-{first.key}")
    assert card_of(game).sheet.totals == (60 + 71, 70 + 50)


def test_a_bid_for_a_hand_already_scored_goes_nowhere():
    game = kit.play(kit.quick_game(), kit.hand([4, 3, 3, 2], 8))
    assert send(kit.keeper_of(game), "game_bid", game, tapped="bid0", bid0=1).status_code == 409
    assert card_of(game).in_play.hand.bids == (None,) * 4


@pytest.mark.parametrize(("waited", "late"), [(0, True), (100, False)])
def test_a_bid_is_late_by_when_it_was_tapped_not_when_it_arrived(waited, late):
    game = kit.quick_game()
    closed = changes.bid({"bids": [4, 3, 3, 2]}, follows="")
    revise(game, closed.made_at(timezone.now() - timedelta(minutes=2)), by=HOST)
    send(kit.keeper_of(game), "game_score", game, **BIDS | {"bid0": 5}, split=8, waited=waited)
    assert card_of(game).entries[0].late_bid is late


def test_the_deal_moves_on_unless_a_misdeal_keeps_it():
    game = kit.quick_game()
    phone = kit.keeper_of(game)
    dealers = []
    for fields in (BIDS | {"split": 8}, {"misdeal": "same"}, {"misdeal": "pass"}):
        send(phone, "game_score", game, follows=card_of(game).last_key, **fields)
        dealers.append(card_of(game).dealer)
    send(phone, "game_dealer", game, dealer=0)
    assert [*dealers, card_of(game).dealer] == [1, 1, 2, 0]


def test_one_partners_books_give_the_others():
    game = kit.quick_game(each_books=True)
    send(kit.keeper_of(game), "game_score", game, **BIDS, split=8, books0=5, books1=1)
    assert card_of(game).entries[0].hand.books == (5, 1, 3, 4)


def test_a_game_holds_only_so_many_hands(monkeypatch):
    monkeypatch.setattr(play, "MOST_HANDS", 1)
    game = kit.play(kit.quick_game(), kit.hand([4, 3, 3, 2], 8))
    response = send(
        kit.keeper_of(game), "game_score", game, follows=game.card.last_key, misdeal="same"
    )
    assert "at most 1 hands" in response.json()["error"]


def test_a_phone_that_loses_its_name_loses_the_pad():
    league = kit.make_league()
    game = kit.league_game(league)
    phone = kit.keeper_of(game, kit.phone_of(league.players.get(name="Ann")))
    game.keepers.update(player=phone.actor.player_id)
    Claim.objects.update(ended_at=timezone.now())
    assert send(phone, "game_score", game, **BIDS, split=8).status_code == 404


def test_the_card_warns_as_the_tenth_bag_nears(client):
    game = kit.play(kit.quick_game(), kit.hand([2, 1, 1, 1], 11))
    assert "2 more bags: −100" in client.get(reverse("game_card", args=[game.key])).text


def test_the_pad_writes_the_bid_and_then_its_over(client):
    game = kit.quick_game()
    revise(game, changes.bid({"bids": [3, 2, 3, 2]}, follows=""), by=HOST)
    assert "<p>6</p>" in client.get(reverse("game_pad", args=[game.key])).text
    kit.play(game, kit.hand([3, 2, 3, 2], 7))
    assert "<p>61</p>" in client.get(reverse("game_pad", args=[game.key])).text


def stamp_of(response):
    return json.loads(unescape(re.search('data-state="([^"]+)"', response.text)[1]))["shown"]


def test_an_open_scorecard_is_sent_only_what_it_lacks(client):
    game = kit.play(kit.quick_game(), kit.hand([4, 3, 3, 2], 8))
    shown = stamp_of(client.get(game.get_absolute_url()))

    def regions_sent():
        reply = client.get(kit.at("game_card", game), headers={"Card-Shown": shown})
        assert reply["Version"] == str(game.version)
        return set(re.findall(r'id="([\w-]+)" hx-swap-oob', reply.text))

    top = {"heading", "scores", "bids", "last"}
    revise(game, changes.bid({"bids.0": 4}, follows=game.card.last_key), by=HOST)
    assert regions_sent() == top
    kit.play(game, kit.hand([4, 3, 3, 2], 8))
    assert regions_sent() == top | {"hands"}
    revise(game, changes.change_rules(STANDARD.but(target=300)), by=HOST)
    assert regions_sent() > top | {"hands", "notices", "game-menu", "entry"}


def test_a_page_from_the_first_release_still_gets_its_card(client):
    game = kit.quick_game()
    for total in (71, 142):
        kit.play(game, kit.hand([4, 3, 3, 2], 8))
        card = client.get(kit.at("game_card", game)).text
        assert f'"total-0">{total}<' in card
        assert f'id="hand-{game.card.last_key}"' in card
