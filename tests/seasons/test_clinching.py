"""Playoff marks, needs and chances, against every way that a season could end."""

from copy import deepcopy
from dataclasses import replace
from itertools import combinations, permutations, product
from random import Random

import pytest

from seasons.engine import clinching
from seasons.engine.chances import playoff_chances
from seasons.engine.clinching import is_in, is_out, marks
from seasons.engine.needs import what_it_needs
from seasons.engine.race import Race
from seasons.engine.ranking import CRITERIA, DEFAULT_ORDER, rank
from seasons.engine.records import Record, tally

NAMES = dict(enumerate(["Aces", "Book Club", "Cutters", "Deuces", "Eights", "Fives"], 1))
# Every order that the season's settings allow: what ranks, then up to three tie-breaks.
ORDERS = [
    (first, *rest)
    for first in ("win_percentage", "wins", "total_points")
    for count in range(4)
    for rest in permutations([one for one in CRITERIA if one != first], count)
]
OUTCOMES = [("win", "loss"), ("loss", "win")]
RARE = [("draw", "draw"), ("forfeit_win", "forfeit_loss"), ("forfeit_loss", "forfeit_loss")]


def played(game, outcomes, points=(None, None)):
    home, away = ((*side, None) for side in game)
    return (home[0], away[0], home[1], away[1], *outcomes, *points)


def random_race(random, criteria, games_left, scores=range(10**6)):
    teams = list(NAMES)[: random.randint(4, 6)]
    size = 2 if random.random() < 0.2 else 1  # partners rotate

    def game():
        seats = random.sample(teams, 2 * size)
        return tuple(seats[:size]), tuple(seats[size:])

    records = {team: Record() for team in teams}
    for _ in range(random.randint(2, 12)):
        outcomes = random.choice(RARE if random.random() < 0.1 else OUTCOMES)
        tally([played(game(), outcomes, random.choices(scores, k=2))], records)
    for record in records.values():  # so that partners, and teams with no games, differ too
        record.points_for += random.choice(scores)
        record.scored += 1
    return Race(
        records,
        [game() for _ in range(games_left)],
        spots=random.randint(1, len(teams) - 1),
        criteria=criteria,
        min_games=random.choice([0, 0, 0, 3]),
        withdrawn=frozenset(random.sample(teams, random.choice([0, 0, 0, 1]))),
    )


def could(race, records, team):
    """Whether the team could make it, and could miss it, as an organizer picks among a tie."""
    places = rank(records, NAMES, race.criteria)
    if race.min_games:
        long = {one: records[one] for one in records if records[one].games >= race.min_games}
        short = {one: records[one] for one in records if one not in long}
        places = rank(long, NAMES, race.criteria)
        places += [replace(p, rank=p.rank + 99) for p in rank(short, NAMES, race.criteria)]
    ranks = {one.entrant: one.rank for one in places if one.entrant not in race.withdrawn}
    if team not in ranks:
        return False, True
    ahead = sum(other < ranks[team] for other in ranks.values())
    ahead_or_tied = sum(other <= ranks[team] for other in ranks.values())
    return ahead < race.spots, ahead_or_tied > race.spots


def brute_force(race):
    """Yields each finish's wins, with each team's `could` under its best and worst points."""
    playing = [team for team in race.records if race.games_of[team]]
    for outcomes in product(OUTCOMES, repeat=len(race.games)):
        records = deepcopy(race.records)
        tally(map(played, race.games, outcomes), records)

        def with_points(team, sign, records=records):
            extreme = {
                one: replace(records[one], points_for=10**12 * (sign if one == team else -sign))
                for one in playing
            }
            return could(race, records | extreme, team)

        wins = {team: records[team].wins - race.records[team].wins for team in records}
        yield wins, {team: (with_points(team, 1)[0], with_points(team, -1)[1]) for team in records}


def true_marks(finishes, teams):
    return (
        {team for team in teams if not any(one[team][1] for _, one in finishes)},
        {team for team in teams if not any(one[team][0] for _, one in finishes)},
    )


