"""Whether the rules allow a hand."""

from scoring.engine.hand import BLIND_NIL, BOOKS, NIL, SIDES, Hand, Pair
from scoring.engine.refusal import Refusal
from scoring.engine.rules import Rules


def check_hand(rules: Rules, hand: Hand, *, bids_itself: bool) -> None:
    if hand.misdeal:
        return
    if not bids_itself:
        check_bids(rules, hand)
    _check_books(hand, bids_itself=bids_itself)


def check_bids(rules: Rules, hand: Hand, *, so_far: bool = False) -> None:
    """Raises Refusal if the rules forbid a bid. With `so_far`, bids may still be missing."""
    _check_bid_kinds(rules, hand)
    for side in SIDES:
        if has_bid(rules, hand, side):
            _check_contract(rules, hand, side)
        elif not so_far:
            raise Refusal("A bid is missing. Enter every bid before the books.")


def has_bid(rules: Rules, hand: Hand, side: int) -> bool:
    if rules.team_bidding:
        return hand.team_bids[side] is not None or len(hand.nil_seats(side)) == 2
    return None not in hand.bids[side::2]


def blind_refusal(rules: Rules, totals: Pair, side: int) -> str | None:
    """Why this side may not bid anything blind at these totals, or None if it may."""
    behind = totals[1 - side] - totals[side]
    if not rules.blind_deficit or behind >= rules.blind_deficit:
        return None
    stands = f"is only {behind} behind" if behind > 0 else "is not behind"
    return f"A side must be {rules.blind_deficit} behind to bid blind, and this side {stands}."


def _check_bid_kinds(rules: Rules, hand: Hand) -> None:
    if NIL in hand.bids and not rules.nil:
        raise Refusal("These rules have no nil. Bid a number, or pick other rules.")
    if BLIND_NIL in hand.bids and not rules.blind_nil:
        raise Refusal("These rules have no blind nil. Change the bid, or pick other rules.")
    if any(hand.blind) and not rules.blind_bid_min:
        raise Refusal("These rules have no blind contract. Change the bid, or pick other rules.")
    if rules.team_bidding and any(isinstance(bid, int) for bid in hand.bids):
        raise Refusal("These rules take one bid for each side, not one for each player.")
    if not rules.team_bidding and hand.team_bids != (None, None):
        raise Refusal("These rules take one bid for each player, not one for each side.")


def _check_contract(rules: Rules, hand: Hand, side: int) -> None:
    contract = hand.contract(side)
    if len(hand.nil_seats(side)) == 2:
        if rules.double_nil == "barred":
            raise Refusal("These rules bar partners from both going nil. Change one bid.")
        if contract or hand.blind[side]:
            raise Refusal("A side with two nils has no contract. Drop the contract, or a nil.")
    elif contract > BOOKS:
        raise Refusal(f"A contract of {contract} is more than the 13 books there are. Lower it.")
    elif not contract:
        raise Refusal("A contract is missing. A side bids at least 1, unless both go nil.")
    elif contract < rules.board:
        raise Refusal(f"Board is {rules.board}. Raise the bid, or pick other rules.")
    elif hand.blind[side] and contract < rules.blind_bid_min:
        raise Refusal(f"A blind bid is at least {rules.blind_bid_min}. Raise the bid.")


def _check_books(hand: Hand, *, bids_itself: bool) -> None:
    if None in hand.team_books and None in hand.books:
        raise Refusal("The books are missing. Give each side's, or all four players'.")
    total = hand.side_books(0) + hand.side_books(1)
    if total != BOOKS:
        raise Refusal(f"The books total {total}, not 13. Count them again.")
    for side in SIDES:
        if not bids_itself and any(hand.books[seat] is None for seat in hand.nil_seats(side)):
            raise Refusal("A nil bidder's own books are missing. Say how many they took.")
        own = [books for books in hand.books[side::2] if books is not None]
        together = hand.side_books(side)
        if len(own) == 2 and sum(own) != together:
            raise Refusal(f"Partners took {own[0]} and {own[1]}, but their side has {together}.")
        if sum(own) > together:
            raise Refusal(f"A player cannot take {sum(own)} books when their side has {together}.")
