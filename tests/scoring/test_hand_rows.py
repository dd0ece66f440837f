"""Hands are rows, and the card is read from them."""

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models import Sum
from django.test.utils import CaptureQueriesContext

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.card import Card
from scoring.engine import STANDARD, Sheet
from scoring.engine import Hand as Facts
from scoring.models import Game, Hand, Nil
from scoring.queries.cards import with_cards
from tests.kit import folded, hand, league_game, make_league, play, players_of, quick_game
from transfer.queries.verifying import differing_games

pytestmark = pytest.mark.django_db

ANY_BLIND = STANDARD.but(blind_deficit=0, blind_bid_min=6)
ORDINARY = hand([4, 3, 3, 2], 7)


def tap(game, taps):
    revise(game, changes.bid(taps, follows=game.card.last_key), by=HOST)


def void(game, index):
    entry = game.card.entries[index]
    revise(game, changes.void(entry.key, replaces=entry.revision), by=HOST)


def stored(game):
    return Game.objects.get(pk=game.pk).card


def eventful_games():
    """Between them they give every column a value other than its default."""
    game = quick_game(ANY_BLIND)
    rare = {"reneges": [1, 2], "adjust": [-30, 20], "note": "Cut twice ♠"}
    play(game, hand(["nil", "blind_nil", 4, 5], [0, 1, 6, 6], **rare), Facts(misdeal=True))
    play(game, hand([4, 3, "blind_nil", "nil"], [6, 5, 2, 0]), ORDINARY)
    play(game, hand([3, 3, 3, 3], 6, blind=[True, True]))
    revise(game, changes.insert(ORDINARY, follows=""), by=HOST)
    void(game, 4)
    last = game.card.entries[-1]
    revise(game, changes.undo(last.key, replaces=last.revision), by=HOST)
    tap(game, {"bids.0": 4})
    play(game, hand([4, 3, 3, 3], 7))
    tap(game, {"bids.0": 4, "bids.1": 3, "bids.2": 2, "bids.3": 3, "last": True})
    teams = play(quick_game(STANDARD.but(bidding="team")), hand([6, 5], 7))
    return [game, teams, quick_game()]


def test_the_orm_counts_a_players_blind_nils():
    league = make_league()
    first = league_game(league, ANY_BLIND)
    ann_blind = hand(["blind_nil", 3, 4, 3], [1, 3, 5, 4])
    play(first, ann_blind, ann_blind, hand(["nil", 3, 4, 3], [0, 3, 6, 4]))
    void(first, 1)
    tap(first, {"bids.0": "blind_nil"})  # still in play
    second = league_game(league, ANY_BLIND, names=("Bea", "Cal", "Dee", "Ann"))
    play(second, hand(["blind_nil", 4, 4, "blind_nil"], [1, 5, 5, 2]), ORDINARY)
    ann, bea, cal, _ = players_of(league)

    blind_nils = [
        Hand.objects.played_by(player).filter(nil=Nil.BLIND).count() for player in (ann, bea, cal)
    ]
    assert blind_nils == [2, 1, 0]
    totals = Hand.objects.played_by(ann).aggregate(Sum("bid"), Sum("books"))
    assert totals == {"bid__sum": 2, "books__sum": 1 + 0 + 2}


def test_everything_about_a_hand_comes_back_from_its_row():
    for game in eventful_games():
        assert stored(game) == folded(one.change for one in game.revisions.all())
        assert not {"entries", "in_play"} & game.snapshot.keys()
        assert Card.from_dict(game.card.to_dict()) == game.card
    assert list(differing_games()) == []


def test_the_card_is_read_from_the_rows():
    game = play(quick_game(), ORDINARY)
    game.hands.update(team_books_0=8, team_books_1=5)
    assert stored(game).sheet.totals == (71, 50)


def test_a_bid_or_a_scored_hand_writes_one_row_and_the_hand_keeps_it():
    game = play(quick_game(), ORDINARY, ORDINARY)
    with CaptureQueriesContext(connection) as made:
        tap(game, {"bids.0": 4})
        row = game.hands.get(place=3)
        tap(game, {"bids.1": 3})
        revise(game, changes.pass_deal(1), by=HOST)
        play(game, ORDINARY)
    verbs = [query["sql"].split()[0] for query in made if "scoring_hand" in query["sql"]]
    assert verbs == ["INSERT", "SELECT", "UPDATE", "UPDATE"]
    assert game.hands.scored().last() == row


def test_bids_that_new_rules_refuse_leave_no_row():
    game = quick_game()
    tap(game, {"bids.0": 4})
    revise(game, changes.change_rules(STANDARD.but(bidding="team")), by=HOST)
    assert not game.hands.exists()


def test_a_card_matches_its_game_even_if_someone_writes_between_the_two_reads():
    game = play(quick_game(), ORDINARY)
    before, loaded = game.card, Game.objects.get(pk=game.pk)
    void(play(game, ORDINARY), 0)
    assert loaded.card == before


def test_many_cards_take_two_queries(django_assert_num_queries):
    games = eventful_games()
    with django_assert_num_queries(2):
        cards = [game.card for game in with_cards(Game.objects.order_by("pk"))]
    assert cards == [game.card for game in games]


def test_replaying_a_game_scores_each_hand_once(monkeypatch):
    game = play(quick_game(), *[ORDINARY] * 5)
    scored, score = [], Sheet.after
    monkeypatch.setattr(Sheet, "after", lambda sheet, one: scored.append(one) or score(sheet, one))
    assert folded(one.change for one in game.revisions.all()).sheet.totals == (350, 255)
    assert len(scored) == 5


@pytest.mark.django_db(transaction=True)
def test_the_migration_moves_hands_out_of_the_snapshot_and_back():
    cards = {game.pk: game.card for game in eventful_games()}
    latest = MigrationExecutor(connection).loader.graph.leaf_nodes()
    try:
        state = MigrationExecutor(connection).migrate([("scoring", "0002_hand")])
        games = state.apps.get_model("scoring", "Game").objects
        assert {game.pk: Card.from_dict(game.snapshot) for game in games.all()} == cards
        for pk, card in cards.items():  # as the release wrote it, with defaults left out
            games.filter(pk=pk).update(snapshot=card.to_dict())
    finally:
        MigrationExecutor(connection).migrate(latest)
    assert {game.pk: game.card for game in Game.objects.all()} == cards
    assert not Game.objects.filter(snapshot__has_any_keys=["entries", "in_play"]).exists()
    assert list(differing_games()) == []
