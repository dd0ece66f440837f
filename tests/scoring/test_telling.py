"""No result changes unseen, and the other side can initial the sheet."""

import csv
from dataclasses import replace

import pytest
from django.urls import reverse
from django.utils import timezone

from players.roster import name_key
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.disputes import make_move
from scoring.actions.games import revise
from scoring.actions.moving import move_into_league
from scoring.actions.notices import accept_result
from scoring.engine import Hand
from scoring.forms.hand import field_values
from scoring.models import Acceptance, Dispute, Move
from scoring.queries.notices import unaccepted_results
from scoring.queries.waiting import waiting_for
from scoring.results import Result
from seasons.actions.merges import merge_players
from tests import kit
from tests.kit import hand, words
from tests.scoring.arguing import CLOSE_GAME, ONE_BOOK, TO_150, Table, confirm, wait
from tests.transfer.test_exports import imports_to_the_same_standings

pytestmark = pytest.mark.django_db
ADJUSTED = replace(CLOSE_GAME[3], adjust=(50, -200), note="Table talk")


def news(table, phone):
    return [line.text for line in waiting_for(phone.actor, table.league).lines]


def exported(table, name):
    sheet = table.olga.get(reverse("export_table", args=[table.league.key, name])).getvalue()
    return list(csv.DictReader(sheet.decode("utf-8-sig").splitlines()))


def accept(table, phone, revision=None):
    results = f"{table.game.key}:{revision or table.fresh().card.revision}"
    url = reverse("results_accept", args=[table.league.key])
    return phone.post(url, {"results": results}, follow=True)


def test_an_ending_names_the_opponents_the_totals_and_what_was_unusual():
    table = Table(*CLOSE_GAME[:3], ADJUSTED)
    page = words(table.bea.get(table.league.get_absolute_url()))
    assert "Ann scored hand 4. Lost to Ann & Cal, −40 to 211. Includes an adjustment." in page
    assert "Dispute That’s right" in words(table.dee.get(table.url("game")))
    assert (news(table, table.ann), news(table, table.cal)) == ([], ["Ann scored hand 4"])
    assert "Includes an adjustment" in words(
        table.olga.get(reverse("dispute_queue", args=[table.league.key]))
    )


@pytest.mark.parametrize(
    "rare", [Hand(misdeal=True), ADJUSTED, replace(CLOSE_GAME[1], reneges=(0, 1))]
)
def test_a_rare_thing_in_play_reaches_the_opponents_until_it_is_taken_back(rare):
    table = Table(hand([5, 2, 4, 2], 3))
    assert news(table, table.bea) == []
    table.play(rare)
    assert (news(table, table.bea), news(table, table.cal)) == (["Ann scored hand 2"], [])
    apply_change(table.game, table.voiding(2), by=table.ann.actor)
    assert news(table, table.bea) == []


def test_a_late_bid_reaches_the_opponents_card_and_is_named_on_its_row():
    table = Table()
    bids = {f"bids.{seat}": bid for seat, bid in enumerate([2, 3, 2, 2])}
    for taps, waited in ((bids | {"bids.0": 9}, 600), (bids, 0)):
        revise(table.game, changes.bid(taps, follows="", waited=waited), by=table.ann.actor)
    assert "Includes a late bid. Dispute" in words(table.bea.get(table.url("game")))
    table.play(CLOSE_GAME[0])
    assert "Late bid change" in words(table.bea.get(table.url("game")))
    assert "Late bid change" in exported(table, "hands")[0]["Marks"]


def test_undoing_the_last_hand_and_scoring_it_differently_is_told():
    table = Table(*CLOSE_GAME)
    accept(table, table.bea)
    apply_change(table.game, table.undoing(), by=table.ann.actor)
    assert news(table, table.bea) == ["Ann undid a hand"]
    table.play(hand([5, 2, 4, 2], 10))
    assert news(table, table.dee) == ["Ann undid hand 4 and scored it again"]
    assert unaccepted_results(table.league) == [(table.game, "an undo")]


