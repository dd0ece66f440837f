"""Splits the pot by final place."""

from collections.abc import Mapping, Sequence

from seasons.engine.knockout import Place


def payouts(pot_cents: int, shares: Sequence[int], places: Mapping[int, Place]) -> dict[int, int]:
    """Cents for each team, given its place. `shares` are percentages, from first place down.

    Teams that share a place pool the shares that they cover. Odd cents stay with the house.
    """
    return {
        team: pot_cents * sum(shares[first - 1 : last]) // (100 * (last - first + 1))
        for team, (first, last) in places.items()
    }
