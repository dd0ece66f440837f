import pytest
from django.core.exceptions import ValidationError

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.engine import STANDARD
from scoring.models import Game
from scoring.refusals import AlreadyScored, Conflict, NeedsMending
from tests.kit import folded, hand, league_game, make_league, play, quick_game

pytestmark = pytest.mark.django_db
SEVEN_AND_FIVE = hand([4, 3, 3, 2], 8)  # 71 and 50


def stored(game):
    return Game.objects.get(pk=game.pk)


def test_a_request_sent_twice_counts_once():
    game = quick_game()
    for _ in range(2):
        revise(game, changes.score(SEVEN_AND_FIVE, follows=""), by=HOST, request_key="abc")
    assert stored(game).card.sheet.totals == (71, 50)


def test_a_second_phone_is_told_whether_it_agrees():
    game = quick_game()
    second_phone = stored(game)
    play(game, SEVEN_AND_FIVE)
    with pytest.raises(AlreadyScored):
        revise(second_phone, changes.score(SEVEN_AND_FIVE, follows=""), by=HOST)
    with pytest.raises(Conflict, match="differently"):
        revise(second_phone, changes.score(hand([4, 3, 3, 2], 7), follows=""), by=HOST)
    assert len(stored(game).card.entries) == 1


def test_a_correction_can_reopen_a_finished_game():
    game = play(quick_game(STANDARD.but(target=71)), SEVEN_AND_FIVE)
    assert (game.status, game.outcome_0, game.ended_by) == ("finished", "win", "target")
    first = game.card.entries[0]
    revise(game, changes.correct(first.key, hand([4, 3, 3, 2], 7), replaces=2), by=HOST)
    game = stored(game)
    assert game.reopened
    assert (game.points_0, game.points_1, game.outcome_0) == (70, 51, "")
    assert folded(revision.change for revision in game.revisions.all()) == game.card


def test_new_rules_wait_for_the_hands_that_they_refuse():
    game = play(quick_game(), SEVEN_AND_FIVE)
    change = changes.change_rules(STANDARD.but(board=6))
    with pytest.raises(NeedsMending, match="Hand 1: Board is 6") as refused:
        revise(game, change, by=HOST)
    mended = dict.fromkeys(refused.value.causes, hand([4, 3, 3, 3], 7))
    revise(game, change.mending(mended), by=HOST)
    assert stored(game).card.sheet.totals == (70, 60)


def test_a_game_that_is_over_takes_no_hand():
    game = play(quick_game(STANDARD.but(target=71)), SEVEN_AND_FIVE)
    with pytest.raises(ValidationError, match="over"):
        play(game, SEVEN_AND_FIVE)


def test_a_league_moves_on_only_when_a_game_ends():
    league = make_league()
    game = league_game(league, STANDARD.but(target=100))
    versions = []
    for _ in range(2):
        play(game, SEVEN_AND_FIVE)
        league.refresh_from_db()
        versions.append(league.version)
    assert versions == [1, 2]
