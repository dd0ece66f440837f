"""What a scorekeeper may change alone, and what an organizer may."""

import pytest
from django.core.exceptions import ValidationError

from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import make_move
from scoring.actions.games import revise
from scoring.arguments.history import History
from scoring.changes import Change, Kind
from scoring.models import Move, Notice
from scoring.results import RULING, Result
from tests import kit
from tests.kit import hand
from tests.scoring.arguing import CLOSE_GAME, ONE_BOOK, TO_150, Table, wait

pytestmark = pytest.mark.django_db
SAME_WINNER = hand([5, 2, 5, 1], 10)  # for the last hand: 100 and 30
NO_WINNER = hand([2, 1, 1, 1], 7)  # for the last hand: 34 and 24
WIN_FOR_BEA = hand([5, 2, 4, 2], 8)  # for the last hand: -90 and 41


def change(table, what, by=None, reason=""):
    return apply_change(table.game, what, by=(by or table.ann).actor, reason=reason)


def refused(table, what, why, by=None, reason=""):
    before = table.fresh().card
    with pytest.raises(ValidationError, match=why):
        change(table, what, by, reason)
    assert table.fresh().card == before


def told():
    return sorted(Notice.objects.values_list("player__name", flat=True))


def test_the_scorekeeper_corrects_a_game_in_play_and_the_opponents_are_told():
    table = Table(*CLOSE_GAME[:3])
    change(table, table.correction(1, ONE_BOOK))
    assert table.fresh().card.sheet.totals == (70, 121)
    assert told() == ["Bea", "Dee"]


def test_a_scorekeeper_with_no_seat_tells_all_four():
    table = Table(CLOSE_GAME[0])
    change(table, table.correction(1, ONE_BOOK), by=kit.keeper_of(table.game))
    assert told() == ["Ann", "Bea", "Cal", "Dee"]


def test_a_player_without_the_pad_corrects_nothing():
    table = Table(CLOSE_GAME[0])
    refused(table, table.correction(1, ONE_BOOK), "Only the scorekeeper", by=table.bea)


def test_a_quick_games_scorekeeper_may_change_the_winner_a_day_later(monkeypatch):
    game = kit.play(kit.quick_game(TO_150), *CLOSE_GAME)
    keeper, first = kit.keeper_of(game), game.card.entries[0]
    wait(monkeypatch, days=1)
    apply_change(game, changes.correct(first.key, ONE_BOOK, replaces=2), by=keeper.actor)
    assert (game.outcome_1, game.points_0, game.points_1) == ("win", 160, 161)


def test_a_league_game_is_not_abandoned_alone():
    table = Table(*CLOSE_GAME[:2])
    refused(table, Change(Kind.ABANDON), "needs the other side")
    make_move(table.dispute(Change(Kind.ABANDON), table.ann), Move.Act.AGREE, by=table.dee.actor)
    assert table.fresh().status == "abandoned"
    refused(table, table.correction(1, ONE_BOOK), "was abandoned")
    change(table, Change(Kind.RESUME))
    assert table.fresh().status == "in_play"


def test_a_game_that_an_organiser_abandoned_is_not_resumed_alone():
    table = Table(CLOSE_GAME[0])
    change(table, Change(Kind.ABANDON), table.olga, "The hall closed.")
    refused(table, Change(Kind.RESUME), "settled")


def test_after_the_end_the_scorekeeper_may_mend_the_margin_but_not_the_winner():
    table = Table(*CLOSE_GAME)
    refused(table, table.correction(1, ONE_BOOK), "who won")
    refused(table, table.correction(4, NO_WINNER), "who won")
    refused(table, table.voiding(4), "who won")
    change(table, table.correction(4, SAME_WINNER))
    assert (table.game.points_0, table.game.points_1) == (171, 150)


def test_ten_minutes_after_the_end_only_an_organiser_with_a_reason_changes_a_hand(monkeypatch):
    table = Table(*CLOSE_GAME)
    wait(monkeypatch, minutes=10, seconds=1)
    refused(table, table.correction(4, SAME_WINNER), "Ten minutes")
    refused(table, changes.insert(hand([1] * 4, 7, misdeal=True), follows=""), "Ten minutes")
    refused(table, table.correction(4, SAME_WINNER), "needs a reason", by=table.olga)
    revision = change(table, table.correction(4, SAME_WINNER), table.olga, "The pad says so.")
    assert (revision.author, revision.reason) == ("Olga", "The pad says so.")


def test_a_mistapped_last_hand_is_undone_within_two_minutes(monkeypatch):
    table = Table(*CLOSE_GAME)
    wait(monkeypatch, seconds=110)
    change(table, table.undoing())
    assert table.game.reopened
    assert told() == ["Bea", "Cal", "Dee"]


def test_the_last_hand_is_not_undone_after_two_minutes(monkeypatch):
    table = Table(*CLOSE_GAME)
    wait(monkeypatch, seconds=121)
    refused(table, table.undoing(), "who won")


def test_a_loser_cannot_take_up_the_pad_to_undo_the_winning_hand():
    table = Table(*CLOSE_GAME)
    refused(table, table.undoing(), "who won", by=kit.keeper_of(table.game, table.bea))


