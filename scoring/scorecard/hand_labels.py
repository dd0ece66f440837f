"""A hand and a game in the few words that fit on a scorecard."""

from dataclasses import replace

from common.words import some
from scoring.card import Card
from scoring.engine import BLIND_NIL, NIL, SIDES, Hand, Row, Rules
from scoring.results import FINAL_SCORE, FORFEIT, RULING, WINNER_ONLY

_NILS = {NIL: "nil", BLIND_NIL: "blind nil"}


def bid_words(hand: Hand, side: int) -> str:
    """Such as "7", "nil + 4" or "blind 6". Empty before the side has bid."""
    parts = [_NILS[str(hand.bids[seat])] for seat in hand.nil_seats(side)]
    if contract := hand.contract(side):
        parts.append(f"blind {contract}" if hand.blind[side] else str(contract))
    return " + ".join(parts)


def play_words(hand: Hand, side: int) -> str:
    bid, took = bid_words(hand, side), hand.side_books(side)
    if not bid:
        return f"Took {took}"
    return f"Bid {bid}, took {took}" if bid.isdigit() else f"{bid.capitalize()}, took {took}"


def full_words(hand: Hand, side: int) -> str:
    """Every fact of a side's hand, to tell two versions of it apart."""
    if hand.misdeal:
        return "Misdeal"
    words = [play_words(hand, side)]
    if all(isinstance(bid, int) for bid in hand.bids[side::2]):
        words.append("bids of {} and {}".format(*hand.bids[side::2]))
    if own := [str(books) for books in hand.books[side::2] if books is not None]:
        words.append(f"own books {' and '.join(own)}")
    words += ["renege"] * min(hand.reneges[side], 3) + ["last hand"] * hand.last
    if hand.adjust[side]:
        words.append(f"{hand.adjust[side]:+d} for “{hand.note}”")
    return "; ".join(words)


def helped_by_renege(card: Card, hand: Hand) -> list[int]:
    """Offenders whose penalty only takes away bags."""
    if not any(hand.reneges):
        return []
    versions = (hand, replace(hand, reneges=Hand.reneges))
    guilty, clean = (card.sheet.after(one).rows[-1].sides for one in versions)
    return [
        side
        for side in SIDES
        if hand.reneges[side]
        and not 0 < card.rules.renege_limit <= card.sheet.reneges[side] + hand.reneges[side]
        and not guilty[side].was_set
        and guilty[side].new_bags < clean[side].new_bags
        and (card.rules.bag_limit or card.rules.over_points < 0)
    ]


def note_words(row: Row, side: int) -> str:
    """What stands out in a side's hand, beyond its bid and books."""
    words = {
        "set": "set",
        "nil": "nil made",
        "failed_nil": "nil lost",
        "bag_penalty": "bag penalty",
        "adjust": "adjusted",
    }
    notes = [words[line.kind] for line in row.sides[side].lines if line.kind in words]
    return ", ".join(dict.fromkeys(notes + ["renege"] * row.hand.reneges[side]))


def ending_words(card: Card, ended_by: str) -> str:
    rules, hands = card.rules, sum(row.counted for row in card.sheet.rows)
    reneged = (
        f"A renege on hand {hands} gave the game away"
        if rules.renege == "game"
        else f"The other side reneged once too often, on hand {hands}"
    )
    return {
        "target": f"Reached {rules.target} on hand {hands}",
        "boston": f"A Boston on hand {hands}: all 13 books",
        "renege": reneged,
        "sets": f"The other side was set once too often, on hand {hands}",
        "floor": f"The other side sank to {rules.floor} on hand {hands}",
        "limit": f"Ahead when the last hand, hand {hands}, was played",
        FINAL_SCORE: "Entered as a final score",
        FORFEIT: "By forfeit",
        WINNER_ONLY: "No score was kept",
        RULING: "Declared by an organizer",
    }[ended_by]


def renege_penalty(rules: Rules) -> str:
    books = some(rules.renege_books, "book")
    penalty = {
        "lose_books": f"Each renege costs the side {books}.",
        "give_books": f"Each renege hands {books} to the other side.",
        "set": "A renege sets the side, and the other side makes its bid.",
        "game": "A renege loses the game.",
    }[rules.renege]
    if rules.renege_limit and rules.renege != "game":
        return f"{penalty} A side loses the game at {some(rules.renege_limit, 'renege')}."
    return penalty
