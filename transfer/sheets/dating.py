"""What a sheet's dates leave unsaid: whether the day or the month comes first, and the year."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

from transfer.sheets import dates
from transfer.sheets.cells import fold, quoted
from transfer.sheets.grid import Grid
from transfer.sheets.headings import Holds
from transfer.sheets.limits import BadRow
from transfer.sheets.nights import (
    Nights,
    date_in,
    date_in_cell,
    heading_text,
    middle_of,
    middle_of_year_in,
)

# A season's dates run from a little before its first night to most of a year after it.
_INTO_A_SEASON = timedelta(90)


@dataclass(frozen=True)
class SeasonClues:
    name: str = ""
    first_night: date | None = None  # None for a season that does not exist yet


NO_CLUES = SeasonClues()


class SheetDates:
    def __init__(self, grid: Grid, header: int, holds: Sequence[Holds], tab: str) -> None:
        place = holds.index(Holds.DATE) if Holds.DATE in holds else None
        self.titles = [tab]
        self.texts: dict[int, str] = {}  # each date as it is written, by row
        for number, row in grid.items():
            if heading := " ".join(row) if number < header else heading_text(row):
                self.titles.append(heading)
                self.texts[number] = date_in(heading)
            elif place is not None and row[place:]:
                self.texts[number] = date_in_cell(row[place])
        above = [n for n, text in self.texts.items() if n < header and text]
        # Only the last date above the headings can date rows, and only those without their own.
        undated = place is None or not next((t for n, t in self.texts.items() if n > header), "")
        self.opening = self.texts[above[-1]] if above and undated else ""
        self.found = {
            number: written
            for number, text in self.texts.items()
            if (number > header or (self.opening and number == above[-1]))
            and (written := dates.written(text))
        }
        self.swappable = [
            n for n, one in self.found.items() if one.either_way and one.day != one.month
        ]
        self.yearless = [n for n, one in self.found.items() if not one.year]

    def example(self, rows: list[int]) -> str:
        return f"{quoted(self.texts[rows[0]])} in row {rows[0]}"

    def near(self, order: str, year: int | None, season: SeasonClues) -> date | None:
        """A day near the first date, to give it its year. None if someone must be asked."""
        if year or not self.yearless:
            return middle_of(year or 2000)
        full = (one.on(order, date.min) for one in self.found.values() if one.year)
        if first := next(filter(None, full), None):
            return first
        in_season = season.first_night and season.first_night + _INTO_A_SEASON
        for titles in (self.titles, [season.name]):
            if middle := middle_of_year_in(titles):
                if season.first_night and middle == middle_of(season.first_night.year):
                    # The season says more than its name, or a title that some dates fall outside.
                    if titles is not self.titles or self._years(order, middle) != {middle.year}:
                        return in_season
                elif middle.month > 1 and self._years(order, middle) - {middle.year}:
                    # Winter 2026 may begin or end in that year. Fall 2026 can only begin in it.
                    return middle if re.search("fall|autumn", fold(" ".join(titles))) else None
                return middle
        return in_season

    def _years(self, order: str, near: date) -> set[int]:
        nights, years = Nights(order, near), set()
        for number in self.found:
            with suppress(BadRow):
                years.add(nights.read(self.texts[number]).year)
        return years
