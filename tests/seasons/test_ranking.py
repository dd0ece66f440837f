import random
from fractions import Fraction
from itertools import pairwise

import pytest

from seasons.engine.ranking import CRITERIA, DEFAULT_ORDER, rank
from seasons.engine.records import Record, tally

NAMES = dict(enumerate(["Aces", "Bags", "Cutters", "Deuces", "Eights", "Fives"], 1))
ACES, BAGS, CUTTERS, DEUCES, EIGHTS, FIVES = NAMES


def beat(winner, loser, points=(500, 400)):
    return winner, loser, None, None, "win", "loss", *points


def drew(home, away):
    return home, away, None, None, "draw", "draw", 505, 505


def forfeit(winner, loser):
    return winner, loser, None, None, "forfeit_win", "forfeit_loss", None, None


def records_of(games, entrants=None):
    entrants = entrants or {entrant for game in games for entrant in game[:4] if entrant}
    records = {entrant: Record() for entrant in entrants}
    tally(games, records)
    return records


def table(*games, **options):
    places = rank(records_of(games), NAMES, **options)
    return {NAMES[place.entrant]: (place.rank, place.note) for place in places}


def test_a_forfeit_counts_in_wins_and_losses_and_never_in_points():
    aces = records_of([beat(ACES, BAGS, (510, -30)), forfeit(ACES, BAGS), forfeit(BAGS, ACES)])[
        ACES
    ]
    assert (aces.wins, aces.losses, aces.forfeit_wins, aces.forfeit_losses) == (2, 1, 1, 1)
    assert (aces.points_for, aces.points_against, aces.average_margin) == (510, -30, 540)


def test_a_draw_is_half_a_win():
    aces = records_of([beat(ACES, BAGS), drew(ACES, BAGS)])[ACES]
    assert (aces.win_percentage, aces.won_lost) == (0.75, "1–0–1")


def test_streak_and_last_five_follow_the_order_played():
    games = [beat(ACES, BAGS)] * 3 + [drew(ACES, BAGS), beat(BAGS, ACES), forfeit(BAGS, ACES)]
    aces = records_of(games)[ACES]
    assert (aces.streak, aces.last_five) == ("L2", "WWDLL")


def test_head_to_head_beats_a_better_margin():
    places = table(
        beat(BAGS, ACES, (500, 490)),
        beat(ACES, CUTTERS, (500, 0)),
        beat(DEUCES, BAGS),
    )
    assert places == {
        "Deuces": (1, ""),
        "Bags": (2, "Ahead of Aces on head-to-head, 1–0."),
        "Aces": (3, "Behind Bags on head-to-head, 0–1."),
        "Cutters": (4, ""),
    }


def test_a_forfeit_counts_head_to_head():
    places = table(forfeit(BAGS, ACES), beat(ACES, CUTTERS), beat(DEUCES, BAGS))
    assert places["Bags"] == (2, "Ahead of Aces on head-to-head, 1–0.")


def test_a_ring_of_three_goes_to_average_margin():
    places = table(
        beat(ACES, BAGS, (500, 480)),
        beat(BAGS, CUTTERS, (500, 400)),
        beat(CUTTERS, ACES, (500, 410)),
    )
    level = "(head-to-head is tied)."
    assert places == {
        "Bags": (1, f"Ahead of Cutters on average margin, +40 to −5 {level}"),
        "Cutters": (
            2,
            f"Behind Bags and ahead of Aces on average margin {level}",
        ),
        "Aces": (3, f"Behind Cutters on average margin, −35 to −5 {level}"),
    }


def test_head_to_head_waits_until_all_the_tied_have_met():
    places = table(
        beat(ACES, BAGS, (500, 490)),
        beat(BAGS, DEUCES, (500, 100)),
        beat(CUTTERS, DEUCES, (500, 300)),
        beat(EIGHTS, ACES),
        beat(EIGHTS, CUTTERS),
    )
    assert list(places) == ["Eights", "Bags", "Cutters", "Aces", "Deuces"]
    assert places["Aces"][1].endswith("(not all have met).")


def test_those_still_level_start_again_from_head_to_head():
    # Margins: Aces +100, Bags and Cutters -50 each. Cutters scored more, but Bags beat them.
    places = table(
        beat(ACES, BAGS, (500, 200)),
        beat(BAGS, CUTTERS, (500, 300)),
        beat(CUTTERS, ACES, (600, 500)),
    )
    assert list(places) == ["Aces", "Bags", "Cutters"]
    assert places["Bags"][1] == (
        "Behind Aces on average margin, −50 to +100 (head-to-head is tied). "
        "Ahead of Cutters on head-to-head, 1–0."
    )


