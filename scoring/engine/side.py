"""One side's points for one hand, as labeled lines."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from scoring.engine.counts import count_before_reneges, nil_books, nil_books_rule
from scoring.engine.hand import BLIND_NIL, Hand
from scoring.engine.options import some
from scoring.engine.rules import Rules

TEN_BID = 10
LineKind = Literal["nil", "failed_nil", "renege", "made", "set", "overs", "bag_penalty", "adjust"]


@dataclass(frozen=True, slots=True)
class Line:
    label: str
    points: int
    kind: LineKind
    seat: int | None = None  # whose nil it was


@dataclass(frozen=True, slots=True)
class SideScore:
    lines: tuple[Line, ...] = ()
    points: int = 0
    bags: int = 0  # the running count after this hand
    new_bags: int = 0
    penalties: int = 0
    was_set: bool = False


def score_side(rules: Rules, hand: Hand, side: int, *, count: int, bags_before: int) -> SideScore:
    contract = hand.contract(side)
    flat = bool(rules.ten_bid_made) and contract >= TEN_BID
    was_set = count < contract
    overs = 0 if was_set or flat else count - contract
    only_bags = nil_books_rule(rules, hand, side) == "bags_only"
    nil_overs = nil_books(hand, side) if only_bags else 0
    penalties, bags = _settle_bags(rules, bags_before + overs + nil_overs)

    lines = [*_nil_lines(rules, hand, side), *_renege_lines(rules, hand, side, count)]
    if contract:
        lines.append(_contract_line(rules, contract, count, blind=hand.blind[side], flat=flat))
    for number, suffix in ((overs, ""), (nil_overs, " from the nil")):
        if number:
            lines.append(Line(some(number, "over") + suffix, number * rules.over_points, "overs"))
    if penalties:
        label = f"{rules.bag_limit} bags" if rules.bag_limit > 1 else "Bag"
        label += {1: "", 2: ", twice"}.get(penalties, f", {penalties} times")
        lines.append(Line(label, -penalties * rules.bag_penalty, "bag_penalty"))
    lines += _adjust_lines(hand, side)
    return SideScore(tuple(lines), _sum(lines), bags, overs + nil_overs, penalties, was_set)


def score_unbid_side(rules: Rules, hand: Hand, side: int, *, count: int) -> SideScore:
    """Scores a first hand that bids itself: 10 points a book, with no bags and no set."""
    lines = [
        *_renege_lines(rules, hand, side, count),
        Line(f"Bid itself, {some(count, 'book')}", 10 * count, "made"),
        *_adjust_lines(hand, side),
    ]
    return SideScore(tuple(lines), _sum(lines))


def _settle_bags(rules: Rules, bags: int) -> tuple[int, int]:
    """The number of penalties that these bags draw, and the bags left afterward."""
    if not rules.bag_limit or bags < rules.bag_limit:
        return 0, bags
    penalties, left = divmod(bags, rules.bag_limit)
    return penalties, left if rules.bag_carry else 0


def _nil_lines(rules: Rules, hand: Hand, side: int) -> Iterator[Line]:
    seats = hand.nil_seats(side)
    both_fail = len(seats) == 2 and rules.double_nil == "joint" and nil_books(hand, side)
    for seat in seats:
        blind = hand.bids[seat] == BLIND_NIL
        name, value = ("Blind nil", rules.blind_nil) if blind else ("Nil", rules.nil)
        if took := hand.books[seat]:
            yield Line(f"{name}, took {took}", -value, "failed_nil", seat)
        elif both_fail:
            yield Line(f"{name}, lost with partner's", -value, "failed_nil", seat)
        else:
            yield Line(f"{name}, made it", value, "nil", seat)


def _renege_lines(rules: Rules, hand: Hand, side: int, count: int) -> Iterator[Line]:
    """A line of 0 points that explains why the count differs from the books taken."""
    held = count_before_reneges(rules, hand, side)
    if hand.reneges[side] or count != held:
        label = "Renege" if hand.reneges[side] else "Their renege"
        if count != held:
            label += f": {held} {'counts' if held == 1 else 'count'} as {count}"
        yield Line(label, 0, "renege")


def _contract_line(rules: Rules, contract: int, count: int, *, blind: bool, flat: bool) -> Line:
    bid = f"{'Blind' if blind else 'Bid'} {contract}"
    if count >= contract:
        points = rules.ten_bid_made if flat else contract * (20 if blind else 10)
        return Line(f"{bid}, made it", points, "made")
    short = contract - count
    books_lost = {"bid": contract, "short": short, "none": 0}[rules.set_penalty]
    return Line(f"{bid}, set by {short}", -(rules.ten_bid_set if flat else 10 * books_lost), "set")


def _adjust_lines(hand: Hand, side: int) -> Iterator[Line]:
    if hand.adjust[side]:
        label = f"Adjustment: {hand.note}" if hand.note else "Adjustment"
        yield Line(label, hand.adjust[side], "adjust")


def _sum(lines: list[Line]) -> int:
    return sum(line.points for line in lines)
