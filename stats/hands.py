"""What a scorecard says about each side's hands, in a form small enough to keep in memory."""

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple, TypeVar, cast

from scoring.card import Card
from scoring.engine import SIDES, Bid, Row

T = TypeVar("T", bound=Hashable)


class PlayerHand(NamedTuple):
    """One player's part in a hand."""

    bid: Bid
    books: int | None  # only where they were recorded
    made_nil: bool


PlayerHands = tuple[PlayerHand, ...]  # of a side, by chair


class SideHand(NamedTuple):
    """One side's part in a hand. A contract of 0 is none: two nils, or a hand that bid itself."""

    was_bid: bool
    contract: int
    books: int
    was_set: bool
    faced_contract: bool
    set_them: bool
    bags: int
    bag_cost: int
    reneges: int


class GameHands(NamedTuple):
    """A game's hands that count, by side."""

    sides: tuple[tuple[SideHand, ...], ...] = ((), ())
    players: tuple[tuple[PlayerHands, ...], ...] = ((), ())
    comeback: int = 0


def played_rows(card: Card) -> dict[str, Row]:
    """The sheet's rows by hand key. Voided hands, uncounted hands and misdeals are left out."""
    return {key: row for key, row in card.rows.items() if row.counted and not row.hand.misdeal}


def game_hands(card: Card) -> GameHands:
    rows = played_rows(card).values()
    sides = tuple(tuple(_interned(side_hand(row, side)) for row in rows) for side in SIDES)
    players = tuple(tuple(_interned(player_hands(row, side)) for row in rows) for side in SIDES)
    return GameHands(sides, players, comeback(card))


def side_hand(row: Row, side: int) -> SideHand:
    hand, score, was_bid = row.hand, row.sides[side], not row.bid_itself
    return SideHand(
        was_bid=was_bid,
        contract=hand.contract(side) if was_bid else 0,
        books=hand.side_books(side),
        was_set=score.was_set,
        faced_contract=was_bid and hand.contract(1 - side) > 0,
        set_them=row.sides[1 - side].was_set,
        bags=score.new_bags,
        bag_cost=-sum(line.points for line in score.lines if line.kind == "bag_penalty"),
        reneges=hand.reneges[side],
    )


def player_hands(row: Row, side: int) -> PlayerHands:
    made = [line.seat for line in row.sides[side].lines if line.kind == "nil"]
    return tuple(
        PlayerHand(
            None if row.bid_itself else row.hand.bids[seat], row.hand.books[seat], seat in made
        )
        for seat in (side, side + 2)
    )


def winner_on_points(card: Card) -> int | None:
    """The winning side, if the hands decided the game and left that side ahead."""
    winner, totals = card.sheet.winner, card.sheet.totals
    if winner is None or not card.result or card.result.winner != winner:
        return None
    return winner if card.result.points and totals[winner] > totals[1 - winner] else None


def comeback(card: Card) -> int:
    """The most that the winner trailed by after any hand."""
    if (side := winner_on_points(card)) is None:
        return 0
    return max(0, *(row.totals[1 - side] - row.totals[side] for row in card.sheet.rows))


def turning_hand(card: Card) -> Row | None:
    """The hand that put the winner ahead for good or, if they always led, their best hand."""
    if (side := winner_on_points(card)) is None:
        return None
    rows = list(played_rows(card).values())
    not_ahead = [n for n, row in enumerate(rows) if row.totals[side] <= row.totals[1 - side]]
    if not_ahead:
        return rows[not_ahead[-1] + 1]
    return max(rows, key=lambda row: row.points[side] - row.points[1 - side])


def what_it_did(card: Card) -> str:
    """What `turning_hand` did. Only a game that the winner trailed in was turned."""
    if comeback(card):
        return "turned it"
    tied = any(row.totals[0] == row.totals[1] for row in played_rows(card).values())
    return "broke the tie" if tied else "gained most"


def _interned(part: T) -> T:
    """Returns one shared copy of equal values, which saves memory because hands repeat."""
    return cast("T", _first_seen(part))


@lru_cache(maxsize=20_000)
def _first_seen(part: Hashable) -> Hashable:
    return part
