"""Seats players so that partners and opponents repeat as little as they can.

A *seating* is a flat list, four to a table: two partners, then their two opponents.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random

Table = Sequence[int]
Kind = Callable[[int, int], object]

# Cost weights, so that uneven sides outweigh repeated partners, and those repeated opponents.
_UNEVEN_WEIGHT = 10**8
_PARTNER_WEIGHT = 10**4


def tables_of(seating: Sequence[int]) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(seating[at : at + 4]) for at in range(0, len(seating), 4))


def pair(one: int, other: int) -> tuple[int, int]:
    return (one, other) if one < other else (other, one)


class Tally:
    """Counts how often two players were partners and opponents. `kind` gives a pair's key."""

    def __init__(self, tables: Iterable[Table] = (), kind: Kind = pair) -> None:
        self.kind = kind
        self.partners: Counter[object] = Counter()
        self.opponents: Counter[object] = Counter()
        for table in tables:
            self.count(table, 1)

    def count(self, table: Table, step: int) -> int:
        """Adds a table (1) or takes it off (-1), and gives the change in the sum of squares."""
        a, b, c, d = table
        kind, partners, opponents, change = self.kind, self.partners, self.opponents, 0
        for key in (kind(a, b), kind(c, d)):
            change += _PARTNER_WEIGHT * (2 * step * partners[key] + 1)
            partners[key] += step
        for key in (kind(a, c), kind(a, d), kind(b, c), kind(b, d)):
            change += 2 * step * opponents[key] + 1
            opponents[key] += step
        return change


def partner_up(rounds: Sequence[Sequence[int]], kind: Kind) -> list[list[int]]:
    """Finds seatings in which no two partnerships share a `kind`. Loops forever if none exist.

    Someone without a partner takes one at random, unless that would break up two other pairs.
    """
    rng = Random(0)
    single = [(number, player) for number, players in enumerate(rounds) for player in players]
    by_kind: dict[object, tuple[tuple[int, int], ...]] = {}
    kind_of: dict[tuple[int, int], object] = {}
    while single:
        number, one = rng.choice(single)
        other = rng.choice(rounds[number])
        new = kind(one, other)
        clashes = {new, kind_of.get((number, other))} & by_kind.keys()
        if one == other or len(clashes) > 1:
            continue
        for old in clashes:
            for seat in by_kind.pop(old):
                del kind_of[seat]
                single.append(seat)
        by_kind[new] = (number, one), (number, other)
        for seat in by_kind[new]:
            kind_of[seat] = new
            single.remove(seat)
    return [
        [player for seats in by_kind.values() for at, player in seats if at == number]
        for number in range(len(rounds))
    ]


def mix(
    seatings: Sequence[list[int]],
    tally: Tally,
    tries: int,
    strengths: Mapping[int, int] | None = None,
) -> None:
    """Swaps players, or whole pairs, within a round, and keeps each swap that is no worse.

    `tally` holds what was played before. The same input always gives the same seats.
    """

    def count(tables: Iterable[Table], step: int) -> int:
        change = 0
        for table in tables:
            change += tally.count(table, step)
            if strengths:
                a, b, c, d = (strengths[player] for player in table)
                change += step * _UNEVEN_WEIGHT * (a + b - c - d) ** 2
        return change

    for seating in seatings:
        count(tables_of(seating), 1)
    rng = Random(0)
    for _ in range(tries):
        seating = rng.choice(seatings)
        here, there = rng.randrange(len(seating)), rng.randrange(len(seating))
        if here // 2 == there // 2:
            continue
        tried = seating.copy()
        for partner in range(rng.choice((1, 2))):
            one, other = here ^ partner, there ^ partner
            tried[one], tried[other] = tried[other], tried[one]
        touched = {here - here % 4, there - there % 4}
        old, new = ([seats[at : at + 4] for at in touched] for seats in (seating, tried))
        if count(old, -1) + count(new, 1) <= 0:
            seating[:] = tried
        else:
            count(new, -1)
            count(old, 1)
