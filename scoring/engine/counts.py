"""Works out a side's count: the books that go toward its contract, after nils and reneges."""

from scoring.engine.hand import SIDES, Hand, Pair
from scoring.engine.rules import Rules


def nil_books_rule(rules: Rules, hand: Hand, side: int) -> str:
    """What this side's nil bidders' books count for."""
    both_nil = len(hand.nil_seats(side)) == 2
    return "ignored" if both_nil and rules.double_nil != "separate" else rules.nil_books


def nil_books(hand: Hand, side: int) -> int:
    return sum(hand.books[seat] or 0 for seat in hand.nil_seats(side))


def count_before_reneges(rules: Rules, hand: Hand, side: int) -> int:
    helps = nil_books_rule(rules, hand, side) == "help_partner"
    return hand.side_books(side) - (0 if helps else nil_books(hand, side))


def counts(rules: Rules, hand: Hand, *, bids_itself: bool) -> Pair:
    held = [count_before_reneges(rules, hand, side) for side in SIDES]
    if rules.renege in ("lose_books", "give_books"):
        drops = [min(held[side], hand.reneges[side] * rules.renege_books) for side in SIDES]
        gains = drops[::-1] if rules.renege == "give_books" else [0, 0]
        held = [held[side] - drops[side] + gains[side] for side in SIDES]
    elif rules.renege == "set" and any(hand.reneges) and not bids_itself:
        held = [0 if hand.reneges[side] else hand.contract(side) for side in SIDES]
    return held[0], held[1]
