"""Raising, answering and deciding disputes, and the cheats that they must stand."""

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.utils import timezone

from players.actions.claims import tie_account
from players.models import Claim, Link
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import as_seen, make_move
from scoring.changes import Change, Kind
from scoring.models import Dispute, Move
from scoring.refusals import Conflict
from tests import kit
from tests.kit import hand, words
from tests.scoring.arguing import CLOSE_GAME, ONE_BOOK, Table, wait

pytestmark = pytest.mark.django_db
Act = Move.Act


def score(table):
    game = table.fresh()
    return game.points_0, game.points_1


def move(dispute, act, phone, note="As I saw it.", **more):
    make_move(dispute, act, by=phone.actor, note=note, **more)
    return dispute.state


def test_play_goes_on_and_the_score_stands_until_the_other_side_agrees():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute()
    table.play(*CLOSE_GAME[1:])
    assert (score(table), table.game.disputed) == ((161, 160), True)
    assert move(dispute, Act.AGREE, table.cal) == "agreed"
    assert (score(table), table.game.disputed) == ((160, 161), False)


def test_a_contested_dispute_stays_open_until_an_organiser_rules_with_a_reason():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute()
    for act, phone in ((Act.CONTEST, table.ann), (Act.UPHOLD, table.olga)):
        with pytest.raises(ValidationError, match="Say why"):
            move(dispute, act, phone, note=" ")
    assert move(dispute, Act.CONTEST, table.ann) == "contested"
    assert table.fresh().disputed
    assert move(dispute, Act.UPHOLD, table.olga) == "upheld"
    assert score(table) == (160, 161)


def test_an_organiser_amends():
    table = Table(CLOSE_GAME[0])
    instead = table.correction(1, hand([2, 3, 2, 2], 6))
    assert move(table.dispute(), Act.AMEND, table.olga, instead=instead) == "amended"
    assert score(table) == (42, 52)


def test_only_the_author_withdraws():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute()
    for phone in (table.dee, table.ann, table.olga):
        with pytest.raises(ValidationError, match="Only Bea"):
            move(dispute, Act.WITHDRAW, phone)
    assert move(dispute, Act.WITHDRAW, table.bea) == "withdrawn"
    assert (score(table), table.game.disputed) == ((44, 50), False)


def test_all_four_comment_and_nobody_else_disputes():
    table = Table(CLOSE_GAME[0])
    eve = table.join("Eve")
    with pytest.raises(ValidationError, match="Only the four"):
        table.dispute(by=eve)
    dispute = table.dispute()
    for phone in (table.ann, table.bea, table.cal, table.dee):
        assert move(dispute, Act.COMMENT, phone) == "open"
    with pytest.raises(ValidationError):
        move(dispute, Act.COMMENT, eve)
    assert dispute.moves.count() == 4


def test_nobody_agrees_to_their_own_sides_dispute():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute()
    for phone in (table.bea, table.dee):
        with pytest.raises(ValidationError, match="Only Ann & Cal"):
            move(dispute, Act.AGREE, phone)


def test_agreement_from_a_name_claimed_after_the_game_began_waits_for_an_organiser():
    table = Table(*CLOSE_GAME, without_phones=["Cal"])
    dispute = table.dispute()
    assert move(dispute, Act.AGREE, table.join("Cal")) == "held"
    assert (score(table), table.game.disputed) == ((161, 160), True)
    assert move(dispute, Act.UPHOLD, table.olga) == "upheld"


def test_a_second_phone_cannot_ask_for_what_the_first_then_agrees_to():
    table = Table(*CLOSE_GAME, without_phones=["Cal"])
    dispute = table.dispute(by=table.join("Cal"))
    assert move(dispute, Act.AGREE, table.bea) == "held"


def test_a_latecomers_dispute_in_their_own_favour_is_agreed_at_once():
    table = Table(*CLOSE_GAME, without_phones=["Dee"])
    assert move(table.dispute(by=table.join("Dee")), Act.AGREE, table.ann) == "agreed"


@pytest.mark.parametrize(("link", "state"), [("join", "held"), ("personal", "agreed")])
def test_a_name_that_changed_hands_is_trusted_only_through_a_personal_link(link, state):
    table = Table(*CLOSE_GAME)
    Claim.objects.filter(phone=table.cal.phone_id).update(ended_at=timezone.now())
    new_phone = table.join("Cal")
    link = Link.objects.create(kind=Link.Kind(link), league=table.league)
    Claim.objects.filter(phone=new_phone.phone_id).update(link=link)
    assert move(table.dispute(), Act.AGREE, new_phone) == state


def test_one_phone_cannot_be_on_both_sides():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute()
    table.cal.actor = table.cal.actor.but(phone_id=table.dee.phone_id)
    assert move(dispute, Act.AGREE, table.cal) == "held"


