from collections import Counter
from itertools import combinations, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from seasons.engine.rotation import balance, draw, full_length, rotation
from seasons.engine.round_robin import Round, by_division, round_robin

WHIST_SIZES = (4, 5, 8, 9, 12, 13, 16, 17, 20, 21)


def entrants(count):
    """Not 0, 1, 2…, so that a place in the list is never mistaken for an entrant."""
    return [100 + 7 * number for number in range(count)]


def tables(rounds):
    return [table for one in rounds for table in one.tables]


def partnerships(rounds):
    return Counter(frozenset(side) for table in tables(rounds) for side in (table[:2], table[2:]))


def oppositions(rounds):
    return Counter(frozenset(two) for t in tables(rounds) for two in product(t[:2], t[2:]))


def all_pairs(everyone, times):
    return dict.fromkeys(map(frozenset, combinations(everyone, 2)), times)


def assert_fair(rounds, everyone, to_a_table):
    """Each round places everyone once, and byes are even wherever the season stops."""
    byes = dict.fromkeys(everyone, 0)
    for one in rounds:
        assert sorted([*sum(one.tables, ()), *one.byes]) == sorted(everyone)
        assert {len(table) for table in one.tables} == {to_a_table}
        assert len(one.byes) == len(everyone) % to_a_table
        for resting in one.byes:
            byes[resting] += 1
        assert max(byes.values()) - min(byes.values()) <= 1


@pytest.mark.parametrize("meetings", [1, 2])
@pytest.mark.parametrize("size", range(2, 41))
def test_every_team_meets_every_other_as_often_as_promised(size, meetings):
    teams = entrants(size)
    rounds = round_robin(teams, meetings)
    assert len(rounds) == meetings * (size if size % 2 else size - 1)
    assert Counter(map(frozenset, tables(rounds))) == all_pairs(teams, meetings)
    assert_fair(rounds, teams, 2)
    at_home = Counter(home for home, _ in tables(rounds))
    assert all(abs(2 * at_home[team] - meetings * (size - 1)) <= 1 for team in teams)


@given(st.lists(st.integers(2, 10), min_size=2, max_size=4), st.sampled_from([1, 2]))
def test_teams_meet_only_within_their_division(sizes, meetings):
    divisions = [range(100 * number, 100 * number + size) for number, size in enumerate(sizes)]
    rounds = by_division(divisions, meetings)
    promised = {two: meetings for teams in divisions for two in all_pairs(teams, meetings)}
    assert Counter(map(frozenset, tables(rounds))) == promised
    assert all(max(Counter(sum(one.tables, one.byes)).values()) == 1 for one in rounds)
    byes = Counter(team for one in rounds for team in one.byes)
    assert byes == {team: meetings for teams in divisions if len(teams) % 2 for team in teams}


@pytest.mark.parametrize("size", WHIST_SIZES)
def test_everyone_partners_everyone_once_and_opposes_everyone_twice(size):
    players = entrants(size)
    rounds = rotation(players)
    assert partnerships(rounds) == all_pairs(players, 1)
    assert oppositions(rounds) == all_pairs(players, 2)


@pytest.mark.parametrize("size", range(4, 41))
def test_a_full_rotation_repeats_no_partner_and_gives_all_the_same_byes(size):
    players = entrants(size)
    rounds = rotation(players)
    assert_fair(rounds, players, 4)
    assert max(partnerships(rounds).values()) == 1
    assert max(oppositions(rounds).values()) <= 4
    byes = Counter(player for one in rounds for player in one.byes)
    assert {byes[player] for player in players} == {size % 4}


@pytest.mark.parametrize("size", range(4, 41))
def test_a_short_rotation_is_balanced_too(size):
    players, length = entrants(size), max(size // 3, 2)
    rounds = rotation(players, length)
    assert len(rounds) == length
    assert_fair(rounds, players, 4)
    assert max(partnerships(rounds).values()) == 1
    assert max(oppositions(rounds).values()) <= 2


def test_eight_players_can_go_round_twice():
    players = entrants(8)
    assert partnerships(rotation(players, 2 * full_length(8))) == all_pairs(players, 2)


@pytest.mark.parametrize(
    ("played", "byes", "line"),
    [
        (
            [(1, 2, 3, 4), (1, 3, 2, 4), (1, 4, 2, 3)],
            [],
            "Everyone partners everyone once and opposes everyone twice. Nobody has a bye.",
        ),
        (
            [(1, 2, 3, 4), (1, 3, 2, 4)],
            [1],
            "Any two players are partners at most once and opponents once or twice."
            " Each player has a bye at most once.",
        ),
    ],
)
def test_a_line_says_how_balanced_a_schedule_is(played, byes, line):
    assert str(balance([1, 2, 3, 4], played, byes)) == line


@settings(max_examples=12)
@given(st.integers(4, 40))
def test_three_draws_on_a_drop_in_night_repeat_no_partner(size):
    players, night = entrants(size), []
    for _ in range(3):
        night.append(draw(players, night))
    assert_fair(night, players, 4)
    assert max(partnerships(night).values()) == 1


def test_a_draw_keeps_old_opponents_apart_where_it_can():
    first = draw(entrants(16))
    assert max(oppositions([first, draw(entrants(16), [first])]).values()) == 1


def test_a_draw_remembers_players_who_stayed_home_tonight():
    before = [Round(((1, 2, 3, 9),)), Round(((1, 3, 4, 9),))]
    assert set(partnerships([draw([1, 2, 3, 4], before)])) == {frozenset({1, 4}), frozenset({2, 3})}


def test_even_partnerships_put_the_strongest_with_the_weakest():
    before = [Round(((1, 4, 2, 3),))]
    even = draw([1, 2, 3, 4], before, strengths={1: 35.0, 2: 27.5, 4: 12.0})
    assert set(partnerships([even])) == {frozenset({1, 4}), frozenset({2, 3})}