def test_marks_are_exact_under_every_ranking_order_and_the_bound_is_safe(monkeypatch):
    random, marked = Random(1), 0
    cases = [(criteria, random.randint(0, 4)) for criteria in [*ORDERS, *[DEFAULT_ORDER] * 60]]
    for criteria, games_left in [*cases, *[(DEFAULT_ORDER, 7)] * 12]:
        race = random_race(random, criteria, games_left)
        finishes = list(brute_force(race))
        clinched, out = true_marks(finishes, race.records)
        # The same question, supposing that two teams win about so many.
        team, rival = random.sample(list(race.records), 2)
        wins = random.choice(finishes)[0]
        given = {team: (wins[team], len(race.games_of[team])), rival: (0, wins[rival])}
        within = [f for f in finishes if f[0][team] >= wins[team] and f[0][rival] <= wins[rival]]
        then = tuple(map(bool, true_marks(within, [team])))

        monkeypatch.setattr(clinching, "MAX_EXACT_GAMES", 12)
        assert marks(race) == (clinched, out), race
        assert (is_in(race, team, given), is_out(race, team, given)) == then, (race, given)
        monkeypatch.setattr(clinching, "MAX_EXACT_GAMES", -1)
        bound = marks(race)
        assert bound.clinched <= clinched, race
        assert bound.out <= out, race
        assert is_in(race, team, given) <= then[0], (race, given)
        assert is_out(race, team, given) <= then[1], (race, given)
        marked += len(bound.clinched) + len(bound.out)
    assert marked > len(ORDERS)


def test_no_real_finish_contradicts_a_mark_even_when_points_tie():
    random = Random(2)
    for criteria in ORDERS:
        race = random_race(random, criteria, random.randint(1, 5), scores=[0, 100])
        clinched, out = marks(race)
        for _ in range(4):
            records = deepcopy(race.records)
            for game in race.games:
                points = random.choices([-100, 0, 100], k=2)
                tally([played(game, random.choice(OUTCOMES), points)], records)
            assert not any(could(race, records, team)[1] for team in clinched), race
            assert not any(could(race, records, team)[0] for team in out), race


def race_of(wins, games, spots, criteria=("wins",)):
    """Team 1 has `wins[0]` wins, and so on. `games` are pairs of teams, such as "12 34"."""
    records = {team: Record() for team in range(1, len(wins) + 1)}
    for team, count in enumerate(wins, 1):
        tally([played(((team,), (99,)), OUTCOMES[0])] * count, records)
    return Race(records, [((int(a),), (int(b),)) for a, b in games.split()], spots, criteria)


def test_twelve_games_left_are_searched_for_what_no_bound_can_see():
    # Teams 2 and 3 meet 11 times, so one of them wins 6, and team 1 can reach only 5.
    assert marks(race_of([4, 0, 0, 0], "23 " * 11 + "14", spots=1)).out == {1, 4}


@pytest.mark.parametrize(
    ("wins", "games", "spots", "sentence"),
    [
        ([5, 3, 0], "12", 1, "You’ve clinched a playoff spot."),
        ([1, 3, 0], "13", 1, "You’re out of the playoff race."),
        ([6, 7, 0], "13 13 13 13 13", 1, "Win 2 of your last 5 and you’re in."),
        ([6, 7, 0], "13 13", 1, "Win out and you’re in."),
        ([3, 3, 0], "12", 1, "Win your last game and you’re in."),
        ([3, 5, 0], "13 13 23", 1, "You need to win out, and Book Club to lose one."),
        ([3, 5, 0], "13 13 23 23", 1, "You need to win out, and Book Club to lose two."),
        (
            [3, 4, 0],
            "12 23",
            1,
            "You need to win your last game, and Book Club to lose one other game.",
        ),
        ([4, 4, 0], "13 13 23 23", 1, "Win out, and you’re in if Book Club loses one."),
        ([4, 4, 0], "23", 1, "You need Book Club to lose one."),
        ([3, 4, 0], "13", 1, "You need to win your last game, and even that may not be enough."),
        ([3, 3, 0], "", 1, "You’re tied for the last spot, so an organizer picks."),
    ],
)
def test_what_a_team_needs(wins, games, spots, sentence):
    assert what_it_needs(race_of(wins, games, spots), 1, NAMES) == sentence


def test_chances_match_the_arithmetic_and_repeat():
    # The leader of a best of three needs one of two: 1 − 0.3 × 0.3.
    race = race_of([3, 2, 0], "12 12", spots=1)
    chances = playoff_chances(race, marks(race), [0.7, 0.7], 500)
    assert chances == pytest.approx({1: 0.91, 2: 0.09, 3: 0}, abs=0.02)
    assert chances == playoff_chances(race, marks(race), [0.7, 0.7], 500)


def test_chances_add_up_to_the_spots_and_only_a_mark_is_certain():
    games = " ".join(f"{a}{b}" for a, b in combinations("12345", 2))
    race = race_of([4, 2, 2, 1, 0], games, spots=2, criteria=("wins", *DEFAULT_ORDER[1:]))
    chances = playoff_chances(race, marks(race), [0.99] * 10, 500)
    assert sum(chances.values()) == pytest.approx(2, abs=0.005)
    assert all(0 < chance < 1 for chance in chances.values())
