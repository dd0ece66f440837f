"""The stats that come from hands. One measure gives both a stat's total and its breakdown."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from common.words import some
from scoring.engine import BLIND_NIL, BOOKS, NIL
from stats.games import Outing
from stats.hands import GameHands, PlayerHand, PlayerHands, SideHand
from stats.words import DASH, percent

Count = tuple[int, int]  # how many, and out of how many
NOTHING = (0, 0)


@dataclass(frozen=True)
class Stat:
    """A stat of a side's hand (`of_side`), or of a player's and their partner's (`of_player`)."""

    slug: str
    title: str
    style: Literal["share", "average", "total"]
    unit: str  # what it is out of
    of_side: Callable[[SideHand], Count] | None = None
    of_player: Callable[[PlayerHand, PlayerHand], Count] | None = None
    lists_misses: bool = True  # its breakdown also lists the attempts that added nothing
    needs_own_books: bool = False

    @property
    def yes_or_no(self) -> bool:
        return self.style == "share" or self.unit == "attempt"

    def measure(self, hand: SideHand, players: PlayerHands, chairs: tuple[int, ...]) -> Count:
        if self.of_side:
            return self.of_side(hand)
        count = out_of = 0
        if self.of_player:
            for chair in chairs:
                more, tries = self.of_player(players[chair], players[1 - chair])
                count, out_of = count + more, out_of + tries
        return count, out_of

    def counts_hand(self, hand: SideHand, players: PlayerHands, chairs: tuple[int, ...]) -> bool:
        count, out_of = self.measure(hand, players, chairs)
        return bool(out_of if self.lists_misses else count)


class StatValue(NamedTuple):
    stat: Stat
    total: int
    out_of: int

    @property
    def rate(self) -> float | None:
        return self.total / self.out_of if self.out_of else None

    @property
    def value(self) -> str:
        if self.rate is None:
            return DASH
        if self.stat.style == "share":
            return percent(self.rate)
        return f"{self.rate:.2f}" if self.stat.style == "average" else f"{self.total:,}"

    @property
    def basis(self) -> str:
        if not self.out_of:
            return (
                "own books not recorded" if self.stat.needs_own_books else f"no {self.stat.unit}s"
            )
        lead = {"share": f"{self.total:,} of", "average": f"{self.total:,} in", "total": "in"}
        return f"{lead[self.stat.style]} {some(self.out_of, self.stat.unit)}"


def _count_if(tried: object, count: int) -> Count:
    return (int(count), 1) if tried else NOTHING


def _own_stat(
    slug: str, title: str, style: Literal["share", "average"], pick: Callable[[int, int], int]
) -> Stat:
    """Measures only hands where a player bid a number and their own books were recorded."""

    def measure(player: PlayerHand, partner: PlayerHand) -> Count:
        if isinstance(player.bid, int) and player.books is not None:
            return int(pick(player.bid, player.books)), 1
        return NOTHING

    return Stat(slug, title, style, "hand", of_player=measure, needs_own_books=True)


def _nil_made(*kinds: str) -> Callable[[PlayerHand, PlayerHand], Count]:
    return lambda player, partner: _count_if(player.bid in kinds, player.made_nil)


def _covered(player: PlayerHand, partner: PlayerHand) -> Count:
    nils = (NIL, BLIND_NIL)
    return _count_if(partner.bid in nils and player.bid not in nils, partner.made_nil)


def _per_contract(pick: Callable[[SideHand], int]) -> Callable[[SideHand], Count]:
    return lambda hand: _count_if(hand.contract, pick(hand))


def _event_stat(
    slug: str,
    title: str,
    style: Literal["share", "average", "total"],
    unit: str,
    measure: Callable[[SideHand], Count],
) -> Stat:
    return Stat(slug, title, style, unit, measure, lists_misses=False)


