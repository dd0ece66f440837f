"""The scorekeeper link, taking up a league game's pad, and carrying on in a copy."""

import pytest
from django.test import Client
from django.urls import reverse
from pytest_django.asserts import assertContains, assertNotContains

from common.keys import new_key
from players.access import HOST, Actor
from players.models import Player, Role
from scoring import changes
from scoring.actions import keeping, quick
from scoring.actions.disputes import make_move, raise_dispute
from scoring.actions.games import reload, revise
from scoring.changes import Kind
from scoring.engine import STANDARD
from scoring.models import Game, Move
from tests import kit
from tests.kit import at, folded

pytestmark = pytest.mark.django_db
HAND = kit.hand([4, 3, 3, 2], 8)  # 71 to 50


def link_from(phone, game, request_key=None):
    phone.post(at("game_hand_over", game), {"request_key": request_key or new_key()})
    reload(game)
    return game.keeper_link.get_absolute_url()


def keeps(phone, game):
    return (
        phone.post(at("game_dealer", game), {"request_key": new_key(), "dealer": 1}).status_code
        == 302
    )


def let_in(link):
    phone = Client()
    phone.post(link)
    return phone


def handovers(game):
    return [(r.author, r.data.get("did")) for r in game.revisions.filter(kind=Kind.KEEPER)]


@pytest.fixture
def league():
    return kit.make_league()


def phone_of(league, name):
    return kit.phone_of(league.players.get(name=name))


def test_the_link_does_nothing_until_its_button_is_pressed():
    game = kit.quick_game()
    ann, bea = kit.keeper_of(game), Client()
    link = link_from(ann, game)
    assertContains(bea.get(link), "Keep score on this phone")
    assert not keeps(bea, game)
    for _ in range(2):
        assert bea.post(link).url == game.get_absolute_url()
    assert keeps(bea, game)
    assert keeps(ann, game)
    assert [did for _, did in handovers(game)] == ["link", "by_link"]


def test_replacing_the_link_cuts_off_whoever_used_it():
    game = kit.quick_game()
    ann = kit.keeper_of(game)
    old = link_from(ann, game)
    bea = let_in(old)
    new = link_from(ann, game)
    assert not keeps(bea, game)
    assert bea.get(old).status_code == bea.post(old).status_code == 404
    bea.post(new)
    assert keeps(bea, game)


def test_a_stranger_who_replaces_the_link_can_still_be_cut_off():
    game = kit.quick_game()
    ann = kit.keeper_of(game)
    stranger = let_in(link_from(ann, game))
    link_from(stranger, game)
    assert keeps(stranger, game)
    assert keeps(ann, game)
    link_from(ann, game)
    assert not keeps(stranger, game)


def test_a_double_tap_makes_one_link():
    game = kit.quick_game()
    ann, once = kit.keeper_of(game), new_key()
    assert link_from(ann, game, once) == link_from(ann, game, once)


def test_a_link_lets_in_only_so_many_phones(monkeypatch):
    monkeypatch.setattr(keeping, "MOST_KEEPERS", 2)
    game = kit.quick_game()
    link = link_from(kit.keeper_of(game), game)
    let_in(link)
    assertContains(Client().post(link), "which is the limit", status_code=422)


def test_the_link_opens_one_game_of_a_closed_league_and_nothing_else():
    league = kit.make_league(closed=True)
    game, other = kit.league_game(league), kit.league_game(league)
    guest = let_in(link_from(kit.keeper_of(game, phone_of(league, "Ann")), game))
    assert keeps(guest, game)
    assert guest.get(other.get_absolute_url()).status_code == 404
    assert guest.get(reverse("league_players", args=[league.key])).status_code == 404


def test_a_nameless_second_phone_leads_back_to_whoever_made_the_link(league):
    game = kit.league_game(league)
    ann, bea = (kit.keeper_of(game, phone_of(league, name)) for name in ("Ann", "Bea"))
    link = link_from(ann, game)
    let_in(link)
    assert handovers(game) == [("Ann", "link"), ("The scorekeeper", "by_link")]
    assertContains(ann.get(at("game_hand_over", game)), link)
    assertNotContains(bea.get(at("game_hand_over", game)), link)


