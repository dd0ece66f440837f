"""The figures that come from hands. One measure gives both a total and the hands behind it."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from common.words import some
from scoring.engine import BLIND_NIL, BOOKS, NIL
from stats.games import Outing
from stats.hands import Call, Calls, Replayed, SideHand
from stats.words import DASH, percent

Count = tuple[int, int]  # how many, and out of how many
NOTHING = (0, 0)


@dataclass(frozen=True)
class Figure:
    """Measures a side's hand, or with `of_call` one player's call beside their partner's."""

    slug: str
    title: str
    style: Literal["share", "average", "total"]
    unit: str  # what it is out of
    of_side: Callable[[SideHand], Count] | None = None
    of_call: Callable[[Call, Call], Count] | None = None
    every_try: bool = True  # the hands behind it include those that added nothing

    @property
    def yes_or_no(self) -> bool:
        return self.style == "share" or self.unit == "attempt"

    def measure(self, hand: SideHand, calls: Calls, chairs: tuple[int, ...]) -> Count:
        if self.of_side:
            return self.of_side(hand)
        count = out_of = 0
        if self.of_call:
            for chair in chairs:
                more, tries = self.of_call(calls[chair], calls[1 - chair])
                count, out_of = count + more, out_of + tries
        return count, out_of

    def rests_on(self, hand: SideHand, calls: Calls, chairs: tuple[int, ...]) -> bool:
        count, out_of = self.measure(hand, calls, chairs)
        return bool(out_of if self.every_try else count)


class Reading(NamedTuple):
    figure: Figure
    total: int
    out_of: int

    @property
    def rate(self) -> float | None:
        return self.total / self.out_of if self.out_of else None

    @property
    def value(self) -> str:
        if self.rate is None:
            return DASH
        if self.figure.style == "share":
            return percent(self.rate)
        return f"{self.rate:.2f}" if self.figure.style == "average" else f"{self.total:,}"

    @property
    def basis(self) -> str:
        if not self.out_of:
            return f"no {self.figure.unit}s"
        lead = {"share": f"{self.total:,} of", "average": f"{self.total:,} in", "total": "in"}
        return f"{lead[self.figure.style]} {some(self.out_of, self.figure.unit)}"


def _if(tried: object, count: int) -> Count:
    return (int(count), 1) if tried else NOTHING


def _own(pick: Callable[[int, int], int]) -> Callable[[Call, Call], Count]:
    """Over the hands where a player bid a number and their own books were recorded."""

    def measure(call: Call, partner: Call) -> Count:
        if isinstance(call.bid, int) and call.books is not None:
            return int(pick(call.bid, call.books)), 1
        return NOTHING

    return measure


def _nil_made(*kinds: str) -> Callable[[Call, Call], Count]:
    return lambda call, partner: _if(call.bid in kinds, call.made_nil)


def _covered(call: Call, partner: Call) -> Count:
    nils = (NIL, BLIND_NIL)
    return _if(partner.bid in nils and call.bid not in nils, partner.made_nil)


def _per_contract(pick: Callable[[SideHand], int]) -> Callable[[SideHand], Count]:
    return lambda hand: _if(hand.contract, pick(hand))


def _event(
    slug: str,
    title: str,
    style: Literal["share", "average", "total"],
    unit: str,
    measure: Callable[[SideHand], Count],
) -> Figure:
    return Figure(slug, title, style, unit, measure, every_try=False)


MADE = Figure("made", "Contracts made", "share", "contract", _per_contract(lambda h: not h.was_set))
SETS = _event("sets", "Sets taken", "share", "contract", _per_contract(lambda h: h.was_set))
DEALT = _event(
    "dealt", "Sets dealt", "share", "contract", lambda h: _if(h.faced_contract, h.set_them)
)
BAGS = _event("bags", "Bags per hand", "average", "hand", lambda h: _if(h.was_bid, h.bags))
BAG_COST = _event(
    "bag-cost", "Points lost to bags", "total", "hand", lambda h: _if(h.was_bid, h.bag_cost)
)
BOSTONS = _event("bostons", "Bostons", "total", "hand", lambda h: (int(h.books == BOOKS), 1))
RENEGES = _event("reneges", "Reneges by the side", "total", "hand", lambda h: (h.reneges, 1))

BID = Figure("bid", "Average contract", "average", "contract", _per_contract(lambda h: h.contract))
TOOK = Figure("books", "Average books", "average", "contract", _per_contract(lambda h: h.books))
EXACT = Figure(
    "exact", "Right on the bid", "share", "contract", _per_contract(lambda h: h.books == h.contract)
)
OWN_BID = Figure("own-bid", "Own bid", "average", "recorded bid", of_call=_own(lambda bid, _: bid))
OWN_TOOK = Figure(
    "own-books", "Own books", "average", "recorded bid", of_call=_own(lambda _, books: books)
)
OWN_EXACT = Figure(
    "own-exact", "Right on own bid", "share", "recorded bid", of_call=_own(operator.eq)
)

NILS = Figure("nils", "Nils made", "share", "nil", of_call=_nil_made(NIL))
BLIND_NILS = Figure(
    "blind-nils", "Blind nils made", "share", "blind nil", of_call=_nil_made(BLIND_NIL)
)
ALL_NILS = Figure(
    "all-nils", "Nils made, blind or not", "total", "attempt", of_call=_nil_made(NIL, BLIND_NIL)
)
COVERS = Figure("covers", "Nils covered", "share", "nil", of_call=_covered)

OWN = (OWN_BID, OWN_TOOK, OWN_EXACT)  # shown for a player only
GROUPS = {
    "Contracts and bags": (MADE, SETS, DEALT, BAGS, BAG_COST, RENEGES),
    "Nils and Bostons": (NILS, BLIND_NILS, COVERS, BOSTONS),
    "Bid against books": (BID, TOOK, EXACT, *OWN),
}
FIGURES = {figure.slug: figure for group in (*GROUPS.values(), [ALL_NILS]) for figure in group}


class Tally:
    """The hands of some outings. Like hands are measured once."""

    def __init__(self, outings: Iterable[Outing], hands: Mapping[int, Replayed]) -> None:
        self._sides: Counter[SideHand] = Counter()
        self._calls: tuple[Counter[Calls], ...] = (Counter(), Counter())  # by chair
        for game, side, chairs in outings:
            if played := hands[game.pk].sides[side]:
                self._sides.update(played)
                for chair in chairs:
                    self._calls[chair].update(hands[game.pk].calls[side])

    def __bool__(self) -> bool:
        return bool(self._sides)

    def read(self, figure: Figure) -> Reading:
        total = out_of = 0
        for (count, tries), times in self._measured(figure):
            total, out_of = total + count * times, out_of + tries * times
        return Reading(figure, total, out_of)

    def books_by_bid(self, bid: Figure, took: Figure) -> dict[int, Reading]:
        """What `took` reads among the hands of each size of `bid`."""
        books: Counter[int] = Counter()
        bids: Counter[int] = Counter()
        both = zip(self._measured(bid), self._measured(took), strict=True)
        for ((size, tried), times), ((taken, _), _) in both:
            if tried:
                books[size] += taken * times
                bids[size] += times
        return {size: Reading(took, books[size], bids[size]) for size in sorted(bids)}

    def _measured(self, figure: Figure) -> Iterator[tuple[Count, int]]:
        if figure.of_side:
            for hand, times in self._sides.items():
                yield figure.of_side(hand), times
        elif figure.of_call:
            for chair, seen in enumerate(self._calls):
                for calls, times in seen.items():
                    yield figure.of_call(calls[chair], calls[1 - chair]), times
