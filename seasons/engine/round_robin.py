"""Schedules for fixed pairs. In a round nobody plays twice, and whoever is left has a bye."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest


@dataclass(frozen=True)
class Round:
    """A table lists its home side and then its away side: two teams, or four players."""

    tables: tuple[tuple[int, ...], ...] = ()
    byes: tuple[int, ...] = ()

    def renumbered(self, numbers: Mapping[int, int]) -> "Round":
        """The same round, with each number that is in `numbers` replaced."""
        *tables, byes = (tuple(numbers.get(n, n) for n in row) for row in (*self.tables, self.byes))
        return Round(tuple(tables), byes)


def round_robin(teams: Sequence[int], meetings: int = 1) -> list[Round]:
    """Schedules every two teams `meetings` times, swapping home and away each time."""
    once = _circle(teams) if len(teams) > 1 else []
    back = [Round(tuple(table[::-1] for table in one.tables), one.byes) for one in once]
    return [one for leg in range(meetings) for one in (back if leg % 2 else once)]


def by_division(divisions: Iterable[Sequence[int]], meetings: int = 1) -> list[Round]:
    """Runs a round robin in each division at once. A smaller division finishes sooner."""
    schedules = [round_robin(teams, meetings) for teams in divisions]
    return [
        Round(
            tuple(table for part in parts for table in part.tables),
            tuple(team for part in parts for team in part.byes),
        )
        for parts in zip_longest(*schedules, fillvalue=Round())
    ]


def _circle(teams: Sequence[int]) -> list[Round]:
    """The circle method. With an even number, the last team plays whoever would have had a bye."""
    size = len(teams) - 1 + len(teams) % 2
    rounds = []
    for turn in range(size):
        tables = [
            _alternating(teams[(turn + step) % size], teams[(turn - step) % size], step)
            for step in range(1, size // 2 + 1)
        ]
        if size == len(teams):
            rounds.append(Round(tuple(tables), (teams[turn],)))
        else:
            rounds.append(Round((_alternating(teams[turn], teams[-1], turn), *tables)))
    return rounds


def _alternating(home: int, away: int, number: int) -> tuple[int, int]:
    """Swaps the sides at every other table, so that nobody is always the home team."""
    return (away, home) if number % 2 else (home, away)
