import json
from pathlib import Path
from random import Random

import pytest
from hypothesis import given

from scoring.engine import OPTIONS, STANDARD, Refusal, Rules
from scoring.engine.gamefile import game_dict, result_dict, score_game
from tests.scoring import plain_scorer
from tests.scoring.random_games import NUMBERS, WORDS, games, random_game

CASES = Path(__file__).parent.joinpath("cases/house-rules.jsonl").read_text(encoding="utf-8")


def scored(game):
    return json.loads(json.dumps(result_dict(score_game(game))))


def without_lines(result):
    for hand in result["hands"]:
        del hand["lines"]
    del result["warnings"]
    return result


@pytest.mark.parametrize("case", list(map(json.loads, CASES.splitlines())), ids=lambda c: c["name"])
def test_a_worked_case(case):
    if "refused_at" in case["expect"]:
        with pytest.raises(Refusal) as refusal:
            score_game(case)
        assert refusal.value.hand == case["expect"]["refused_at"]
    else:
        result = scored(case)
        result |= {key: [hand[key] for hand in result["hands"]] for key in ("totals", "bags")}
        assert {key: result[key] for key in case["expect"]} == case["expect"]


def test_a_second_scorer_agrees_under_random_mixes_of_every_option():
    assert set(NUMBERS | WORDS) == {"preset", *OPTIONS}
    dice, endings = Random(1), set()
    for _ in range(1500):
        game = random_game(dice)
        expected = plain_scorer.score(game["rules"], game["hands"])
        assert without_lines(scored(game)) == expected, game
        endings.add(expected["ended_by"])
    assert endings == {None, "renege", "boston", "sets", "floor", "target", "limit"}


@given(games)
def test_a_sides_lines_sum_to_its_points_and_points_to_its_total(game):
    result, totals = scored(game), [0, 0]
    for hand in result["hands"]:
        assert [sum(line["points"] for line in side) for side in hand["lines"]] == hand["points"]
        totals = [before + now for before, now in zip(totals, hand["points"], strict=True)]
        assert hand["totals"] == totals


@given(games)
def test_swapping_the_sides_swaps_the_result(game):
    def swapped(hand):
        return {
            key: [value[place ^ 1] for place in range(len(value))] if type(value) is list else value
            for key, value in hand.items()
        }

    result, other = scored(game), scored(game | {"hands": list(map(swapped, game["hands"]))})
    assert other["hands"] == list(map(swapped, result["hands"]))
    assert other["winner"] == {0: 1, 1: 0, None: None}[result["winner"]]
    assert other["ended_by"] == result["ended_by"]


@given(games)
def test_a_later_hand_never_changes_an_earlier_one(game):
    assert scored(game)["hands"][:-1] == scored(game | {"hands": game["hands"][:-1]})["hands"]


@given(games)
def test_a_game_written_out_scores_the_same(game):
    sheet = score_game(game)
    written = game_dict(sheet.rules, (row.hand for row in sheet.rows))
    assert set(written["rules"]) == {"preset", *OPTIONS}
    assert score_game(json.loads(json.dumps(written))) == sheet


@pytest.mark.parametrize(
    ("reneges", "totals", "winner"),
    [
        ([[1, 0], [0, 1]], [40 + 43, 42 - 40], None),
        ([[1, 0], [0, 0], [1, 0]], [40 + 43 + 40, 3 * 42], 1),
        ([[0, 0], [0, 2]], [2 * 43, 42 - 40], 0),
        ([[1, 1], [1, 1]], [2 * 40, 2 * -40], 0),  # both are out, so the higher total wins
    ],
)
def test_a_second_renege_is_scored_and_then_loses_the_game(reneges, totals, winner):
    hands = [{"bids": [2, 2, 2, 2], "team_books": [7, 6], "reneges": pair} for pair in reneges]
    result = scored({"rules": {"renege_limit": 2}, "hands": hands})
    assert (result["totals"], result["winner"]) == (totals, winner)
    assert result["ended_by"] == (None if winner is None else "renege")


def test_a_blind_nil_from_too_close_draws_a_warning_and_is_scored():
    hand = {"bids": ["blind_nil", 4, 5, 3], "books": [0, 4, 6, 3]}
    result = scored({"rules": {}, "hands": [hand]})
    assert result["totals"] == [200 + 51, 70]
    assert result["warnings"] == [
        "Hand 1: A side must be 100 behind to bid blind, and this side is not behind."
    ]


@pytest.mark.parametrize(
    ("name", "low", "high"),
    [
        ("target", 1, 10_000),
        ("floor", -10_000, 10_000),
        ("over_points", -10, 10),
        *((name, 0, 13) for name in ("board", "blind_bid_min", "renege_books")),
        *((name, 0, 10_000) for name in ("bag_penalty", "nil", "blind_nil", "blind_deficit")),
        *((name, 0, 10_000) for name in ("ten_bid_made", "ten_bid_set")),
        *((f"{name}_limit", 0, 1_000) for name in ("bag", "set", "set_streak", "hand", "time")),
        ("renege_limit", 0, 1_000),
    ],
)
def test_a_number_serves_up_to_its_limits_and_no_further(name, low, high):
    for value in (low, high):
        assert getattr(Rules.from_dict({name: value}), name) == value
    for value in (low - 1, high + 1, True, 1.5, "4", [4]):
        with pytest.raises(Refusal, match=f'"{name}" must be a whole number from {low:,} to'):
            Rules.from_dict({name: value})


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"bag_limt": 5}, '"bag_limt" is not an option. Did you mean "bag_limit"?'),
        ({"preset": "Black"}, 'Did you mean "black"?'),
        ({"preset": ["black"]}, 'not ["black"]'),
        ({"bag_carry": 1}, "must be true or false, not 1"),
        ({"bidding": "both"}, 'must be "individual" or "team", not "both"'),
        ({"target": None}, "not null"),
        ("standard", '"rules" must be an object'),
    ],
)
def test_wrong_rules_are_refused_with_the_cause(rules, words):
    with pytest.raises(Refusal) as refusal:
        Rules.from_dict(rules)
    assert words in str(refusal.value)
    assert refusal.value.hand is None


def test_rules_say_what_they_are_and_what_the_house_changed():
    rules = Rules.from_dict({"preset": "black", "target": 350, "floor": -200})
    assert rules.summary == "Team bids, board 4, to 350"
    assert rules.title == "Black Spades with 2 changes"
    assert STANDARD.but(floor=-200).changes_from(STANDARD) == ["Losing score: none → −200"]
