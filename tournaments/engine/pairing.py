"""Pairs teams by record, with no rematch that can be avoided and with byes shared out evenly."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import count

Pair = tuple[int, int]


@dataclass(frozen=True)
class Round:
    pairs: tuple[Pair, ...]
    bye: int | None


def pair_round(
    ranked: Sequence[int], met: Collection[frozenset[int]], byes: Mapping[int, int]
) -> Round:
    """Each team, from the top, gets the next one down that leaves the rest a way to pair.

    With an odd number, the lowest team among those with the fewest byes sits out.
    """

    @cache
    def pair(teams: tuple[int, ...], rematches: int) -> tuple[Pair, ...] | None:
        if not teams:
            return ()
        top, *rest = teams
        for other in rest:
            left = rematches - (frozenset((top, other)) in met)
            if left >= 0:
                below = pair(tuple(team for team in rest if team != other), left)
                if below is not None:
                    return ((top, other), *below)
        return None

    may_sit_out: list[int | None] = [None]
    if len(ranked) % 2:
        fewest = min(byes.get(team, 0) for team in ranked)
        may_sit_out = [team for team in reversed(ranked) if byes.get(team, 0) == fewest]
    return next(
        Round(pairs, bye)
        for rematches in count()
        for bye in may_sit_out
        if (pairs := pair(tuple(team for team in ranked if team != bye), rematches)) is not None
    )


def first_round_order(seeded: Sequence[int]) -> list[int]:
    """The order that pairs the top half with the bottom half. An odd last seed stays last."""
    half = len(seeded) // 2
    pairs = zip(seeded[:half], seeded[half : 2 * half], strict=True)
    return [*(team for pair in pairs for team in pair), *seeded[2 * half :]]
