"""Pairing by record, finishing times and payouts."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from seasons.engine.knockout import Place
from tournaments.engine.pairing import first_round_order, pair_round
from tournaments.engine.payouts import payouts
from tournaments.engine.timing import Plan, remedies


def can_pair_afresh(teams, met):
    return not teams or any(
        frozenset((teams[0], other)) not in met
        and can_pair_afresh([team for team in teams[1:] if team != other], met)
        for other in teams[1:]
    )


@pytest.mark.parametrize("size", range(3, 129))
def test_rounds_repeat_no_pairing_that_could_be_avoided_and_share_out_byes(size):
    random, teams = Random(size), list(range(1, size + 1))
    wins, byes, met = Counter(), Counter(dict.fromkeys(teams, 0)), set()
    for _ in range(12):
        paired = pair_round(sorted(teams, key=lambda team: -wins[team]), met, byes)
        seated = [team for pair in paired.pairs for team in pair]
        assert sorted([*seated, *filter(None, [paired.bye])]) == teams
        if any(frozenset(pair) in met for pair in paired.pairs):
            due_a_bye = [t for t in teams if byes[t] == min(byes.values())] if size % 2 else [None]
            for bye in due_a_bye:
                assert not can_pair_afresh([team for team in teams if team != bye], met)
        met |= set(map(frozenset, paired.pairs))
        wins.update(random.choice(pair) for pair in paired.pairs)
        byes.update(filter(None, [paired.bye]))
        assert max(byes.values()) - min(byes.values()) <= 1


def test_the_leaders_meet_unless_that_forces_a_rematch_below():
    assert pair_round([1, 2, 3, 4], set(), {}).pairs == ((1, 2), (3, 4))
    assert pair_round([1, 2, 3, 4], {frozenset((3, 4))}, {}).pairs == ((1, 3), (2, 4))


def test_when_all_have_met_they_are_paired_anyway():
    everyone = set(map(frozenset, combinations(range(1, 5), 2)))
    assert pair_round([1, 2, 3, 4], everyone, {}).pairs == ((1, 2), (3, 4))


def test_the_first_round_sets_the_top_half_against_the_bottom_half():
    paired = pair_round(first_round_order([1, 2, 3, 4, 5]), set(), {})
    assert (paired.pairs, paired.bye) == (((1, 3), (2, 4)), 5)


@pytest.mark.parametrize(
    ("plan", "teams", "tables", "waves", "sure_games"),
    [
        (Plan(double=True, reset_final=True), 22, 8, 11, 2),
        (Plan(), 22, 8, 5, 1),
        (Plan(), 8, 1, 7, 1),
        (Plan(best_of=3, final_best_of=5), 4, 2, 3 + 5, 2),
        (Plan(best_of=3), 3, 1, 3 + 1, 1),
        (Plan(rounds=4), 22, 8, 4 * 2, 4),
        (Plan(rounds=4, cut=4), 17, 8, 4 + 2, 3),
    ],
)
def test_how_long_a_format_takes(plan, teams, tables, waves, sure_games):
    assert (plan.waves(teams, tables), plan.sure_games(teams)) == (waves, sure_games)


def test_what_would_make_four_rounds_fit_five_hours():
    # 22 teams on 8 tables take two waves a round: 8 waves of 40 minutes, where 7 fit.
    found = remedies(Plan(rounds=4), 22, 8, 40, 300)
    assert (found.tables, found.minutes, found.teams, found.rounds) == (11, 37, 17, 3)


def test_no_number_of_tables_shortens_the_longest_road():
    assert remedies(Plan(double=True, reset_final=True), 22, 8, 40, 300).tables is None


def test_teams_that_share_a_place_share_what_it_covers():
    places = {1: Place(1, 1), 2: Place(2, 2), 3: Place(3, 4), 4: Place(3, 4), 5: Place(5, 5)}
    assert payouts(10_000, [60, 30, 10], places) == {1: 6000, 2: 3000, 3: 500, 4: 500, 5: 0}
