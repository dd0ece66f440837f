"""Random mixes of options, and legal games under them, as a game file gives them."""

from hypothesis import strategies as st

NUMBERS = {
    "target": [60, 150, 250, 350, 500, 10_000],
    "board": [0, 0, 0, 3, 4, 4, 7, 13],
    "over_points": [1, 1, 0, -1, -10, 10],
    "bag_limit": [10, 10, 0, 1, 3, 5],
    "bag_penalty": [100, 110, 50, 0],
    "nil": [100, 50, 0],
    "blind_nil": [200, 100, 0],
    "blind_deficit": [100, 0, 30],
    "blind_bid_min": [0, 6, 7, 1],
    "ten_bid_made": [0, 200, 50],
    "ten_bid_set": [0, 100],
    "set_limit": [0, 0, 1, 2, 3],
    "set_streak_limit": [0, 0, 0, 2],
    "floor": [None, None, -200, -60, 0],
    "hand_limit": [0, 0, 0, 2, 5],
    "time_limit": [0, 30],
    "renege_books": [3, 0, 1, 13],
    "renege_limit": [0, 0, 1, 2, 3],
}
WORDS = {
    "preset": ["standard", "black", "black_350", "tournament"],
    "bidding": ["individual", "team"],
    "bag_carry": [True, False],
    "set_penalty": ["bid", "short", "none"],
    "nil_books": ["help_partner", "bags_only", "ignored"],
    "double_nil": ["separate", "separate_no_bags", "joint", "barred"],
    "first_hand_bids_itself": [False, True],
    "boston_wins": [False, True],
    "renege": ["lose_books", "give_books", "set", "game"],
    "deck": ["standard", "joker_joker_deuce_deuce", "joker_joker_deuce", "joker_joker_ace"],
}


def random_rules(dice):
    return {name: dice.choice(values) for name, values in (NUMBERS | WORDS).items()}


def random_books(dice):
    ours = dice.choice([*range(14), 5, 6, 6, 7, 7, 8])
    first, second = (dice.choice([0, n, dice.randint(0, n)]) for n in (ours, 13 - ours))
    return [first, second, ours - first, 13 - ours - second]


def random_hand(dice, rules):
    if dice.random() < 0.05:
        return {"misdeal": True}
    hand = {
        "bids": [None] * 4,
        "team_bids": [None, None],
        "blind": [False, False],
        "books": random_books(dice),
        "reneges": [dice.choice([0] * 12 + [1, 2]) for _ in range(2)],
        "adjust": [dice.choice([0] * 12 + [25, -40]) for _ in range(2)],
        "last": dice.random() < 0.03,
    }
    kinds = [None] * 4 + [kind for kind in ("nil", "blind_nil") if rules[kind]]
    for side in (0, 1):
        bids = [dice.choice(kinds), dice.choice(kinds)]
        if all(bids) and rules["double_nil"] == "barred":
            bids[0] = None
        near = sum(hand["books"][side::2]) + dice.choice([-4, -2, -1, 0, 0, 1])
        contract = 0 if all(bids) else min(max(near, rules["board"], 2), 13)
        hand["blind"][side] = 0 < rules["blind_bid_min"] <= contract and dice.random() < 0.2
        if rules["bidding"] == "team":
            hand["team_bids"][side] = contract
        elif any(bids):
            bids = [bid or contract for bid in bids]
        else:
            bids = [contract // 2, contract - contract // 2]
        hand["bids"][side::2] = bids
    return hand


def random_game(dice):
    rules = random_rules(dice)
    return {"rules": rules, "hands": [random_hand(dice, rules) for _ in range(dice.randint(1, 9))]}


games = st.randoms(use_true_random=True).map(random_game)
