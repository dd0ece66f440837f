"""An undo or a correction that waited in a phone's outbox behind the hand that it changes."""

import pytest

from scoring.engine import STANDARD
from scoring.models import Game
from tests import kit

pytestmark = pytest.mark.django_db
HAND = {"bid0": 4, "bid1": 3, "bid2": 3, "bid3": 2, "split": 8}  # 71 to 50
FIRST, SECOND, THIRD = (letter * 20 for letter in "abc")


def send(phone, game, request_key, **fields):
    fields["request_key"] = request_key
    return phone.post(kit.at("game_score", game), fields, headers={"Accept": "application/json"})


def card_of(game):
    return Game.objects.get(pk=game.pk).card


def test_an_undo_takes_back_a_winning_hand_once_however_often_it_arrives():
    game = kit.quick_game(STANDARD.but(target=60))
    phone = kit.keeper_of(game)
    send(phone, game, FIRST, **HAND)
    for _ in range(2):
        assert send(phone, game, SECOND, settle=f"undo-{FIRST}").status_code == 200
    card = card_of(game)
    assert (card.result, card.standing, card.in_play.hand.bids) == (None, (), (4, 3, 3, 2))


def test_a_phone_corrects_the_same_hand_twice():
    game = kit.quick_game()
    phone = kit.keeper_of(game)
    send(phone, game, FIRST, **HAND)
    fix = HAND | {"settle": f"fix-{FIRST}", "follows": FIRST}
    send(phone, game, SECOND, **fix | {"split": 9})
    send(phone, game, THIRD, **fix | {"split": 7})
    assert card_of(game).sheet.totals == (70, 51)


def test_a_correction_never_overwrites_another_phones():
    game = kit.quick_game()
    phone = kit.keeper_of(game)
    send(phone, game, FIRST, **HAND)
    fix = HAND | {"settle": f"fix-{FIRST}", "follows": FIRST}
    send(kit.keeper_of(game), game, SECOND, **fix | {"split": 7})
    reply = send(phone, game, THIRD, **fix | {"split": 9})
    assert "changed this hand meanwhile" in reply.json()["error"]
    assert card_of(game).sheet.totals == (70, 51)


def test_an_undo_leaves_alone_the_same_hand_scored_by_another_phone():
    game = kit.play(kit.quick_game(), kit.hand([4, 3, 3, 2], 8))
    phone = kit.keeper_of(game)
    send(phone, game, FIRST, **HAND)
    reply = send(phone, game, SECOND, settle=f"undo-{FIRST}")
    assert "Another phone scored that hand first" in reply.json()["error"]
    assert card_of(game).sheet.totals == (71, 50)