def test_an_organiser_cannot_agree_by_taking_an_opponents_name():
    table = Table(*CLOSE_GAME)
    cal = table.league.players.get(name="Cal")
    tie_account(table.league, cal, table.olga.phone_id, by=table.olga.actor)
    table.olga.actor = table.olga.actor.but(phone_id=table.olga.phone_id, player_id=cal.pk)
    assert move(table.dispute(), Act.AGREE, table.olga) == "held"


def test_an_organiser_who_played_does_not_rule_while_another_sat_out():
    table = Table(*CLOSE_GAME)
    dee = kit.organiser_of(table.league, "Deirdre", table.league.players.get(name="Dee"))
    dispute = table.dispute()
    with pytest.raises(ValidationError, match="sat out: Olga"):
        move(dispute, Act.UPHOLD, dee)
    table.league.organisers.filter(name="Olga").update(removed_at=timezone.now())
    assert make_move(dispute, Act.UPHOLD, by=dee.actor, note="Nobody else can.").played


def test_only_an_organiser_reopens_a_rejected_dispute():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute()
    assert move(dispute, Act.REJECT, table.olga) == "rejected"
    with pytest.raises(ValidationError, match="Only an organizer"):
        move(dispute, Act.REOPEN, table.bea)
    with pytest.raises(ValidationError, match="was rejected"):
        table.dispute(table.voiding(1), by=table.dee)
    assert move(dispute, Act.REOPEN, table.olga) == "open"
    assert table.fresh().disputed


def test_a_hand_has_one_open_dispute():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute()
    with pytest.raises(Conflict, match="already an open dispute"):
        table.dispute(table.voiding(1), by=table.cal)
    dispute.pk, dispute.request_key = None, "another"
    with pytest.raises(IntegrityError):
        dispute.save()


def test_the_later_of_two_answers_is_shown_the_new_state():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute(changes.insert(CLOSE_GAME[2], follows=""))
    olgas_page = Dispute.objects.get()
    seen = as_seen(olgas_page)
    move(dispute, Act.AGREE, table.ann, seen=seen)
    with pytest.raises(Conflict):
        move(olgas_page, Act.UPHOLD, table.olga, seen=seen)
    assert len(table.fresh().card.entries) == 2


def test_a_hand_that_changes_under_a_dispute_must_be_looked_at_again():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute()
    seen = as_seen(dispute)
    apply_change(table.game, table.correction(1, hand([2, 3, 2, 2], 9)), by=table.ann.actor)
    with pytest.raises(Conflict):
        move(dispute, Act.AGREE, table.cal, seen=seen)
    move(dispute, Act.AGREE, table.cal, seen=as_seen(dispute))
    assert score(table) == (43, 51)


def test_a_correction_that_grants_a_dispute_closes_it():
    table = Table(CLOSE_GAME[0])
    table.dispute()
    apply_change(table.game, table.correction(1, ONE_BOOK), by=table.ann.actor)
    assert (Dispute.objects.get().state, table.fresh().disputed) == ("agreed", False)


def test_a_correction_is_no_agreement_to_a_partners_dispute():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute(by=table.cal)
    apply_change(table.game, table.correction(1, ONE_BOOK), by=table.ann.actor)
    assert Dispute.objects.get().is_open
    assert "can no longer be applied" in words(table.bea.get(dispute.get_absolute_url()))


def test_a_side_cannot_sit_on_a_hand_until_the_deadline(monkeypatch):
    table = Table(*CLOSE_GAME)
    squatter = table.dispute(table.voiding(1), by=table.ann)
    wait(monkeypatch, days=9)
    move(squatter, Act.WITHDRAW, table.ann)
    with pytest.raises(ValidationError, match="Disputes closed"):
        table.dispute(by=table.cal)
    assert table.dispute().is_open


def test_a_missing_hand_keeps_its_place_when_the_one_before_it_is_voided():
    table = Table(*CLOSE_GAME[:3])
    dispute = table.dispute(changes.insert(ONE_BOOK, follows=table.entry(2).key))
    apply_change(table.game, table.voiding(2), by=table.ann.actor)
    move(dispute, Act.AGREE, table.ann)
    hands = [entry.hand for entry in table.fresh().card.standing]
    assert hands == [CLOSE_GAME[0], ONE_BOOK, CLOSE_GAME[2]]


def test_disputes_close_after_eight_days(monkeypatch):
    table = Table(*CLOSE_GAME)
    wait(monkeypatch, days=7, hours=23)
    dispute = table.dispute()
    wait(monkeypatch, hours=2)
    with pytest.raises(ValidationError, match="Disputes closed"):
        table.dispute(Change(Kind.ABANDON))
    assert move(dispute, Act.UPHOLD, table.olga) == "upheld"
