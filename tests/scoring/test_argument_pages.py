"""The hand page, the history, and correcting and disputing without JavaScript."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from players.access import HOST
from scoring import changes
from scoring.actions.corrections import apply_change
from scoring.actions.games import reload, revise, start_game
from scoring.arguments.history import History
from scoring.engine import STANDARD, Hand
from scoring.forms.hand import field_values
from scoring.models import Dispute
from scoring.results import Result
from tests import kit
from tests.kit import hand, words
from tests.scoring.arguing import (
    CLOSE_GAME,
    ONE_BOOK,
    TO_150,
    Table,
    answer,
    confirm,
    looked_at,
    wait,
)

pytestmark = pytest.mark.django_db
SEVEN_SIX = field_values(ONE_BOOK)


def test_a_hands_page_offers_correct_to_those_who_may_and_dispute_to_the_rest(monkeypatch):
    table = Table(*CLOSE_GAME)
    url = table.url("hand", table.entry(2).key)
    page = words(table.ann.get(url))
    assert "Bid 2, made it +20 6 overs +6 10 bags −100 44 → −30" in page
    assert "Correct this hand" in page
    wait(monkeypatch, minutes=11)
    for phone in (table.ann, table.bea, Client()):
        page = words(phone.get(url))
        assert "Dispute this hand" in page
        assert "Correct this" not in page


def test_nothing_is_changed_before_its_consequences_are_shown():
    table = Table(*CLOSE_GAME[:3])
    url = table.url("hand_correct", table.entry(1).key)
    other_books = looked_at(table.ann, url, **SEVEN_SIX | {"split": 6})
    page = table.ann.post(url, other_books | SEVEN_SIX | {"reason": "Miscounted"})
    assert "bag penalty moves from hand 2 to hand 3" in words(page)
    assert "Miscounted" in words(page)
    assert table.fresh().card.sheet.totals == (71, 120)


def test_a_form_sent_twice_counts_once():
    table = Table(CLOSE_GAME[0], CLOSE_GAME[1])
    for url, fields in (
        (table.url("game_undo"), {"hand": table.entry(2).key}),
        (table.url("hand_insert"), SEVEN_SIX),
    ):
        form = looked_at(table.ann, url, **fields)
        assert [table.ann.post(url, form).status_code for _ in range(2)] == [302, 302]
    assert [entry.hand for entry in table.fresh().card.standing] == [ONE_BOOK, CLOSE_GAME[0]]


def test_the_later_of_two_corrections_is_shown_the_new_state():
    table = Table(CLOSE_GAME[0])
    url = table.url("hand_correct", table.entry(1).key)
    late = looked_at(table.olga, url, **SEVEN_SIX | {"split": 6, "reason": "I counted."})
    confirm(table.ann, url, **SEVEN_SIX)
    page = table.olga.post(url, late)
    assert page.status_code == 409
    assert "Books 7–6 6–7" in words(page)
    assert table.fresh().card.sheet.totals == (43, 51)


def test_a_scorekeepers_change_of_winner_becomes_a_dispute_and_needs_a_reason():
    table = Table(*CLOSE_GAME)
    url = table.url("hand_correct", table.entry(1).key)
    page = confirm(table.ann, url, **SEVEN_SIX)
    assert (page.status_code, "Say why" in words(page)) == (422, True)
    confirm(table.ann, url, **SEVEN_SIX, reason="I mis-tapped.")
    assert (table.fresh().outcome_0, Dispute.objects.get().author) == ("win", "Ann")


def test_a_hand_that_the_change_would_leave_without_bids_is_mended_with_it():
    game = kit.quick_game(STANDARD.but(first_hand_bids_itself=True))
    kit.play(game, Hand(team_books=(8, 5)))
    keeper, key = kit.keeper_of(game), game.card.last_key
    url = reverse("hand_insert", args=[game.key])
    assert "Hand 1 must be fixed" in words(confirm(keeper, url, split=7))
    mends = {f"{key}-{name}": value for name, value in field_values(CLOSE_GAME[0]).items()}
    confirm(keeper, url, split=7, **mends)
    reload(game)
    assert game.card.sheet.totals == (70 + 44, 60 + 50)


def test_the_history_folds_the_bids_and_spells_out_a_changed_one():
    table = Table()
    for seat, bid in ((1, 3), (2, 2), (3, 2), (0, 3)):
        revise(table.game, changes.bid({f"bids.{seat}": bid}, follows=""), by=table.ann.actor)
    late = changes.bid({"bids.0": 2}, follows="").made_at(timezone.now() + timedelta(minutes=2))
    revise(table.game, late, by=table.ann.actor)
    table.play(CLOSE_GAME[0])
    apply_change(table.game, table.correction(1, ONE_BOOK), by=table.ann.actor, reason="Recount")
    page = words(table.dee.get(table.url("hand", table.entry(1).key)))
    assert page.count("Ann entered the bids") == 1
    assert "Ann changed Ann’s bid from 3 to 2 That was over a minute after" in page
    assert "Ann corrected hand 1 “Recount” Books: 8–5 →became 7–6" in page
    assert "Late bid change" in page


def test_a_hand_scored_again_after_an_undo_keeps_its_past():
    table = Table(CLOSE_GAME[0])
    apply_change(table.game, table.undoing(), by=table.ann.actor)
    table.play(hand([2, 3, 2, 2], 9))
    events = History(table.game).of_hand(table.entry(1).key)
    assert [one.did for one in events] == ["scored hand 1", "undid hand 1", "scored hand 1 again"]
    assert [(one.was, one.now) for one in events[-1].differences] == [("8–5", "9–4")]
    notice = table.bea.get(table.url("game_history")).context["notices"][0]
    assert table.bea.get(notice.disputed_at).context["form"].hand == CLOSE_GAME[0]


def test_the_card_is_shown_as_it_stood():
    table = Table(*CLOSE_GAME)
    answer(table.cal, table.dispute(), "agree")
    assert "Ann & Cal −30 0 bags Bea & Dee 100" in words(
        Client().get(table.url("game_as_it_stood", 3))
    )
    assert "Winner: Ann & Cal" in words(Client().get(table.url("game_as_it_stood", 5)))
    assert "Winner: Bea & Dee" in words(Client().get(table.url("game_as_it_stood", 6)))
    assert Client().get(table.url("game_as_it_stood", 7)).status_code == 404


def test_the_opponents_have_a_notice_until_each_has_seen_it():
    table = Table(CLOSE_GAME[0])
    revision = apply_change(table.game, table.correction(1, ONE_BOOK), by=table.ann.actor)
    notice = "Ann corrected hand 1. Dispute"
    assert notice in words(table.bea.get(table.url("game")))
    assert notice not in words(table.cal.get(table.url("game")))
    table.bea.post(table.url("notice_seen", revision.number))
    assert notice not in words(table.bea.get(table.url("game")))
    assert notice in words(table.dee.get(table.url("game")))


def test_a_dispute_waits_for_the_other_side_and_queues_for_the_organiser():
    table = Table(*CLOSE_GAME)
    first = table.dispute()
    table.dispute(table.correction(4, hand([5, 2, 5, 1], 10)), by=table.cal, reason="Ten.")
    players = reverse("league_players", args=[table.league.key])
    assert "Waiting for you Bea disputed hand 1" in words(table.ann.get(players))
    assert "Bea disputed" not in words(table.dee.get(players))
    assert "2 open disputes" in words(table.olga.get(players))
    queue = reverse("dispute_queue", args=[table.league.key])
    listed = table.olga.get(queue).context["open"]
    assert [(one.dispute.author, one.changes_winner) for one in listed] == [
        ("Bea", True),
        ("Cal", False),
    ]
    answer(table.olga, first, "reject", reason="Five is what I saw.")
    assert "rejected Bea’s dispute" in words(table.ann.get(players))
    table.ann.get(first.get_absolute_url())
    assert "Waiting for you" not in words(table.ann.get(players))
    assert "Decided, latest first Bea disputed hand 1" in words(Client().get(queue))
    assert "Five is what I saw." in words(Client().get(first.get_absolute_url()))


def test_a_comment_sent_twice_counts_once_and_a_new_one_after_back_is_kept():
    table = Table(CLOSE_GAME[0])
    dispute = table.dispute()
    for note in ("Five.", "Five.", "No, six."):
        answer(table.ann, dispute, "comment", reason=note, request_key="sameform")
    assert [move.note for move in dispute.moves.all()] == ["Five.", "No, six."]


def test_an_organiser_who_played_may_dispute_instead_of_ruling():
    table = Table(*CLOSE_GAME)
    table.league.organisers.update(player=table.league.players.get(name="Dee"))
    url = table.url("hand_correct", table.entry(1).key)
    confirm(table.olga, url, **SEVEN_SIX, reason="We took six.", ask="")
    assert (table.fresh().outcome_0, Dispute.objects.get().author) == ("win", "Dee")


def test_the_seats_are_fixed_and_a_game_is_abandoned_and_resumed():
    game = kit.play(kit.quick_game(), CLOSE_GAME[0])
    keeper = kit.keeper_of(game)
    ann, bea, cal, dee = game.card.seats
    seats = reverse("game_seats", args=[game.key])
    assert "four different" in words(
        confirm(keeper, seats, seat0=ann, seat1=ann, seat2=cal, seat3=dee)
    )
    confirm(keeper, seats, seat0=bea, seat1=ann, seat2=cal, seat3=dee)
    for name, status in (("game_abandon", "abandoned"), ("game_resume", "in_play")):
        confirm(keeper, reverse(name, args=[game.key]))
        reload(game)
        assert (game.side_names, game.status) == (["Bea & Cal", "Ann & Dee"], status)
    assert "Seat 1: Ann →became Bea" in words(keeper.get(reverse("game_history", args=[game.key])))
    assert "Ann & Cal 44" in words(keeper.get(reverse("game_as_it_stood", args=[game.key, 2])))


def test_an_organiser_settles_a_reopened_game_and_can_hand_it_back_to_its_hands():
    table = Table(*CLOSE_GAME)
    answer(table.ann, table.dispute(table.voiding(4)), "agree")
    standings = table.season.get_absolute_url()
    assert "1 game reopened" in words(Client().get(standings))
    url, scores = table.url("game_declare"), {"score0": 71, "score1": 120, "reason": "Time."}
    assert confirm(table.bea, url, winner="1", **scores).status_code == 409
    confirm(table.olga, url, winner="1", **scores)
    assert "1 Bea & Dee 1–0" in words(Client().get(standings))
    assert "reopened" not in words(Client().get(standings))
    confirm(table.olga, url, winner="hands", **scores)
    assert table.fresh().reopened


def test_a_claim_of_a_missing_hand_is_amended():
    table = Table(CLOSE_GAME[0])
    confirm(table.bea, table.url("hand_insert"), **SEVEN_SIX, reason="One is missing.")
    dispute = Dispute.objects.get()
    url = table.url("dispute_amend", dispute.pk)
    assert table.olga.get(url).context["form"].hand == ONE_BOOK
    confirm(table.olga, url, **SEVEN_SIX | {"split": 6}, reason="It was six.")
    assert table.fresh().card.sheet.totals == (42 + 44, 52 + 50)
    assert "A new hand 1 scores 42" in words(Client().get(dispute.get_absolute_url()))


def test_a_refused_answer_keeps_what_was_typed():
    table = Table(CLOSE_GAME[0])
    page = answer(table.ann, table.dispute(), "contest", reason="<b>No</b>" * 60)
    assert page.status_code == 422
    assert "at most 500" in words(page)
    assert "&lt;b&gt;No&lt;/b&gt;" in page.content.decode()


def test_in_a_quick_game_a_watcher_disputes_and_the_scorekeeper_decides():
    game = kit.play(kit.quick_game(TO_150), CLOSE_GAME[0])
    keeper, watcher, stranger = kit.keeper_of(game), Client(), Client()
    ann, _, cal, dee = game.card.seats
    url = reverse("hand_correct", args=[game.key, game.card.last_key])
    assert "which of the four" in words(confirm(watcher, url, **SEVEN_SIX, reason="Six."))
    confirm(watcher, url, **SEVEN_SIX, reason="Six.", player=dee)
    dispute = Dispute.objects.get()
    for act in ("agree", "uphold", "withdraw"):
        assert answer(stranger, dispute, act, player=dee).status_code == 422
    assert answer(stranger, dispute, "comment", player=cal, reason="True.").status_code == 302
    assert "withdraw" in watcher.get(dispute.get_absolute_url()).context["case"].acts
    keeper.post(reverse("keeper_name", args=[game.key]), {"player": ann})
    answer(keeper, dispute, "uphold")
    reload(game)
    assert game.card.sheet.totals == (43, 51)
    assert [(one.who, one.did) for one in History(game).events[-3:]] == [
        ("Dee", "disputed hand 1"),
        ("Cal", "commented on Dee’s dispute"),
        ("Ann", "upheld Dee’s dispute"),
    ]


def test_a_final_score_is_noticed_corrected_and_disputed_like_a_hand():
    table = Table()
    table.game = start_game(
        STANDARD,
        kit.players_of(table.league),
        by=table.cal.actor,
        league=table.league,
        result=Result.final_score(510, 400),
    )
    assert "Cal entered the result. Dispute" in words(table.dee.get(table.url("game")))
    url = table.url("game_declare")
    confirm(table.cal, url, score0=510, score1=410)
    confirm(table.dee, url, score0=410, score1=510, reason="The other way round.")
    assert (table.fresh().outcome_0, table.game.points_1) == ("win", 410)
    answer(table.ann, Dispute.objects.get(), "agree")
    assert (table.fresh().outcome_1, table.game.points_1) == ("win", 510)
    page = words(Client().get(table.url("game_result")))
    assert "Cal set the result Bea & Dee: 400 →became 410" in page
    assert "Ann agreed to Dee’s dispute" in page


def test_an_organiser_corrects_a_result_between_teams_with_no_players():
    league = kit.make_league()
    game = start_game(
        STANDARD, by=HOST, league=league, team_0="Aces", team_1="Kings", result=Result.forfeit(0)
    )
    url = reverse("game_declare", args=[game.key])
    confirm(kit.organiser_of(league), url, score0=-20, score1=350, reason="They did play.")
    reload(game)
    assert (game.outcome_1, game.points_0) == ("win", -20)


def test_the_records_pages_make_no_more_queries_as_disputes_pile_up():
    table = Table(*CLOSE_GAME)
    pages = (
        table.url("game_history"),
        table.url("hand", table.entry(1).key),
        reverse("dispute_queue", args=[table.league.key]),
    )

    def queries_after_disputing(number):
        dispute = table.dispute(table.voiding(number))
        answer(table.ann, dispute, "contest", reason="No.")
        with CaptureQueriesContext(connection) as made:
            assert {table.olga.get(page).status_code for page in pages} == {200}
        return len(made)

    assert len({queries_after_disputing(number) for number in (1, 2, 3)}) == 1
