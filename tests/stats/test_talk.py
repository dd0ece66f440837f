"""Records, leaderboards and recaps."""

from datetime import date

import pytest
from django.template.loader import render_to_string

from scoring.engine import PRESETS, STANDARD, Hand
from scoring.results import Result
from stats.boards import leaderboards
from stats.hands import turning_hand
from stats.nights import games_by_night, with_recaps
from stats.recaps import recap
from stats.records import awards
from stats.templatetags.stats import unbroken
from tests import kit
from tests.kit import hand, play
from tests.stats.small_league import evening, ledger_now, two_teams


def held(ledger, season_id=None):
    return {
        award.title: (award.value, [(one.name, one.outing.game.pk) for one in award.holders])
        for award in awards(ledger, season_id)
    }


def test_each_record_names_its_holder_and_its_game(small):
    assert held(small.ledger) == {
        "Biggest comeback": ("113", [("Jokers", small.substitute.pk)]),
        "Worst beating": ("326", [("Book Club", small.boston.pk)]),
        "Longest streak": ("3", [("Cal", small.boston.pk)]),
        "Most nils": ("1", [("Ann", small.corrected.pk), ("Bea", small.substitute.pk)]),
        "Most accurate bidder": ("", []),  # nobody has 20 contracts
        "Biggest sandbagger": ("", []),
    }
    winter = held(small.ledger, small.winter.pk)
    assert winter["Worst beating"] == ("243", [("Book Club", small.corrected.pk)])


def test_twenty_hands_qualify_a_sandbagger_and_an_accurate_bidder(db):
    league, rules = kit.make_league(), STANDARD.but(hand_limit=19, target=5000)
    one_over = hand([4, 3, 3, 2], 8)
    first = play(kit.league_game(league, rules), *[one_over] * 19)
    assert held(ledger_now(league))["Biggest sandbagger"] == ("", [])
    play(kit.league_game(league, rules.but(hand_limit=1)), hand([4, 3, 3, 2], 7))
    records = held(ledger_now(league))
    assert records["Biggest sandbagger"] == ("0.95", [("Ann & Cal", first.pk)])
    assert records["Most accurate bidder"] == ("95%", [("Bea & Dee", first.pk)])


def test_a_leaderboard_leaves_out_whoever_is_under_its_minimum(small):
    kit.season_game(small.club, small.jokers, (200, 100))
    board = leaderboards(small.ledger, None, "player")[0]
    assert board.category.minimum == "5 games"
    places = [(place.rank, place.who.name, place.score.value) for place in board.places]
    assert places == [(1, "Ann", "80%"), (2, "Bea", "20%"), (2, "Dee", "20%")]  # Cal is 4–0


def test_a_recap_tells_of_the_comeback_and_the_blind_nil(small):
    told = recap(small.substitute)
    assert told.startswith("Jokers ")
    assert "221 to −7, in 2 hands. They trailed by 113, then took it on the very last hand." in told
    assert "Bea made a blind nil on hand 2" in told


def test_a_recap_tells_of_a_boston_and_of_sets(small):
    told = recap(small.boston)
    assert "They led from the first hand, and hand 2 did the most damage." in told
    assert "Book Club ran a Boston on hand 2" in told
    assert "Jokers got set twice" in told


def test_the_hand_that_turned_it_is_where_the_winner_went_ahead_for_good(db):
    ours, theirs = hand([4, 3, 4, 2], 8), hand([2, 5, 1, 5], 3)  # 80–50 and 30–100
    game = play(kit.quick_game(STANDARD.but(target=400)), ours, theirs, ours, ours, ours, ours)
    assert game.card.sheet.totals == (430, 350)
    assert turning_hand(game.card).number == 4  # 190–200 became 270–250


@pytest.mark.parametrize(
    ("result", "told"),
    [
        (Result.forfeit(1), "Bea & Dee won by forfeit over Ann & Cal."),
        (Result.forfeit(None), "A double forfeit"),
        (Result.final_score(300, 300), "finished in a tie, 300–300."),
        (Result.final_score(300, 510), "Ann & Cal, 510–300."),
        (Result.won_by(1, None, "ruling"), "Bea & Dee beat Ann & Cal. An organizer"),
    ],
)
def test_a_game_without_hands_claims_only_its_result(db, result, told):
    assert told in recap(kit.quick_game(result=result))


def test_a_side_that_wins_with_fewer_points_is_given_no_comeback(db):
    game = kit.quick_game(STANDARD.but(renege="game"))
    told = recap(play(game, hand([4, 3, 3, 2], 10, reneges=[1, 0])))
    assert "Bea & Dee" in told.split(".")[0]
    assert told.endswith("A renege cost Ann & Cal the game.")


def test_the_scorecards_recap_makes_no_query(small, django_assert_num_queries):
    assert small.boston.players
    with django_assert_num_queries(0):
        assert "Boston" in render_to_string("stats/game_recap.html", {"game": small.boston})


def test_a_night_runs_until_four_in_the_morning(small):
    kit.season_game(small.club, small.jokers, (300, 100), played_at=evening(1, 17, 1))
    ledger = small.ledger
    nights = {one.date: one for one in with_recaps(ledger, [*games_by_night(ledger.games).items()])}
    told = nights[date(2026, 1, 16)].recap
    assert told.startswith("2 games were played. The loudest")  # with a forfeit, it went 3–0
    assert told.endswith(
        "The loudest win: Book Club beat Jokers, 300–100. "
        "The closest call: Book Club beat Jokers, 210–190."
    )
    assert "came back from 113 down" in nights[date(2026, 1, 9)].recap
    assert nights[date(2026, 1, 9)].recap.endswith("2 sets and 1 made nil.")


def test_partners_share_a_streak_though_one_of_them_has_played_more(db):
    league, won = kit.make_league(), Result.final_score(500, 300)
    kit.league_game(league, names=("Eve", "Ann", "Fay", "Gus"), result=won, played_at=evening(1, 2))
    for day in (9, 16):
        kit.league_game(league, result=won, played_at=evening(1, day))
    (streak,) = [one for one in awards(ledger_now(league), None) if one.title == "Longest streak"]
    assert [(one.name, one.basis) for one in streak.holders] == [("Ann & Cal", "Jan 9 to Jan 16")]


@pytest.mark.parametrize(("rules", "offered"), [(STANDARD, True), (PRESETS["black"], False)])
def test_only_a_season_with_nils_offers_honors_for_them(db, client, rules, offered):
    season = kit.make_season(kit.make_league(), rules=rules)
    kit.season_game(*two_teams(season), (500, 300))
    page = client.get(kit.at("season_stats", season.league, season.pk)).text
    assert ("Most nils" in page, "Nils covered" in page) == (offered, offered)


def test_a_recap_keeps_a_score_on_one_line_and_a_name_as_text():
    assert unbroken("<b> won, 5–3") == '&lt;b&gt; won, <span class="unbroken">5–3</span>'


def test_a_recap_names_the_misdeal_that_the_card_numbers_as_a_hand(db):
    game = kit.quick_game(STANDARD.but(target=70))
    told = recap(play(game, Hand(misdeal=True), hand([4, 3, 3, 2], 7)))
    assert "in 1 hand and 1 misdeal." in told