MADE = Stat("made", "Contracts made", "share", "contract", _per_contract(lambda h: not h.was_set))
SETS = _event_stat("sets", "Sets taken", "share", "contract", _per_contract(lambda h: h.was_set))
SETS_DEALT = _event_stat(
    "dealt", "Sets dealt", "share", "contract", lambda h: _count_if(h.faced_contract, h.set_them)
)
BAGS = _event_stat(
    "bags", "Bags per hand", "average", "hand", lambda h: _count_if(h.was_bid, h.bags)
)
BAG_COST = _event_stat(
    "bag-cost", "Points lost to bags", "total", "hand", lambda h: _count_if(h.was_bid, h.bag_cost)
)
BOSTONS = _event_stat("bostons", "Bostons", "total", "hand", lambda h: (int(h.books == BOOKS), 1))
RENEGES = _event_stat("reneges", "Reneges by the side", "total", "hand", lambda h: (h.reneges, 1))

BID = Stat("bid", "Average contract", "average", "contract", _per_contract(lambda h: h.contract))
BOOKS_TAKEN = Stat(
    "books", "Average books", "average", "contract", _per_contract(lambda h: h.books)
)
EXACT = Stat(
    "exact", "Right on the bid", "share", "contract", _per_contract(lambda h: h.books == h.contract)
)
OWN_BID = _own_stat("own-bid", "Own bid", "average", lambda bid, _: bid)
OWN_BOOKS = _own_stat("own-books", "Own books", "average", lambda _, books: books)
OWN_EXACT = _own_stat("own-exact", "Right on own bid", "share", operator.eq)

NILS = Stat("nils", "Nils made", "share", "nil", of_player=_nil_made(NIL))
BLIND_NILS = Stat(
    "blind-nils", "Blind nils made", "share", "blind nil", of_player=_nil_made(BLIND_NIL)
)
ALL_NILS = Stat(
    "all-nils", "Nils made, blind or not", "total", "attempt", of_player=_nil_made(NIL, BLIND_NIL)
)
COVERS = Stat("covers", "Nils covered", "share", "nil", of_player=_covered)

OWN = (OWN_BID, OWN_BOOKS, OWN_EXACT)  # shown for a player only
GROUPS = {
    "Contracts and bags": (MADE, SETS, SETS_DEALT, BAGS, BAG_COST, RENEGES),
    "Nils and Bostons": (NILS, BLIND_NILS, COVERS, BOSTONS),
    "Bid against books": (BID, BOOKS_TAKEN, EXACT, *OWN),
}
STATS = {stat.slug: stat for group in (*GROUPS.values(), [ALL_NILS]) for stat in group}


class Tally:
    """Counts the hands of some outings, so that identical hands are measured only once."""

    def __init__(self, outings: Iterable[Outing], hands: Mapping[int, GameHands]) -> None:
        self._sides: Counter[SideHand] = Counter()
        self._players: tuple[Counter[PlayerHands], ...] = (Counter(), Counter())  # by chair
        for game, side, chairs in outings:
            if played := hands[game.pk].sides[side]:
                self._sides.update(played)
                for chair in chairs:
                    self._players[chair].update(hands[game.pk].players[side])

    def __bool__(self) -> bool:
        return bool(self._sides)

    def read(self, stat: Stat) -> StatValue:
        total = out_of = 0
        for (count, tries), times in self._measured(stat):
            total, out_of = total + count * times, out_of + tries * times
        return StatValue(stat, total, out_of)

    def books_by_bid(self, bid: Stat, took: Stat) -> dict[int, StatValue]:
        """For each size of bid, the average books taken in the hands with that bid."""
        books: Counter[int] = Counter()
        bids: Counter[int] = Counter()
        both = zip(self._measured(bid), self._measured(took), strict=True)
        for ((size, tried), times), ((taken, _), _) in both:
            if tried:
                books[size] += taken * times
                bids[size] += times
        return {size: StatValue(took, books[size], bids[size]) for size in sorted(bids)}

    def _measured(self, stat: Stat) -> Iterator[tuple[Count, int]]:
        if stat.of_side:
            for hand, times in self._sides.items():
                yield stat.of_side(hand), times
        elif stat.of_player:
            for chair, seen in enumerate(self._players):
                for players, times in seen.items():
                    yield stat.of_player(players[chair], players[1 - chair]), times
