"""What each side needs from the next hand, once the end is in reach.

"To win" is a promise. It holds whatever the other side bids and takes, short of a renege, an
adjustment or two nils both made. Where they could still finish higher, it says "to reach".
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from itertools import takewhile

from scoring.engine.checks import blind_refusal
from scoring.engine.hand import BOOKS, Hand
from scoring.engine.replay import Sheet
from scoring.engine.side import TEN_BID, score_side


def needs(sheet: Sheet, *, last: bool = False) -> tuple[str | None, str | None]:
    """A short sentence for each side, or None. `last`: the hand in play is marked last."""
    if sheet.winner is not None or sheet.next_bids_itself:
        return None, None
    return _cached_needs(
        replace(sheet, rows=(), warnings=(), time_called=sheet.time_called or last)
    )


@lru_cache(maxsize=512)  # a card is drawn again at every bid, from the same sheet
def _cached_needs(sheet: Sheet) -> tuple[str | None, str | None]:
    return _sentence(sheet, 0), _sentence(sheet, 1)


def _sentence(sheet: Sheet, side: int) -> str | None:
    rules, total = sheet.rules, sheet.totals[side]
    contracts = range(max(rules.board, 1 if rules.team_bidding else 2), BOOKS + 1)
    if sheet.time_called or 0 < rules.hand_limit <= sheet.played + 1:
        for bid in contracts:
            if books := _safe_book_counts(_surely_wins, sheet, side, bid):
                return _advice(books, "win")
        lead = total - sheet.totals[1 - side]
        stands = f"{abs(lead)} {'ahead' if lead > 0 else 'behind'}" if lead else "tied"
        return f"Last hand, {stands}"
    for bid in contracts:
        pays = rules.ten_bid_made if rules.ten_bid_made and bid >= TEN_BID else 10 * bid
        if total + pays >= rules.target and (
            books := _safe_book_counts(_reaches_target, sheet, side, bid)
        ):
            sure = all(_surely_wins(sheet, side, bid, taken) for taken in books)
            return _advice(books, "win" if sure else f"reach {rules.target}")
    return "Make yours and set them to win" if _one_set_from_out(sheet, 1 - side) else None


def _safe_book_counts(
    holds: Callable[[Sheet, int, int, int], bool], sheet: Sheet, side: int, bid: int
) -> list[int]:
    """The book counts, from the bid up, for which `holds`. Too many can draw a bag penalty."""
    return list(takewhile(partial(holds, sheet, side, bid), range(bid, BOOKS + 1)))


def _advice(books: list[int], goal: str) -> str:
    bid, most = books[0], books[-1]
    if most == BOOKS:
        return f"Bid {bid} and make it to {goal}"
    return f"Bid {bid}, take {f'{bid}–{most}' if most > bid else f'just {bid}'} to {goal}"


def _total_after(sheet: Sheet, side: int, bid: int, books: int) -> int:
    hand = Hand(team_bids=(bid, bid))
    score = score_side(sheet.rules, hand, side, count=books, bags_before=sheet.bags[side])
    return sheet.totals[side] + score.points


def _reaches_target(sheet: Sheet, side: int, bid: int, books: int) -> bool:
    return _total_after(sheet, side, bid, books) >= sheet.rules.target


def _surely_wins(sheet: Sheet, side: int, bid: int, books: int) -> bool:
    """Whether this wins the game, even if the other side does its best with the books left."""
    ours = _total_after(sheet, side, bid, books)
    theirs = sheet.totals[1 - side] + _most_points(sheet, 1 - side, BOOKS - books)
    totals = (theirs, ours) if side else (ours, theirs)
    split = (BOOKS - books, books) if side else (books, BOOKS - books)
    after = replace(sheet, totals=totals, set_streaks=(0, 0), played=sheet.played + 1)
    return after.judged(Hand(team_books=split)).winner == side


def _most_points(sheet: Sheet, side: int, books: int) -> int:
    """An upper bound on what a side can score with these books."""
    rules = sheet.rules
    blind = not blind_refusal(rules, sheet.totals, side)
    contract = books * (20 if blind and rules.blind_bid_min else 10)
    if rules.ten_bid_made and books >= TEN_BID:
        contract = max(contract, rules.ten_bid_made + 10 * (books - TEN_BID))
    return contract + max(rules.nil, rules.blind_nil if blind else 0)


def _one_set_from_out(sheet: Sheet, side: int) -> bool:
    rules = sheet.rules
    if 0 < rules.set_limit <= sheet.sets[1 - side]:  # both are at the limit, and tied
        return False
    return (
        sheet.sets[side] + 1 == rules.set_limit
        or sheet.set_streaks[side] + 1 == rules.set_streak_limit
    ) and sheet.sets[side] > 0
