"""Two writes that meet. The first is stopped while it holds a lock, and the second runs into it."""

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from players.access import HOST
from scoring.actions.tables import join_line, open_table
from scoring.models import Game
from scoring.results import Result, Status
from seasons.actions.games import start_open_game
from seasons.actions.merges import merge_players
from seasons.actions.seasons import change_settings
from tests import kit
from tests.racing import race
from tests.seasons.season_kit import records
from transfer.actions.anonymising import anonymise

pytestmark = pytest.mark.django_db(transaction=True)

GAME_LOCKED, LEAGUE_LOCKED = 'UPDATE "scoring_game"', 'UPDATE "players_league"'
WINNING_HAND = kit.hand([7, 1, 6, 1], 13)
SCORE = Result.final_score(500, 300)


@pytest.fixture
def season():
    return kit.make_season(kit.make_league(names=(*kit.NAMES, "Annie")))


def seats(season, first):
    return kit.players_of(season.league, first, "Bea", "Cal", "Dee")


def merge(season):
    merge_players(*kit.players_of(season.league, "Annie", "Ann"))


def anonymize(season):
    anonymise(season.league, season.league.players.get(name="Annie"))


def shorten_dispute_window(season):
    change_settings(season, season.name, season.rules, dispute_days=2)


@pytest.mark.parametrize("league_write", [merge, anonymize, shorten_dispute_window])
@pytest.mark.parametrize("hand_first", [True, False])
def test_a_last_hand_and_a_write_to_the_whole_league_both_go_in(season, league_write, hand_first):
    game = kit.play(start_open_game(season, seats(season, "Annie"), by=HOST), *[WINNING_HAND] * 3)
    writes = [lambda: kit.play(game, WINNING_HAND), lambda: league_write(season)]
    if hand_first:
        race(*writes, after=GAME_LOCKED)
    else:
        race(*reversed(writes), after=LEAGUE_LOCKED)

    game = Game.objects.get(pk=game.pk)
    assert (game.status, len(game.card.entries)) == (Status.FINISHED, 4)
    assert (game.names[0], game.dispute_days) == {
        merge: ("Ann", 8),
        anonymize: ("Anonymous 1", 8),
        shorten_dispute_window: ("Annie", 2),
    }[league_write]


@pytest.mark.parametrize("merge_first", [True, False])
def test_a_merge_and_a_new_game_leave_one_row_for_the_pair(season, merge_first):
    start_open_game(season, seats(season, "Ann"), by=HOST, result=SCORE)
    players = seats(season, "Annie")
    writes = [
        lambda: merge(season),
        lambda: start_open_game(season, players, by=HOST, result=SCORE),
    ]
    race(*(writes if merge_first else reversed(writes)), after=LEAGUE_LOCKED)

    assert records(season) == {"Ann & Cal": (2, 0, 0), "Bea & Dee": (0, 2, 0)}
    assert [game.names for game in Game.objects.all()] == [list(kit.NAMES)] * 2


def test_an_exhibition_that_starts_during_a_merge_seats_the_name_that_is_kept(season):
    _, game = race(
        lambda: merge(season),
        lambda: kit.league_game(season.league, names=("Annie", "Bea", "Cal", "Dee")),
        after='UPDATE "scoring_seat"',
    )
    assert Game.objects.get(pk=game.pk).names == list(kit.NAMES)


def test_a_game_cannot_seat_both_names_of_a_merge_that_it_met(season):
    with pytest.raises(ValidationError, match="merged into one player"):
        race(
            lambda: merge(season),
            lambda: kit.league_game(season.league, names=("Annie", "Ann", "Cal", "Dee")),
            after='UPDATE "scoring_seat"',
        )
    assert not Game.objects.exists()


def test_a_hand_and_a_pair_joining_the_line_both_go_in():
    game = kit.quick_game()
    table = open_table(game)
    race(
        lambda: kit.play(game, WINNING_HAND),
        lambda: join_line(table, ["Eve", "Gus"]),
        after='UPDATE "scoring_table"',
    )
    assert (len(Game.objects.get().card.entries), str(table.pairs.get())) == (1, "Eve & Gus")


def test_a_game_that_was_given_a_table_meanwhile_starts_over_with_the_table():
    game = kit.quick_game()
    table = open_table(Game.objects.get())
    with CaptureQueriesContext(connection) as captured:
        kit.play(game, WINNING_HAND)
    statements = [query["sql"] for query in captured]
    after_rollback = statements[statements.index("ROLLBACK") :]
    updated = [sql.split('"')[1] for sql in after_rollback if sql.startswith("UPDATE")]
    assert updated[:2] == ["scoring_table", "scoring_game"]
    assert (game.table, len(Game.objects.get().card.entries)) == (table, 1)


def test_an_ordinary_hand_leaves_the_leagues_version_alone(season):
    game = start_open_game(season, seats(season, "Ann"), by=HOST)
    season.league.refresh_from_db()
    kit.play(game, WINNING_HAND)
    assert Game.objects.get().league.version == season.league.version
