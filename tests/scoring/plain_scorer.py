"""A second scorer, as plain as can be, on a game file's dicts. It shares no code with the engine.

It takes legal games with every option spelled out and all four players' books.
"""


def score(rules, hands):
    totals, bags, sets, streak = [0, 0], [0, 0], [0, 0], [0, 0]
    reneges = [0, 0]
    played, last, winner, ended_by, rows = 0, False, None, None, []
    for hand in hands:
        points, counted = [0, 0], ended_by is None
        if counted and not hand.get("misdeal"):
            unbid = rules["first_hand_bids_itself"] and played == 0
            played += 1
            last = last or hand.get("last", False)
            sides = [read_side(rules, hand, side, unbid) for side in (0, 1)]
            move_counts(rules, sides, hand["reneges"], unbid)
            for side, facts in enumerate(sides):
                points[side], new_bags, was_set = side_points(rules, facts, unbid)
                bags[side] += new_bags
                penalized = False
                while rules["bag_limit"] and bags[side] >= rules["bag_limit"]:
                    bags[side] -= rules["bag_limit"]
                    points[side] -= rules["bag_penalty"]
                    penalized = True
                if penalized and not rules["bag_carry"]:
                    bags[side] = 0
                points[side] += hand["adjust"][side]
                totals[side] += points[side]
                sets[side] += was_set
                reneges[side] += hand["reneges"][side]
                streak[side] = streak[side] + 1 if was_set else 0
            at_limit = last or (rules["hand_limit"] and played >= rules["hand_limit"])
            winner, ended_by = ending(rules, hand, totals, sets, streak, reneges, at_limit)
        rows.append({"points": points, "totals": totals[:], "bags": bags[:], "counted": counted})
    return {"hands": rows, "totals": totals, "winner": winner, "ended_by": ended_by}


def read_side(rules, hand, side, unbid):
    seats = (side, side + 2)
    facts = {"count": sum(hand["books"][seat] for seat in seats), "nil_points": 0, "nil_bags": 0}
    if unbid:
        return facts
    nils = [seat for seat in seats if hand["bids"][seat] in ("nil", "blind_nil")]
    taken = sum(hand["books"][seat] for seat in nils)
    for seat in nils:
        failed = hand["books"][seat] > 0
        if len(nils) == 2 and rules["double_nil"] == "joint":
            failed = taken > 0
        facts["nil_points"] += rules[hand["bids"][seat]] * (-1 if failed else 1)
    if len(nils) == 2 and rules["double_nil"] in ("joint", "separate_no_bags"):
        facts["count"] = 0
    elif rules["nil_books"] == "ignored":
        facts["count"] -= taken
    elif rules["nil_books"] == "bags_only":
        facts["count"] -= taken
        facts["nil_bags"] = taken
    if rules["bidding"] == "team":
        facts["contract"] = hand["team_bids"][side]
    else:
        facts["contract"] = sum(hand["bids"][seat] for seat in seats if seat not in nils)
    facts["blind"] = hand["blind"][side]
    return facts


def move_counts(rules, sides, reneges, unbid):
    dropped = [0, 0]
    for side, facts in enumerate(sides):
        if rules["renege"] in ("lose_books", "give_books"):
            left = max(facts["count"] - reneges[side] * rules["renege_books"], 0)
            dropped[side], facts["count"] = facts["count"] - left, left
        elif rules["renege"] == "set" and not unbid and reneges != [0, 0]:
            facts["count"] = 0 if reneges[side] else facts["contract"]
    if rules["renege"] == "give_books":
        sides[0]["count"] += dropped[1]
        sides[1]["count"] += dropped[0]


def side_points(rules, facts, unbid):
    """Points before bag penalties, new bags, and whether the side was set."""
    if unbid:
        return 10 * facts["count"], 0, False
    contract, count, overs = facts["contract"], facts["count"], facts["nil_bags"]
    if rules["ten_bid_made"] and contract >= 10:
        points = rules["ten_bid_made"] if count >= contract else -rules["ten_bid_set"]
    elif count >= contract:
        points = contract * (20 if facts["blind"] else 10)
        overs += count - contract
    elif rules["set_penalty"] == "bid":
        points = -10 * contract
    elif rules["set_penalty"] == "short":
        points = -10 * (contract - count)
    else:
        points = 0
    return points + facts["nil_points"] + overs * rules["over_points"], overs, count < contract


def ending(rules, hand, totals, sets, streak, reneges, at_limit):
    def out_on_reneges(side):
        if rules["renege_limit"] and reneges[side] >= rules["renege_limit"]:
            return True
        return rules["renege"] == "game" and hand["reneges"][side]

    def out_on_sets(side):
        if rules["set_limit"] and sets[side] >= rules["set_limit"]:
            return True
        return rules["set_streak_limit"] and streak[side] >= rules["set_streak_limit"]

    for name, wins, applies in [
        ("renege", False, out_on_reneges),
        ("boston", True, lambda side: rules["boston_wins"] and sum(hand["books"][side::2]) == 13),
        ("sets", False, out_on_sets),
        ("floor", False, lambda s: rules["floor"] is not None and totals[s] <= rules["floor"]),
        ("target", True, lambda side: totals[side] >= rules["target"]),
        ("limit", True, lambda side: at_limit),
    ]:
        if applies(0) and applies(1):
            return (None, None) if totals[0] == totals[1] else (totals.index(max(totals)), name)
        for side in (0, 1):
            if applies(side):
                return (side if wins else 1 - side), name
    return None, None
