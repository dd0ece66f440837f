"""Scales and lines for every chart. Charts are drawn to fit a 360 px phone, and scale up."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

WIDTH = 304


class Scale(NamedTuple):
    low: float
    high: float
    start: float
    end: float

    def at(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low) if self.high != self.low else 0.5
        return round(self.start + share * (self.end - self.start), 1)

    def ticks(self, gap: int = 24) -> list[tuple[int, float]]:
        """Round values with their places, at least `gap` apart."""
        least = (self.high - self.low) * gap / abs(self.end - self.start)
        steps = (size * 10**power for power in range(9) for size in (1, 2, 5))
        step = next(step for step in steps if step >= least)
        values = range(ceil(self.low / step) * step, int(self.high) + 1, step)
        return [(value, self.at(value)) for value in values]


def polyline(points: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in points)