def test_a_sole_organizer_cannot_uphold_their_own_dispute_unseen():
    table = Table(*CLOSE_GAME)
    table.league.organisers.update(player=table.game.players[1])
    olga = table.olga.actor.but(player_id=table.bea.actor.player_id)
    make_move(table.dispute(), Move.Act.UPHOLD, by=olga, note="We did take six.")
    for phone in (table.ann, table.cal, table.dee):
        page = words(phone.get(table.league.get_absolute_url()))
        assert "Olga, an organizer who played in this game, upheld Bea’s dispute" in page
        assert "Includes a correction and a ruling by an organizer who played" in page


def test_the_export_names_who_accepted_a_result_until_it_changes():
    table = Table(*CLOSE_GAME)
    accept(table, table.bea)
    assert exported(table, "results")[0]["Accepted by"] == "Bea"
    imports_to_the_same_standings(table.season, table.olga)
    apply_change(table.game, table.correction(1, ONE_BOOK), by=table.olga.actor, reason="So.")
    assert exported(table, "results")[0]["Accepted by"] == ""


def test_one_partner_answers_for_the_side_until_the_game_changes():
    table = Table(*CLOSE_GAME[:3], ADJUSTED)
    shown = table.game.card.revision
    accept(table, table.bea)
    assert (news(table, table.dee), unaccepted_results(table.league)) == ([], [])
    assert "Bea accepted the result" in words(table.cal.get(table.url("game_history")))
    apply_change(table.game, table.correction(1, ONE_BOOK), by=table.ann.actor)
    assert "changed after you saw it" in words(accept(table, table.dee, shown))
    assert news(table, table.dee) == ["Ann corrected hand 1"]
    assert len(unaccepted_results(table.league)) == Acceptance.objects.count() == 1


def test_a_second_phone_clears_nothing_for_the_partner_or_the_organizer():
    table = Table(*CLOSE_GAME[:3], ADJUSTED, without_phones=["Dee"])
    second_phone = table.join("Dee")
    accept(table, second_phone)
    assert news(table, table.bea) == ["Ann scored hand 4"]
    assert len(unaccepted_results(table.league)) == 1
    make_move(table.dispute(by=table.ann), Move.Act.AGREE, by=second_phone.actor)
    assert news(table, table.bea) == ["Ann disputed hand 1"]


def test_several_results_fold_and_are_accepted_together():
    table = Table(*CLOSE_GAME)
    other = kit.season_game(table.home, table.away, (500, 300))
    page = words(table.bea.get(table.league.get_absolute_url()))
    assert "Waiting for you: 2" in page
    assert "All 2 results are right" in page
    url = reverse("results_accept", args=[table.league.key])
    table.bea.post(url, {"results": f"{table.game.key}:5 {other.key}:1 "})
    assert news(table, table.dee) == []


def test_a_line_goes_when_disputes_close_but_a_later_ruling_is_still_told(monkeypatch):
    table = Table(*CLOSE_GAME)
    wait(monkeypatch, days=8, minutes=1)
    assert news(table, table.bea) == []
    late = table.correction(1, ONE_BOOK).made_at(timezone.now())
    apply_change(table.game, late, by=table.olga.actor, reason="So.")
    assert news(table, table.ann) == ["Olga (organizer) corrected hand 1"]


def test_an_organizer_who_asked_hears_the_answer_and_a_merged_player_keeps_their_news():
    table = Table(*CLOSE_GAME)
    dispute = table.dispute()
    make_move(dispute, Move.Act.COMMENT, by=table.olga.actor, note="Who cut?")
    make_move(dispute, Move.Act.COMMENT, by=table.cal.actor, note="I did.")
    assert news(table, table.olga) == news(table, table.dee) == ["Cal commented on Bea’s dispute"]
    kept = table.league.players.create(name="Bea B")
    merge_players(table.game.players[1], kept)
    table.bea.actor = table.bea.actor.but(player_id=kept.pk)
    assert news(table, table.bea) == ["Cal commented on your dispute"]


def test_an_accepted_game_can_be_disputed_with_a_usual_reason():
    table = Table(*CLOSE_GAME)
    accept_result(table.game, by=table.bea.actor, revision=5)
    url = table.url("hand_correct", table.entry(1).key)
    assert url in table.bea.get(table.url("game_dispute")).text
    confirm(table.bea, url, **field_values(ONE_BOOK), usual_reason="The books were miscounted")
    assert Dispute.objects.get().reason == "The books were miscounted"


def test_a_preview_of_a_reopening_promises_no_place():
    table = Table(*CLOSE_GAME)
    page = words(table.olga.get(table.url("game_undo")))
    assert "The places depend on how it ends" in page
    assert "would go from" not in page


