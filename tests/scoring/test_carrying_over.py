"""What was entered for a hand outlives an undo or a misdeal before it."""

import pytest
from django.urls import reverse

from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.games import revise
from scoring.actions.playing import score_hand
from scoring.engine import Hand
from scoring.models import Game
from tests import kit

pytestmark = pytest.mark.django_db


def score(game, hand, key):
    change = changes.score(hand, follows=game.card.last_key, key=key)
    score_hand(game, change, by=kit.HOST, request_key=key)


def undo(game):
    last = game.card.standing[-1]
    change = changes.undo(last.key, replaces=last.revision)
    apply_change(game, change, by=kit.keeper_of(game).actor)


def test_the_next_hands_bids_come_back_after_an_undo():
    game = kit.quick_game()
    score(game, kit.hand([4, 3, 3, 2], 8), "first")
    revise(game, changes.bid({"bids.1": 5}, follows="first"), by=kit.HOST)
    undo(game)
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


def test_each_hands_bids_come_back_after_two_undos():
    game = kit.quick_game()
    score(game, kit.hand([4, 3, 3, 2], 8), "first")
    score(game, kit.hand([2, 2, 4, 4], 6), "second")
    revise(game, changes.bid({"bids.1": 5}, follows="second"), by=kit.HOST)
    undo(game)
    undo(game)
    score(game, kit.hand([4, 3, 3, 2], 7), "third")
    assert game.card.in_play.hand.bids == (2, 2, 4, 4)
    score(game, kit.hand([2, 2, 4, 4], 6), "fourth")
    assert game.card.in_play.hand.bids == (None, 5, None, None)
    score(game, kit.hand([2, 5, 2, 2], 6), "fifth")
    assert game.card.in_play.hand == Hand()


def test_a_blind_nil_that_is_now_ruled_out_takes_no_other_bid_with_it():
    game = kit.quick_game()
    score(game, kit.hand([4, 3, 3, 2], 10), "first")  # 73 to −50
    taps = {"bids.0": 4, "bids.1": "blind_nil", "bids.2": 3}
    revise(game, changes.bid(taps, follows="first"), by=kit.HOST)
    undo(game)
    score(game, kit.hand([4, 3, 3, 2], 7), "second")  # 70 to 51
    assert game.card.in_play.hand.bids == (4, None, 3, None)


def test_the_bids_come_back_when_the_undone_hand_turns_out_to_be_a_misdeal():
    game = kit.quick_game()
    score(game, kit.hand([4, 3, 3, 2], 8), "first")
    revise(game, changes.bid({"bids.1": 5}, follows="first"), by=kit.HOST)
    undo(game)
    score(game, Hand(misdeal=True), "second")
    assert game.card.in_play.hand.bids == (None, 5, None, None)


def test_undoing_a_misdeal_brings_back_the_bids_and_one_adjustment():
    game = kit.quick_game()
    taps = {"bids.1": 3, "adjust.0": -20, "note": "Table talk"}
    revise(game, changes.bid(taps, follows=""), by=kit.HOST)
    score(game, Hand(misdeal=True), "first")
    undo(game)
    noted = {"adjust": (-20, 0), "note": "Table talk"}
    assert game.card.in_play.hand == Hand(bids=(None, 3, None, None), **noted)
    score(game, kit.hand([4, 3, 3, 2], 8, **noted), "second")
    assert game.card.in_play.hand == Hand()