def test_teams_level_on_everything_share_a_rank():
    places = table(beat(ACES, CUTTERS), beat(BAGS, DEUCES))
    assert [place for place, _ in places.values()] == [1, 1, 3, 3]
    assert places["Aces"][1] == "Tied with Bags on everything, so they share the rank."


def test_unequal_records_are_never_called_level():
    games = [beat(BAGS, CUTTERS, (250, 150))] * 2 + [beat(ACES, DEUCES, (500, 400))]
    first, second = rank(records_of(games), NAMES)[:2]
    assert [(one.entrant, one.rank) for one in (first, second)] == [(BAGS, 1), (ACES, 1)]
    assert second.note.startswith("Shares the rank with Bags: their records differ")


def test_on_a_first_night_those_yet_to_play_need_no_tie_break():
    records = records_of([beat(ACES, DEUCES), forfeit(EIGHTS, BAGS)], set(NAMES))
    places = [(NAMES[one.entrant], one.rank, one.note) for one in rank(records, NAMES)]
    assert places[0][2] == "Ahead of Eights on average margin, +100 to 0 (they have not met)."
    assert places[2:4] == [("Cutters", 3, ""), ("Fives", 3, "")]
    assert places[4][:2] == ("Bags", 3)


def test_a_close_margin_is_shown_finely_enough_to_differ():
    wins = [beat(ACES, CUTTERS)] * 3 + [beat(BAGS, CUTTERS)] * 2
    assert "+100.3 to +100.0" in table(*wins, beat(BAGS, CUTTERS, (501, 400)))["Bags"][1]


@pytest.mark.parametrize(
    ("first", "leader"), [("win_percentage", "Aces"), ("wins", "Bags"), ("total_points", "Cutters")]
)
def test_the_organiser_chooses_what_ranks(first, leader):
    close = (500, 490)
    games = [beat(ACES, CUTTERS, close), *[beat(BAGS, CUTTERS, close)] * 2, beat(CUTTERS, BAGS)]
    assert next(iter(table(*games, criteria=[first, "average_margin"]))) == leader


def test_one_lucky_win_earns_no_rank_below_the_minimum():
    places = table(beat(ACES, BAGS), beat(BAGS, CUTTERS), beat(BAGS, CUTTERS), min_games=2)
    assert list(places) == ["Bags", "Cutters", "Aces"]
    assert places["Aces"] == (None, "Needs 1 more game for a rank.")


def test_where_partners_rotate_each_player_has_the_result():
    records = records_of([(1, 2, 3, 4, "win", "loss", 500, 300), (1, 3, 2, 4, "win", "loss", 9, 0)])
    assert [records[player].form for player in (1, 2, 3, 4)] == ["WW", "LW", "WL", "LL"]
    assert records[3].points_for == 500
    assert records[1].against({4}).form == "WW"
    assert records[1].against({3}).form == "W"


def random_season(size, chance):
    """Few games and few different scores, so that ties of every depth come up."""
    teams = range(1, size + 1)
    kinds = [beat, beat, lambda *pair: beat(*pair, (500, 300)), drew, forfeit]
    return [chance.choice(kinds)(*chance.sample(teams, 2)) for _ in range(size * 2)]


@pytest.mark.parametrize("size", range(2, 41))
def test_ranking_does_not_depend_on_the_order_of_the_input(size):
    chance = random.Random(size)
    names = {team: f"Team {team}" for team in range(1, size + 1)}
    for _ in range(5):
        games, criteria = random_season(size, chance), chance.sample(list(CRITERIA), 4)
        expected = rank(records_of(games, list(names)), names, criteria)
        chance.shuffle(games)
        swapped = [(b, a, d, c, f, e, h, g) for a, b, c, d, e, f, g, h in games]
        teams = chance.sample(list(names), size)
        assert rank(records_of(swapped, teams), names, criteria) == expected
        assert sorted(place.entrant for place in expected) == list(names)


@pytest.mark.parametrize("size", range(2, 41))
def test_better_records_rank_higher_and_every_tie_is_explained(size):
    names = {team: f"Team {team}" for team in range(1, size + 1)}
    games = random_season(size, random.Random(size))
    halves = {"win": 2, "forfeit_win": 2, "draw": 1, "loss": 0, "forfeit_loss": 0}
    earned = {
        team: [halves[game[4 + game.index(team)]] for game in games if team in game[:2]]
        for team in names
    }
    share = {team: Fraction(sum(got), 2 * len(got) or 1) for team, got in earned.items()}
    places = rank(records_of(games, list(names)), names, DEFAULT_ORDER)
    for position, (upper, lower) in enumerate(pairwise(places), 2):
        assert share[upper.entrant] >= share[lower.entrant]
        assert lower.rank in (upper.rank, position)
    for place in places:
        tied = list(share.values()).count(share[place.entrant]) > 1
        if earned[place.entrant]:
            assert bool(place.note) == tied