def correct_hand_four(table, to):
    change = table.correction(4, to).made_at(timezone.now())
    apply_change(table.game, change, by=table.olga.actor, reason="So.")


def test_a_slip_put_back_after_the_end_leaves_no_line_for_those_who_had_answered():
    table = Table(*CLOSE_GAME)
    accept(table, table.bea)
    correct_hand_four(table, ADJUSTED)
    assert news(table, table.dee) == ["Olga (organizer) corrected hand 4"]
    assert len(unaccepted_results(table.league)) == 1
    correct_hand_four(table, CLOSE_GAME[3])
    assert [news(table, phone) for phone in (table.ann, table.bea, table.dee)] == [[], [], []]
    assert unaccepted_results(table.league) == []
    assert news(table, table.cal) == ["Olga (organizer) corrected hand 4"]  # he never answered


def test_undoing_the_last_hand_and_scoring_it_the_same_leaves_no_line():
    table = Table(*CLOSE_GAME)
    accept(table, table.bea)
    apply_change(table.game, table.undoing(), by=table.ann.actor)
    table.play(CLOSE_GAME[3])
    assert news(table, table.bea) == []


@pytest.mark.parametrize(
    ("meanwhile", "minutes"), [(replace(ADJUSTED, adjust=(-200, 50)), 0), (ADJUSTED, 11)]
)
def test_putting_back_another_winner_or_an_older_change_is_news(meanwhile, minutes, monkeypatch):
    table = Table(*CLOSE_GAME)
    accept(table, table.bea)
    correct_hand_four(table, meanwhile)
    wait(monkeypatch, minutes=minutes)
    correct_hand_four(table, CLOSE_GAME[3])
    assert news(table, table.bea) == ["Olga (organizer) corrected hand 4"]


def test_a_change_replaces_an_older_comment_on_the_line():
    table = Table(*CLOSE_GAME)
    make_move(table.dispute(), Move.Act.COMMENT, by=table.cal.actor, note="I cut.")
    assert news(table, table.dee) == ["Cal commented on Bea’s dispute"]
    correct_hand_four(table, ADJUSTED)
    assert news(table, table.dee) == ["Olga (organizer) corrected hand 4"]


def test_the_organizers_list_gives_scores_in_words_and_is_not_called_empty():
    table = Table(*CLOSE_GAME[:3], ADJUSTED)
    queue = reverse("dispute_queue", args=[table.league.key])
    assert "Ann & Cal vs. Bea & Dee, 211 to −40" in words(table.olga.get(queue))
    assert "Nothing to settle" not in words(table.olga.get(queue))
    forfeit = changes.declare(Result.forfeit(0), replaces=0)
    apply_change(table.game, forfeit, by=table.olga.actor, reason="So.")
    assert "Ann & Cal vs. Bea & Dee, by forfeit" in words(table.olga.get(queue))


@pytest.mark.parametrize(("days", "lines"), [(0, ["Ann brought this game into a league"]), (9, [])])
def test_a_result_brought_into_a_league_is_told_while_it_can_be_disputed(days, lines, monkeypatch):
    league = kit.make_league()
    ann, bea = map(kit.phone_of, kit.players_of(league, "Ann", "Bea"))
    game = kit.play(kit.quick_game(TO_150), *CLOSE_GAME)
    wait(monkeypatch, days=days)
    roster = {name_key(player.name): player for player in league.roster}
    move_into_league(game, league, roster, dispute_days=8, by=ann.actor)
    assert [line.text for line in waiting_for(bea.actor, league).lines] == lines


def test_disputing_a_misdeal_starts_from_the_bids_that_it_threw_out():
    table = Table(*CLOSE_GAME[:3])
    bids = {f"bids.{seat}": bid for seat, bid in enumerate([5, 2, 4, 2])}
    revise(table.game, changes.bid(bids, follows=table.game.card.last_key), by=table.ann.actor)
    table.play(Hand(misdeal=True))
    (line,) = waiting_for(table.bea.actor, table.league).lines
    form = table.bea.get(line.notice.disputed_at).context["form"]
    assert not form["misdeal"].value()
    assert (form.hand.bids, form.hand.misdeal) == ((5, 2, 4, 2), False)