def test_a_nameless_second_phone_loses_the_pad_with_the_name_behind_it(league):
    game = kit.league_game(league)
    second = let_in(link_from(kit.keeper_of(game, phone_of(league, "Ann")), game))
    link = link_from(second, game)
    ann = league.players.get(name="Ann")
    kit.organiser_of(league).post(reverse("player_free", args=[league.key, ann.pk]))
    assert not keeps(second, game)
    assert second.post(link).status_code == 404


def test_a_seated_player_or_an_organiser_takes_up_the_pad(league):
    game = kit.league_game(league)
    bea, olga = phone_of(league, "Bea"), kit.organiser_of(league)
    for phone in (bea, olga):
        assertContains(phone.get(game.get_absolute_url()), "Keep score on this phone")
        for _ in range(2):
            phone.post(at("game_keep", game))
        assert keeps(phone, game)
    assert handovers(game) == [("Bea", None), ("Olga", None)]
    assert game.keepers.get(phone=bea.phone_id).player.name == "Bea"
    assertNotContains(phone_of(league, "Eve").get(game.get_absolute_url()), "Keep score on")


def test_the_losers_cannot_take_the_pad_once_the_game_is_over(league):
    game = kit.play(kit.league_game(league, STANDARD.but(target=50)), HAND)
    response = phone_of(league, "Bea").post(at("game_keep", game))
    assertContains(response, "This game is over", status_code=403)


def test_a_watcher_cannot_take_a_quick_games_pad(client):
    assert client.post(at("game_keep", kit.quick_game())).status_code == 403


def test_the_scorekeeper_switches_everyones_books_on_and_off():
    game = kit.quick_game()
    ann = kit.keeper_of(game)
    for sent, wanted in (({"on": ""}, True), ({"on": ""}, True), ({}, False)):
        ann.post(at("game_each_books", game), sent)
        assert Game.objects.get().each_books is wanted


def test_a_watcher_carries_on_in_a_copy_with_the_whole_history(client):
    game = kit.play(kit.quick_game(), HAND, HAND)
    first, (ann, bea, cal, _) = game.card.standing[0], game.players
    revise(
        game,
        changes.reseat([ann.pk, bea.pk, cal.pk, Player.objects.create(name="Eve").pk]),
        by=HOST,
    )
    asked = changes.correct(first.key, kit.hand([4, 3, 3, 2], 7), replaces=first.revision)
    as_bea = Actor(Role.WATCHER, kit.new_phone().phone_id, bea.pk)
    make_move(
        raise_dispute(game, asked, by=as_bea, reason="Six"), Move.Act.COMMENT, by=as_bea, note="Yes"
    )
    revise(game, changes.bid({"bids.0": 5}, follows=game.card.last_key), by=HOST)
    before = game.card

    once = {"request_key": new_key()}
    assert (
        client.post(at("game_copy", game), once).url == client.post(at("game_copy", game), once).url
    )
    copy = Game.objects.exclude(pk=game.pk).get()
    assert (copy.points_0, copy.points_1, copy.names) == (142, 100, ["Ann", "Bea", "Cal", "Eve"])
    assert copy.card.in_play.hand.bids[0] == 5
    assert folded(revision.change for revision in copy.revisions.all()) == copy.card
    kinds = [revision.kind for revision in game.revisions.all()]
    assert [revision.kind for revision in copy.revisions.all()] == [*kinds, Kind.KEEPER]
    assert copy.disputed
    assert copy.disputes.get().moves.get().player == copy.players[1] != bea
    assertContains(client.get(copy.get_absolute_url()), "This is a copy")
    assertContains(client.get(at("game_history", copy)), "Dee")

    assert keeps(client, copy)
    assert not keeps(client, game)
    assert Game.objects.get(pk=game.pk).card == before
    assert game.disputes.get().moves.count() == 1


def test_a_copy_counts_against_the_limit_on_quick_games(client, monkeypatch):
    monkeypatch.setattr(quick, "MOST_AN_HOUR", 0)
    response = client.post(at("game_copy", kit.quick_game()), {"request_key": new_key()})
    assertContains(response, "which is the limit", status_code=429)
    assert Game.objects.count() == 1