def test_an_undo_does_not_unlock_the_hands_before_it():
    table = Table(*CLOSE_GAME[:3], WIN_FOR_BEA)
    change(table, table.undoing())
    refused(table, table.undoing(), "has ended once")
    refused(table, table.correction(2, hand([5, 3, 3, 2], 8)), "has ended once")
    refused(table, changes.insert(CLOSE_GAME[2], follows=""), "has ended once")


def test_ending_a_game_again_does_not_restart_the_ten_minutes():
    table = Table(*CLOSE_GAME)
    table.game.revisions.update(created_at=table.game.created_at.replace(year=2020))
    change(table, table.voiding(4), table.olga, "Never played.")
    table.play(NO_WINNER)
    change(table, table.correction(4, hand([2, 1, 1, 1], 8)))  # scored since: 35 and 23
    table.play(hand([5, 1, 5, 1], 11))
    assert table.fresh().outcome_0 == "win"
    refused(table, table.correction(1, ONE_BOOK), "Ten minutes")


def test_a_correction_does_not_hand_the_game_to_the_side_that_is_behind():
    table = Table(*CLOSE_GAME[:3])  # 71 to 120
    refused(table, changes.insert(hand([5, 1, 5, 1], 10), follows=""), "side that is behind")
    refused(table, table.correction(2, hand([5, 3, 3, 2], 8)), "side that is behind")
    change(table, changes.insert(hand([2, 4, 2, 5], 4), follows=""))  # 40 and 90
    assert table.game.outcome_1 == "win"
    assert not table.game.card.sheet.rows[-1].counted


def test_a_second_phone_cannot_concede_for_the_other_side():
    table = Table(*CLOSE_GAME[:3], without_phones=["Dee"])
    second_phone = kit.keeper_of(table.game, table.join("Dee"))
    hundred = changes.insert(hand([5, 1, 5, 1], 10), follows="")
    refused(table, hundred, "side that is behind", by=second_phone)
    change(table, table.correction(1, ONE_BOOK), by=second_phone)
    assert told() == ["Ann", "Bea", "Cal"]
    change(table, hundred, by=kit.keeper_of(table.game, table.bea))
    assert table.game.outcome_0 == "win"


@pytest.mark.parametrize("decision", [Move.Act.UPHOLD, Move.Act.REJECT])
def test_the_scorekeeper_cannot_correct_away_a_decision(decision):
    table = Table(*CLOSE_GAME[:2])
    make_move(table.dispute(), decision, by=table.olga.actor, note="I counted.")
    refused(table, table.correction(1, hand([2, 3, 2, 2], 9)), "settled")
    refused(table, table.voiding(1), "settled")


def test_a_hand_that_was_ruled_off_the_card_is_not_put_back_alone():
    table = Table(*CLOSE_GAME[:3])
    make_move(table.dispute(table.voiding(2)), Move.Act.AGREE, by=table.cal.actor)
    refused(table, changes.insert(CLOSE_GAME[1], follows=table.entry(1).key), "settled")


def test_a_dispute_is_not_shaken_off_by_undoing_its_hand():
    table = Table(CLOSE_GAME[0])
    table.dispute()
    refused(table, table.undoing(), "Settle the dispute first")


def test_partners_swap_seats_but_nobody_is_unseated_alone():
    table = Table(CLOSE_GAME[0])
    ann, bea, cal, dee = table.game.card.seats
    eve = table.league.players.get(name="Eve").pk
    refused(table, changes.reseat([ann, eve, cal, dee]), "who played for a side")
    refused(table, changes.reseat([bea, ann, dee, cal]), "who played for a side")
    change(table, changes.reseat([cal, bea, ann, dee]))
    assert table.fresh().names == ["Cal", "Bea", "Ann", "Dee"]


def test_an_organiser_declares_the_result_of_a_reopened_game():
    table = Table(*CLOSE_GAME)
    change(table, table.voiding(4), table.olga, "Never played.")
    ruling = changes.declare(Result.won_by(1, (71, 120), RULING), replaces=0)
    refused(table, ruling, "Only an organizer")
    change(table, ruling, table.olga, "They cannot meet again.")
    assert (table.game.reopened, table.game.outcome_1) == (False, "win")


@pytest.mark.parametrize("giveaway", ["tie", "name", "phone", "signature", "old seat"])
def test_an_organiser_who_played_leaves_it_to_one_who_sat_out(giveaway):
    table = Table(*CLOSE_GAME)
    ann, bea, cal, dee, eve = kit.players_of(table.league, *kit.NAMES, "Eve")
    tied = cal if giveaway in ("tie", "old seat") else None
    boss = kit.organiser_of(table.league, "cal" if giveaway == "name" else "Boss", tied)
    as_cal = boss.actor.but(player_id=cal.pk)
    if giveaway == "phone":
        boss.actor = as_cal
    elif giveaway == "signature":
        revise(table.game, Change(Kind.KEEPER), by=as_cal)
    elif giveaway == "old seat":
        revise(table.game, changes.reseat([ann.pk, bea.pk, eve.pk, dee.pk]), by=table.olga.actor)
    refused(table, table.correction(1, ONE_BOOK), "sat out: Olga", by=boss, reason="Because.")


def test_the_only_organiser_rules_on_their_own_game_and_the_record_says_so():
    table = Table(*CLOSE_GAME)
    table.league.organisers.update(player=table.league.players.get(name="Dee"))
    change(table, table.correction(1, ONE_BOOK), table.olga, "We took six.")
    assert History(table.game).events[-1].who == "Olga, an organizer who played in this game,"
