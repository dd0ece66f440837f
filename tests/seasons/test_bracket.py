import random
from collections import Counter

import pytest

from seasons.engine.bracket import Series, draw, onward, overturned, round_name, rounds_for

SIZES = range(2, 41)


def play_out(size, pick, third_place=False):
    """Teams are numbered by their seed. `pick` chooses the winner of two."""
    played = {}
    while True:
        matches = draw(range(1, size + 1), played, third_place=third_place)
        ready = [match for match in matches.values() if match.sound and not match.series]
        if not ready:
            return matches, played
        for match in ready:
            played[match.spot] = Series(match.due, 1, (pick(match.due),))


def test_eight_teams_meet_in_the_usual_order():
    first_round = [m.due for m in draw(range(1, 9), {}).values() if m.spot[0] == 1]
    assert first_round == [(1, 8), (4, 5), (2, 7), (3, 6)]


@pytest.mark.parametrize("size", SIZES)
def test_everyone_is_drawn_once_and_the_top_seeds_get_the_byes(size):
    first_round = [m for m in draw(range(1, size + 1), {}).values() if m.spot[0] == 1]
    assert sorted(team for m in first_round for team in m.due if team) == list(range(1, size + 1))
    lines = next(2**power for power in range(7) if 2**power >= size)
    assert sorted(m.winner for m in first_round if m.bye) == list(range(1, lines - size + 1))


@pytest.mark.parametrize("size", SIZES)
def test_everyone_but_the_champion_loses_once_and_nobody_is_at_two_tables(size):
    matches, played = play_out(size, random.Random(size).choice)
    champion = matches[rounds_for(size), 0].winner
    assert Counter(matches[spot].loser for spot in played) == Counter(
        team for team in range(1, size + 1) if team != champion
    )
    seats = Counter((spot[0], team) for spot, series in played.items() for team in series.teams)
    assert set(seats.values()) == {1}


@pytest.mark.parametrize("size", SIZES)
def test_without_upsets_the_top_four_finish_in_order(size):
    matches, _ = play_out(size, min, third_place=True)
    last = rounds_for(size)
    assert (matches[last, 0].winner, matches[last, 0].loser) == (1, 2)
    if size >= 4:
        assert (matches[last, 1].winner, matches[last, 1].loser) == (3, 4)
    else:
        assert (last, 1) not in matches


@pytest.mark.parametrize("size", SIZES[1:])
def test_an_overturned_match_is_the_only_question_and_holds_back_the_champion(size):
    chance = random.Random(size)
    matches, played = play_out(size, chance.choice, third_place=True)
    spot = chance.choice([spot for spot in played if spot[0] < rounds_for(size)])
    played[spot] = Series(played[spot].teams, 1, (matches[spot].loser,))
    after = draw(range(1, size + 1), played, third_place=True)
    assert [match.spot for match in overturned(after)] == [spot]
    assert after[rounds_for(size), 0].winner is None
    assert all(after[other] == matches[other] for other in after.keys() - onward(after, [spot]))


@pytest.mark.parametrize(
    ("best_of", "winners", "over", "winner"),
    [
        (1, (2,), True, 2),
        (3, (1,), False, None),
        (3, (1, 1), True, 1),
        (3, (1, 2), False, None),
        (3, (1, 2, 2), True, 2),
        (5, (1, 1, 2, 2), False, None),
        (5, (2, 2, 2), True, 2),
        (1, (None,), True, None),
        (3, (1, None, 2), True, None),
        (3, (None, None, 2), True, 2),
    ],
)
def test_a_series_ends_when_the_lead_cannot_be_caught(best_of, winners, over, winner):
    series = Series((1, 2), best_of, winners)
    assert (series.over, series.winner) == (over, winner)


def test_rounds_are_named_from_the_final_back():
    names = [round_name(spot, 12) for spot in [(1, 3), (2, 1), (3, 1), (4, 0), (4, 1)]]
    assert names == ["Round 1", "Quarter-final", "Semi-final", "Final", "Third place"]
