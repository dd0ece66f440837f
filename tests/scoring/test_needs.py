import re
from dataclasses import replace
from itertools import product
from random import Random

import pytest

from scoring.engine import PRESETS, STANDARD, Hand, Refusal, Sheet, blind_refusal, needs
from scoring.engine.gamefile import score_game
from tests.scoring.random_games import random_game

BLACK, TOURNAMENT = PRESETS["black"], PRESETS["tournament"]
ADVICE = re.compile(r"Bid (\d+)(?: and make it|, take (?:just|\d+–) ?(\d+)) to (win|reach \d+)")


@pytest.mark.parametrize(
    ("sheet", "expected"),
    [
        (Sheet(STANDARD, totals=(432, 189), bags=(2, 9)), "Bid 7 and make it to win"),
        (Sheet(STANDARD, totals=(432, 189), bags=(7, 0)), "Bid 7, take 7–9 to win"),
        (Sheet(STANDARD, totals=(439, 189), bags=(9, 0)), "Bid 7, take just 7 to win"),
        (Sheet(BLACK, totals=(430, 470)), "Bid 7 and make it to reach 500"),
        (Sheet(BLACK, totals=(490, 100)), "Bid 4 and make it to win"),
        (Sheet(STANDARD, totals=(495, 0)), "Bid 2, take 2–11 to win"),
        (Sheet(TOURNAMENT, totals=(160, 100)), "Bid 10 and make it to win"),
        (Sheet(TOURNAMENT, totals=(60, 0), sets=(0, 1)), "Make yours and set them to win"),
        (Sheet(BLACK.but(hand_limit=3), totals=(90, 120), played=2), "Bid 9 and make it to win"),
        (Sheet(BLACK.but(hand_limit=3), totals=(0, 200), played=2), "Last hand, 200 behind"),
        (Sheet(STANDARD, totals=(360, 0)), None),
        (Sheet(STANDARD, totals=(510, 0), winner=0), None),
    ],
)
def test_what_side_0_needs(sheet, expected):
    assert needs(sheet)[0] == expected


def test_calling_the_last_hand_brings_the_end_in_reach():
    sheet = Sheet(BLACK, totals=(120, 90), played=2)
    assert needs(sheet) == (None, None)
    assert needs(sheet, last=True) == ("Bid 6 and make it to win", "Bid 9 and make it to win")


def every_way_it_could_go(sheet, side, bid, took):
    """The next sheet for each contract, blind bid or single nil that the other side may try."""
    rules, left = sheet.rules, 13 - took
    may_go_blind = not blind_refusal(rules, sheet.totals, 1 - side)
    nils = [(None, None), *product(["nil", "blind_nil"][: 1 + may_go_blind], {0, left})]
    contracts = {rules.board, 2, 10, left, left + 1} & set(range(1, 14))
    for theirs, (nil, nil_took), blind in product(contracts, nils, {False, may_go_blind}):
        order = slice(None, None, -1 if side else 1)
        hand = Hand(
            bids=(*(None, nil)[order], None, None),
            team_bids=(bid, theirs)[order],
            books=(*(None, nil_took)[order], None, None),
            team_books=(took, left)[order],
            blind=(False, blind)[order],
        )
        try:
            yield replace(sheet, rules=rules.but(bidding="team")).after(hand)
        except Refusal:
            continue


def test_whatever_it_promises_comes_true_when_played():
    dice, kept = Random(2), {"win": 0, "reach": 0, "set": 0}
    for _ in range(250):
        game = random_game(dice)
        sheet = score_game(game | {"hands": game["hands"][:3]})
        for side, sentence in enumerate(needs(sheet)):
            assert len(sentence or "") <= 33
            if advice := ADVICE.fullmatch(sentence or ""):
                bid, most, goal = int(advice[1]), int(advice[2] or 13), advice[3].split()[0]
                assert bid >= max(sheet.rules.board, 1 if sheet.rules.team_bidding else 2)
                for took in range(bid, most + 1):
                    for after in every_way_it_could_go(sheet, side, bid, took):
                        reached = after.totals[side] >= sheet.rules.target
                        assert after.winner == side if goal == "win" else reached, game
                        kept[goal] += 1
            elif sentence == "Make yours and set them to win":
                bid = max(sheet.rules.board, 6)
                for after in every_way_it_could_go(sheet, side, bid, bid):
                    if after.rows[-1].sides[1 - side].was_set:
                        assert after.winner == side, game
                        kept["set"] += 1
            else:
                assert sentence is None or sentence.startswith("Last hand, ")
    assert min(kept.values()) > 20
