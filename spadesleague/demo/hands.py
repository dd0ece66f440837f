"""Believable hands. A side's skill, from 0 to 1, takes more books and bids nearer the mark."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from scoring.engine import BLIND_NIL, BOOKS, NIL, SIDES, Bid, Hand, Rules, Sheet, replay

BLIND_NIL_DEFICIT = 180  # points behind, before anyone thinks of a blind nil


def play_out(
    rng: Random, rules: Rules, skills: Sequence[float], planted: Mapping[int, Hand] | None = None
) -> list[Hand]:
    """A whole game. `planted` hands take the place of those with their numbers."""
    sheet = Sheet(rules)
    while sheet.winner is None:
        number = len(sheet.rows) + 1
        sheet = sheet.after((planted or {}).get(number) or _deal(rng, sheet, skills))
    return [row.hand for row in sheet.rows]


def with_a_book_moved(hand: Hand, to_side: int) -> Hand:
    books = [hand.side_books(side) + (1 if side == to_side else -1) for side in SIDES]
    return replace(hand, team_books=tuple(books))


def deciding_book(rules: Rules, hands: Sequence[Hand]) -> tuple[int, Hand] | None:
    """A hand's index, and that hand with one more book for the losers, who would then have won."""
    loser = int(replay(rules, hands).winner == 0)
    for index, hand in enumerate(hands):
        if is_plain(hand):
            claimed = with_a_book_moved(hand, loser)
            after = replay(rules, [*hands[:index], claimed, *hands[index + 1 :]])
            if after.winner == loser and after.rows[-1].counted:
                return index, claimed
    return None


def is_plain(hand: Hand) -> bool:
    return hand.books == Hand.books and not hand.misdeal and 0 < hand.side_books(0) < BOOKS


def _deal(rng: Random, sheet: Sheet, skills: Sequence[float]) -> Hand:
    rules = sheet.rules
    cards = [rng.gammavariate(4, 1 + skills[seat % 2] / 4) for seat in range(4)]
    worth = [BOOKS * held / sum(cards) for held in cards]
    took = _books_taken(rng, [books + rng.gauss(0, 0.7) for books in worth])
    numbers = [
        max(round(books - 0.4 + rng.gauss(0, 0.8 - skills[seat % 2] / 2)), 1)
        for seat, books in enumerate(worth)
    ]
    if rules.bidding == "team":
        contracts = (min(max(sum(numbers[side::2]), rules.board), 10) for side in SIDES)
        return Hand(team_bids=tuple(contracts), team_books=_by_side(took))

    bids: list[Bid] = [min(number, 6) for number in numbers]
    weakest = worth.index(min(worth))
    behind = sheet.totals[1 - weakest % 2] - sheet.totals[weakest % 2]
    if rules.blind_nil and behind >= BLIND_NIL_DEFICIT and rng.random() < 0.12:
        bids[weakest] = BLIND_NIL
    elif rules.nil and worth[weakest] < 1.1:
        bids[weakest] = NIL
    else:
        return Hand(bids=tuple(bids), team_books=_by_side(took))
    own = 0 if rng.random() < 0.7 else min(took[weakest], 2)  # the partner covers the rest
    books = tuple(own if seat == weakest else None for seat in range(4))
    return Hand(bids=tuple(bids), team_books=_by_side(took), books=books)


def _books_taken(rng: Random, shares: Sequence[float]) -> list[int]:
    took = [max(round(share), 0) for share in shares]
    while (over := sum(took) - BOOKS) != 0:
        seat = rng.randrange(4)
        took[seat] = max(took[seat] + (-1 if over > 0 else 1), 0)
    return took


def _by_side(took: Sequence[int]) -> tuple[int, ...]:
    return tuple(sum(took[side::2]) for side in SIDES)
