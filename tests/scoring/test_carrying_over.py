"""What was entered for a hand outlives an undo or a misdeal before it."""

import pytest
from django.urls import reverse

from scoring import changes
from scoring.actions.games import revise
from scoring.actions.playing import score_hand
from scoring.engine import Hand
from scoring.models import Game
from tests import kit

pytestmark = pytest.mark.django_db


def score(game, hand, key):
    change = changes.score(hand, follows=game.card.last_key, key=key)
    score_hand(game, change, by=kit.HOST, request_key=key)


def test_the_next_hands_bids_come_back_after_an_undo():
    game = kit.quick_game()
    score(game, kit.hand([4, 3, 3, 2], 8), "first")
    revise(game, changes.bid({"bids.1": 5}, follows="first"), by=kit.HOST)
    revise(game, changes.undo("first", replaces=game.card.entry("first").revision), by=kit.HOST)
    score(game, kit.hand([4, 3, 3, 2], 7), "second")
    assert game.card.in_play.hand.bids == (None, 5, None, None)


def test_an_adjustment_carries_to_the_redeal():
    game = kit.quick_game()
    taps = {"bids.1": 5, "adjust.0": -20, "note": "Table talk"}
    revise(game, changes.bid(taps, follows=""), by=kit.HOST)
    score(game, Hand(misdeal=True), "first")
    assert game.card.in_play.hand == Hand(adjust=(-20, 0), note="Table talk")


def test_an_adjustment_sent_with_the_misdeal_carries_too():
    game = kit.quick_game()
    fields = {"request_key": "a" * 20, "misdeal": "same", "adjust1": "30", "note": "Exposed card"}
    kit.keeper_of(game).post(reverse("game_score", args=[game.key]), fields)
    in_play = Game.objects.get(pk=game.pk).card.in_play.hand
    assert in_play == Hand(adjust=(0, 30), note="Exposed card")


def test_an_ordinary_hand_raises_the_version_once():
    game = kit.quick_game()
    version = game.version
    score(game, kit.hand([4, 3, 3, 2], 8), "first")
    assert game.version == version + 1
