"""Sitting out, partners and opponents come around evenly."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

from seasons.engine.next_table import next_table


def night(present, games, so_far=(), earlier=()):
    tables = tuple(so_far)
    for _ in range(games):
        tables += (next_table(tuple(present), tables, earlier),)
    return tables


def partners(tables):
    return Counter(frozenset(side) for table in tables for side in (table[:2], table[2:]))


def opponents(tables):
    return Counter(frozenset([a, b]) for table in tables for a in table[:2] for b in table[2:])


def spread(counts, present):
    games = [counts[frozenset(two)] for two in combinations(present, 2)]
    return max(games) - min(games)


@pytest.mark.parametrize(("size", "games"), [(4, 3), (5, 5), (5, 10)])
def test_four_or_five_go_exactly_around(size, games):
    tables = night(range(size), games)
    assert spread(partners(tables), range(size)) == spread(opponents(tables), range(size)) == 0


@pytest.mark.parametrize("size", [5, 6, 7])
def test_nobody_gets_ahead_in_games_or_sits_twice_and_no_partners_repeat_early(size):
    present = range(size)
    tables = night(present, 10)
    for games in range(1, 11):
        played = Counter(player for table in tables[:games] for player in table)
        assert max(played.values()) - min(played[one] for one in present) <= 1
    assert all({*one, *other} == set(present) for one, other in pairwise(tables))
    assert max(partners(tables[:size]).values()) == 1
    assert spread(opponents(tables), present) <= 2


def test_a_latecomer_plays_next_and_then_takes_turns():
    tables = night(range(6), 6, so_far=night(range(5), 5))[5:]
    assert 5 in tables[0]
    assert sum(5 in table for table in tables) <= 5


def test_a_new_night_does_not_begin_as_the_last_one_did():
    earlier = ()
    for _ in range(3):
        earlier += night(range(4), 1, earlier=earlier)
    assert set(partners(earlier).values()) == {1}


def test_the_game_just_played_is_never_seated_again():
    tonight = ((1, 3, 2, 4), (1, 4, 2, 3), (1, 2, 3, 4))
    assert next_table((1, 2, 3, 4), tonight) in tonight[:2]
