"""Expected values come from the sheet at the top of `small_league.py`."""

import pytest

from players.access import HOST
from scoring import changes
from scoring.actions.games import revise
from scoring.engine import PRESETS, STANDARD
from scoring.results import Result
from stats import measures
from stats.words import percent
from tests import kit
from tests.kit import hand, play
from tests.stats.small_league import evening, ledger_now

NAMES = ("Ann", "Cal", "Eve", "Bea", "Dee", "Ann & Cal", "Book Club")
ALL_TIME = """
    made        6/7    5/5    1/2    3/7    3/7    5/5    6/7
    sets        1/7    0/5    1/2    4/7    4/7    0/5    1/7
    dealt       4/7    3/5    1/2    1/7    1/7    3/5    4/7
    bags        12/7   9/5    3/2    1/7    1/7    9/5    12/7
    bag-cost    50/7   50/5   0/2    0/7    0/7    50/5   50/7
    bostons     1/7    1/5    0/2    0/7    0/7    1/5    1/7
    reneges     0/7    0/5    0/2    1/7    1/7    0/5    0/7
    bid         52/7   37/5   15/2   32/7   32/7   37/5   52/7
    books       62/7   46/5   16/2   29/7   29/7   46/5   62/7
    exact       1/7    1/5    0/2    3/7    3/7    1/5    1/7
    own-bid     4/1    5/1    4/1    4/1    9/2    5/1    13/3
    own-books   3/1    7/1    3/1    3/1    10/2   7/1    13/3
    own-exact   0/1    0/1    0/1    0/1    1/2    0/1    0/3
    nils        1/1    0/0    0/0    0/1    0/0    1/1    1/1
    blind-nils  0/0    0/0    0/0    1/1    0/0    0/0    0/0
    all-nils    1/1    0/0    0/0    1/2    0/0    1/1    1/1
    covers      0/0    1/1    0/0    0/0    1/2    1/1    1/1
"""


def readings(ledger, who, season_id=None):
    tally = ledger.tally(ledger.record(who, season_id).outings)
    return {slug: tally.read(figure) for slug, figure in measures.STATS.items()}


def fractions(ledger, who, season_id=None):
    found = readings(ledger, who, season_id)
    return {slug: f"{one.total}/{one.out_of}" for slug, one in found.items()}


def ann_in(game):
    ledger = ledger_now(game.league)
    return fractions(ledger, ledger.roster.player(game.players[0].pk))


def test_every_hand_figure_for_players_a_partnership_and_a_team(small):
    table = [line.split() for line in ALL_TIME.strip().splitlines()]
    for column, name in enumerate(NAMES, 1):
        expected = {row[0]: row[column] for row in table}
        assert fractions(small.ledger, small.who(name)) == expected, name


def test_a_season_counts_its_own_games(small):
    winter = fractions(small.ledger, small.who("Book Club"), small.winter.pk)
    assert (winter["made"], winter["bags"], winter["bostons"]) == ("3/4", "6/4", "0/4")
    assert str(small.record("Book Club", small.winter)) == "2–1"
    assert str(small.record("Book Club", small.summer)) == "1–0"


def test_the_substitute_plays_for_herself_and_for_the_team(small):
    records = {name: str(small.record(name)) for name in (*NAMES, "Ann & Eve")}
    assert records == {
        "Ann": "3–1",
        "Cal": "3–0",
        "Eve": "0–1",
        "Bea": "1–3",
        "Dee": "1–3",
        "Ann & Cal": "3–0",
        "Ann & Eve": "0–1",
        "Book Club": "3–1",
    }


def test_margin_and_streaks_count_the_final_score_and_skip_the_forfeit(small):
    ann, bea = small.record("Ann"), small.record("Bea")
    assert ann.margin == (243 - 228 + 20 + 326) / 4 == -bea.margin
    assert [one.game.pk for one in ann.best_streak] == [small.paper.pk, small.boston.pk]
    assert [one.mark for one in bea.streak] == ["L", "L"]
    assert (len(ann.worst_streak), len(bea.best_streak), len(bea.worst_streak)) == (1, 1, 2)


def test_results_with_each_partner_and_against_each_opponent(small):
    def named(rows):
        return [(who.name, str(record)) for who, record in rows]

    partners = small.record("Ann").with_each_partner()
    assert named(partners) == [("Ann & Cal", "3–0"), ("Ann & Eve", "0–1")]
    opponents = small.record("Bea").against_each("player")
    assert named(opponents) == [("Ann", "1–3"), ("Cal", "0–3"), ("Eve", "1–0")]
    assert named(small.record("Jokers").against_each("team")) == [("Book Club", "1–3")]


def test_a_draw_is_half_a_win_and_ends_a_streak(small):
    kit.season_game(small.club, small.jokers, (200, 200), played_at=evening(7, 1))
    record = small.record("Ann")
    assert (str(record), record.share) == ("3–1–1", 3.5 / 5)
    assert [one.mark for one in record.streak] == ["D"]


def test_a_friendly_counts_for_all_time_and_in_no_season(small):
    kit.league_game(small.league, result=Result.final_score(10, 500))
    assert (str(small.record("Ann")), str(small.record("Ann", small.winter))) == ("3–2", "2–1")


def test_a_forfeit_declared_after_some_hands_takes_them_out(small):
    revise(small.boston, changes.declare(Result.forfeit(0), replaces=0), by=HOST)
    assert fractions(small.ledger, small.who("Ann"))["bostons"] == "0/4"


def test_no_attempts_is_a_dash_and_a_failure_is_nought(small):
    assert readings(small.ledger, small.who("Cal"))["nils"].value == "–"
    failed = readings(small.ledger, small.who("Bea"))["nils"]
    assert (failed.value, failed.basis) == ("0%", "0 of 1 nil")


@pytest.mark.parametrize(("share", "shown"), [(0.001, "1%"), (0.625, "63%"), (0.999, "99%")])
def test_rounding_never_makes_a_perfect_score(share, shown):
    assert percent(share) == shown


def test_a_hand_that_bids_itself_has_no_contract_and_no_bags(db):
    rules = STANDARD.but(target=100, first_hand_bids_itself=True)
    ann = ann_in(play(kit.league_game(kit.make_league(), rules), hand([1, 1, 1, 1], 13)))
    assert (ann["made"], ann["dealt"], ann["bags"], ann["bostons"]) == ("0/0", "0/0", "0/0", "1/1")


def test_a_team_bid_is_nobodys_own(db):
    game = kit.league_game(kit.make_league(), PRESETS["black"].but(target=50))
    ann = ann_in(play(game, hand([7, 4], [5, 2, 3, 3])))
    assert (ann["bid"], ann["books"], ann["own-books"]) == ("7/1", "8/1", "0/0")


def test_two_nils_have_no_contract_and_cover_nobody(db):
    game = kit.league_game(kit.make_league(), STANDARD.but(target=150))
    ann = ann_in(play(game, hand(["nil", 6, "nil", 6], [0, 7, 0, 6])))
    assert (ann["made"], ann["nils"], ann["covers"]) == ("0/0", "1/1", "0/0")
