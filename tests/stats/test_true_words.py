"""Recaps, charts and stats say only what is true."""

from datetime import date

import pytest

from scoring.engine import STANDARD
from scoring.results import Result
from stats.nights import games_by_night, with_recaps
from stats.recaps import recap
from tests import kit
from tests.kit import hand, play
from tests.stats.small_league import evening, ledger_now, two_teams

pytestmark = pytest.mark.django_db
OURS, THEIRS = hand([4, 3, 4, 2], 8), hand([2, 5, 1, 5], 3)  # 80–50 and 30–100


@pytest.mark.parametrize("forfeit", [Result.forfeit(1), Result.forfeit(None)])
def test_a_team_that_also_forfeited_did_not_go_unbeaten(forfeit):
    season = kit.make_season(kit.make_league())
    teams = two_teams(season)
    for day in (2, 2, 9, 9):
        kit.season_game(*teams, (500, 300), played_at=evening(1, day))
    kit.season_game(*teams, forfeit, played_at=evening(1, 9))
    ledger = ledger_now(season.league)
    nights = with_recaps(ledger, [*games_by_night(ledger.games).items()])
    assert [one.date for one in nights if "went 2–0" in one.recap] == [date(2026, 1, 2)]


def test_a_recap_tells_of_every_boston_in_one_sentence():
    ours, theirs = hand([7, 1, 6, 1], 13), hand([1, 7, 1, 6], 0)
    told = recap(play(kit.quick_game(STANDARD.but(target=300)), ours, theirs, ours, ours))
    assert "Ann & Cal ran Bostons on hands 1, 3 and 4, and Bea & Dee on hand 2:" in told
    assert told.count("Boston") == 1


@pytest.mark.parametrize(
    ("first", "label"),
    [
        ([THEIRS, OURS, OURS], "Hand 4 turned it"),
        ([hand([3, 3, 3, 3], 6, adjust=[1, 0])], "Hand 2 broke the tie"),
        ([hand([4, 3, 3, 3], 7)], "Hand 2 gained most"),
    ],
)
def test_only_a_game_that_the_winner_trailed_in_was_turned(client, first, label):
    game = play(kit.quick_game(STANDARD.but(target=350)), *first)
    while not game.card.result:
        play(game, OURS)
    page = kit.words(client.get(kit.at("game_story", game)))
    assert label in page
    assert ("turned it" in page.lower()) == ("turned" in label)


def test_a_player_whose_bids_are_on_the_card_lacks_only_own_books(client):
    league = kit.make_league()
    game = play(kit.league_game(league, STANDARD.but(target=80)), OURS)
    page = kit.words(client.get(kit.at("player", league, game.players[0].pk)))
    assert "Own bid – own books not recorded" in page
    assert "Record everyone’s own books" in page


def test_everyone_who_shares_a_record_is_named(client):
    season = kit.make_season(kit.make_league())
    loser = kit.make_entrant(season, "Jokers")
    for name in ("Aces", "Bags", "Cuts", "Deuces", "Eights"):
        kit.season_game(kit.make_entrant(season, name), loser, (500, 300))
    page = kit.words(client.get(kit.at("league_records", season.league)))
    assert "Also tied: Deuces, Eights." in page


@pytest.mark.parametrize("page", ["game", "game_pad"])
def test_a_printed_card_names_the_four_players(client, page):
    game = kit.season_game(*two_teams(kit.make_season(kit.make_league())))
    assert "Ann & Cal vs. Bea & Dee" in kit.words(client.get(kit.at(page, game)))
