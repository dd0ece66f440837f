"""A sheet's heading row and its columns."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from itertools import islice

from transfer.sheets import limits
from transfer.sheets.cells import fold, games_in, quoted, two_scores, whole_number
from transfer.sheets.dates import DAY_FIRST, written
from transfer.sheets.grid import Grid
from transfer.sheets.headings import Holds, named, words_of
from transfer.sheets.nights import date_in_cell, heading_text

SAMPLE_SIZE = 200
ROWS_SHOWN = 3
LOW_SCORE = 50  # nearly every game of Spades has a score above this
_LEAP_YEAR = date(2024, 7, 1)
_VERSUS = re.compile(r"\S (vs?\.?|versus|@) \S")
TOTALS = re.compile(r"(grand )?(totals?|sum|average)s?:?")


@dataclass(frozen=True)
class Column:
    number: int  # from 1
    heading: str
    cells: list[str]  # one for each row

    def __str__(self) -> str:
        return quoted(self.heading) if self.heading else f"column {self.number}"

    @cached_property
    def words(self) -> str:
        return words_of(self.heading)

    @property
    def incidental(self) -> bool:
        """Whether its heading names something that is no part of a result, such as the dealer."""
        return named(self.words) == (Holds.NOTHING, None)

    @cached_property
    def values(self) -> list[str]:
        """The first cells that are not empty."""
        return list(islice(filter(None, self.cells), SAMPLE_SIZE))

    @property
    def first_cells(self) -> list[str]:
        """What a page shows of it: its first rows or, if those are empty, what comes later."""
        first = self.cells[:ROWS_SHOWN]
        return first if any(first) else (self.values + first)[:ROWS_SHOWN]

    @cached_property
    def names(self) -> set[str]:
        return set(map(fold, self.values))

    @cached_property
    def numbers(self) -> list[int]:
        return [number for number in map(whole_number, self.values) if number is not None]

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(value)) for value in self.values) > len(self.values)

    @property
    def numeric(self) -> bool:
        """Whether it holds numbers, or nothing. Forfeits in words may outnumber them."""
        return 4 * len(self.numbers) >= len(self.values)

    @property
    def high(self) -> bool:
        return any(abs(number) >= LOW_SCORE for number in self.numbers)

    @property
    def counts_up(self) -> bool:
        first = self.numbers[0] if self.numbers else 0
        return self.numbers == list(range(first, first + len(self.values)))

    @cached_property
    def dated(self) -> bool:
        return self.mostly(_is_date)

    @cached_property
    def timed(self) -> bool:
        return self.mostly(lambda cell: re.fullmatch(r"\d\d?:(00|15|30|45)( ?[ap]m?)?", fold(cell)))

    @cached_property
    def paired(self) -> bool:
        """Whether its cells hold both sides' scores."""
        return self.mostly(games_in)

    @property
    def has_matchups(self) -> bool:
        """Whether its cells name both sides, as in "Aces vs. Bags"."""
        return self.mostly(lambda cell: _VERSUS.search(fold(cell)))


def header_row(grid: Grid) -> int:
    """Returns the number of the heading row, or 0 for a sheet without one."""
    top = dict(islice(grid.items(), limits.ROWS_ABOVE_HEADER))
    wordy = [n for n, row in top.items() if not any(map(_is_score_or_date, row))]
    known = {n: sum(named(words_of(cell)) is not None for cell in top[n]) for n in wordy}
    best = max(known, key=known.__getitem__, default=0)
    if known.get(best, 0) >= 2:
        return best
    wide = [n for n, row in top.items() if sum(map(bool, row)) > 2 and not heading_text(row)]
    first = next((n for n in wide if n not in wordy), 0)
    return max((n for n in wide if n < first), default=0)


def columns_of(grid: Grid, header: int) -> list[Column]:
    headings = grid.get(header, [])
    below = (row for n, row in grid.items() if n > header and row != headings)
    rows = [row for row in below if not (heading_text(row) or TOTALS.fullmatch(fold(row[0])))]
    columns = [
        Column(
            n + 1,
            headings[n] if n < len(headings) else "",
            [row[n] if n < len(row) else "" for row in rows],
        )
        for n in range(max(map(len, [headings, *rows])))
    ]
    while columns and not (columns[-1].heading or columns[-1].values):
        columns.pop()
    return columns


def _is_date(cell: str) -> bool:
    """9/14 is taken for a date, 9-14 for two scores, and 9.14 for a number."""
    if not (found := written(date_in_cell(cell))):
        return False
    if found.either_way and not found.year:
        return "/" in cell and bool(found.on(DAY_FIRST, _LEAP_YEAR) or found.on("", _LEAP_YEAR))
    return "/" in cell or not two_scores(cell)


def _is_score_or_date(cell: str) -> bool:
    return whole_number(cell) is not None or bool(games_in(cell) or written(cell))
