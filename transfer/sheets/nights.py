"""Which night each row belongs to: from its own date, the row above, or a heading row."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, time, timedelta

from players.models import NIGHT_TURNS
from transfer.sheets import dates
from transfer.sheets.cells import fold, quoted
from transfer.sheets.limits import BadRow

_WEEK = re.compile(r"(week|wk|round|night|day|matchday|session) ?#?\d+\b")
_DATE_IN_TEXT = re.compile(
    r"\b\d{4}-\d\d?-\d\d?\b|\b\d\d?([/.-])\d\d?\1(?:\d{4}|\d\d)\b|\b\d\d?/\d\d?\b"
    r"|\b\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9}\.?,? \d{4}\b"
    r"|\b[a-z]{3,9}\.? \d\d?(?:st|nd|rd|th)?\b(?:,? \d{4}\b)?"
    r"|\b\d\d?(?:st|nd|rd|th)? (?:of )?[a-z]{3,9}\b"
)
_NOT_A_NIGHT = re.compile(
    r"\b(export|updat|print|revis|sav|creat)ed|as of|through|thru|since|est\b"
)
_YEARS = re.compile(r"\b((?:19[5-9]|20\d)\d)(?: ?[-/] ?(\d{4}|\d\d))?\b")
# Rows mostly run forward, so a date with no year is looked for a little after the one above it.
_LOOK_AHEAD = timedelta(45)


def heading_text(row: Sequence[str]) -> str:
    """The text of a row that is a title or heads a night's games, and otherwise nothing."""
    if len(row) - row.count("") > 3:
        return ""
    filled = [cell for cell in row if cell]
    text = " ".join(filled)
    rest = _WEEK.sub("", fold(text), 1).strip(" -:,()")
    return text if len(filled) == 1 or (re.search("[a-z]", fold(text)) and _only_date(rest)) else ""


def _only_date(text: str) -> bool:
    return bool(dates.written(text) and _DATE_IN_TEXT.search(text))


def date_in(heading: str) -> str:
    """The date in a heading such as "Week 1 - March 6 2026", or nothing."""
    text = fold(heading[:200])
    if _NOT_A_NIGHT.search(text):
        return ""
    if (whole := dates.written(text)) and (whole.year or _only_date(text)):
        return heading
    text = _WEEK.sub(" ", text)
    starts = (word.start() for word in re.finditer(r"\b\w", text))
    found = (_DATE_IN_TEXT.match(text, start) for start in starts)
    return next((one[0].title() for one in found if one and dates.written(one[0])), "")


def date_in_cell(cell: str) -> str:
    """The date in a cell such as "Week 1 - March 6 2026". Any other cell comes back as it is."""
    return (date_in(cell) or cell) if _WEEK.match(fold(cell)) else cell


def middle_of_year_in(titles: Iterable[str]) -> date | None:
    """The middle of the one year, or the one span such as 2025–26, that the titles name."""
    texts = (text for text in map(fold, titles) if not _NOT_A_NIGHT.search(text))
    middles = set()
    for first, second in (found for text in texts for found in _YEARS.findall(text)):
        spans = second and int(second) % 100 == (int(first) + 1) % 100
        middles.add(date(int(first) + 1, 1, 1) if spans else middle_of(int(first)))
    return middles.pop() if len(middles) == 1 else None


def middle_of(year: int) -> date:
    return date(year, 7, 2)


def after_midnight(clock: time | None) -> bool:
    """Whether a time falls on the day after the league night that it belongs to."""
    return clock is not None and timedelta(hours=clock.hour, minutes=clock.minute) < NIGHT_TURNS


def clock_in_date(text: str) -> time | None:
    clock = dates.clock_in(text)
    return None if clock == time(0) else clock  # spreadsheets add midnight to a bare date


class Nights:
    """Follows a sheet's dates from the top down. The first, if it has no year, is near `near`."""

    def __init__(self, order: str, near: date) -> None:
        self.order, self.near = order, near
        self.current: date | None = None
        self.last_text = ""
        self.styles: dict[str, str] = {}  # each way that dates were read, with an example

    def read(self, text: str) -> date:
        if self.current and text == self.last_text:
            return self.current
        written = dates.written(text)
        near = self.current + _LOOK_AHEAD if self.current else self.near
        day = written and written.on(self.order, near)
        if not (written and day):
            read_as = f" when read as {written.described(self.order)}" if written else ""
            raise BadRow(f"{quoted(text)} is not a date{read_as}. Write it like 2026-09-14.")
        self.styles.setdefault(written.described(self.order), f"{text} is {dates.spelled(day)}")
        self.current = day - timedelta(1) if after_midnight(clock_in_date(text)) else day
        self.last_text = text
        return self.current
