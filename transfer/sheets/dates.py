"""Dates and times of day, as people and spreadsheets write them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, time, timedelta
from functools import lru_cache

from transfer.sheets.cells import fold, whole_number

DAY_FIRST, MONTH_FIRST = "day-first", "month-first"
FIRST_YEAR, LAST_YEAR = 1950, 2099
_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_FILLER = re.compile(r"\b(mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(st|nd|rd|th)\b|\b(of|at)\b")
_CLOCK = re.compile(
    r"(?:^|[ t])(\d\d?)(?=:| ?[ap]\.?m)(?::(\d\d))?(?::\d\d(?:\.\d+)?)? ?(?:([ap])\.?m\.?)?"
    r" ?(?:z|utc|[+-]\d\d:?\d\d)?$"
)
_SERIAL_ZERO = date(1899, 12, 30)


@dataclass(frozen=True)
class Written:
    """A date's numbers. Where `either_way`, the day and the month may be the other way round."""

    year: int | None
    month: int
    day: int
    style: str
    either_way: bool = False

    def on(self, order: str, near: date) -> date | None:
        """Without a year, the one that falls closest to `near`. None if there is no such day."""
        swap = self.either_way and order == DAY_FIRST
        month, day = (self.day, self.month) if swap else (self.month, self.day)
        years = range(near.year - 1, near.year + 2) if self.year is None else [self.year]
        days = []
        for year in years:
            with suppress(ValueError):
                days.append(date(year, month, day))
        known = (one for one in days if FIRST_YEAR <= one.year <= LAST_YEAR)
        return min(known, key=lambda one: abs(one - near), default=None)

    def described(self, order: str) -> str:
        style = order.replace("-", " ") if self.either_way and order else self.style
        return style if self.year else f"{style}, with no year"


def clock_in(text: str) -> time | None:
    if text and (found := _CLOCK.search(fold(text))):
        hour = int(found[1]) % 12 + 12 * (found[3] == "p") if found[3] else int(found[1])
        with suppress(ValueError):
            return time(hour, int(found[2] or 0))
    return None


@lru_cache(maxsize=1024)
def written(text: str) -> Written | None:
    if len(text) > 60:
        return None
    text = _FILLER.sub(" ", _CLOCK.sub("", fold(text))).strip(" ,")
    if (number := whole_number(text)) is not None and number > 9999:
        return _from_number(number, len(text))
    if serial := re.fullmatch(r"(\d{5})[.,]\d+", text):
        return _from_number(int(serial[1]), 5)
    parts = re.findall(r"\d+|[a-z]+", text)
    digits = [part for part in parts if part.isdecimal()]
    if any(len(part) > 4 for part in digits):
        return None
    if words := [part for part in parts if not part.isdecimal()]:
        return _with_month_name(words, digits)
    if len(digits) == 3 and len(digits[0]) == 4:
        return Written(int(digits[0]), int(digits[1]), int(digits[2]), "year, month, day")
    if len(digits) in (2, 3) and len(digits[0]) <= 2 and len(digits[1]) <= 2:
        year = _year(digits[2]) if digits[2:] else None
        return Written(year, int(digits[0]), int(digits[1]), "day and month", either_way=True)
    return None


def infer_date_order(dates: Iterable[Written]) -> str | None:
    """Infers whether day or month comes first: empty if irrelevant, None if unclear."""
    open_ones = [one for one in dates if one.either_way and one.day != one.month]
    day_first = any(one.month > 12 >= one.day for one in open_ones)
    month_first = any(one.day > 12 >= one.month for one in open_ones)
    if day_first != month_first:
        return DAY_FIRST if day_first else MONTH_FIRST
    return None if open_ones else ""


def spelled(day: date) -> str:
    return f"{_MONTHS[day.month - 1].title()} {day.day}, {day.year}"


def _from_number(number: int, length: int) -> Written | None:
    if 20_000 < number < 70_000 and length != 6:
        day = _SERIAL_ZERO + timedelta(number)
        return Written(day.year, day.month, day.day, "a spreadsheet's day numbers")
    year, month, day_of_month = number // 10_000, number // 100 % 100, number % 100
    if year < 100:
        return Written(_year(str(year)), month, day_of_month, "six digits, YYMMDD")
    return Written(year, month, day_of_month, "eight digits, YYYYMMDD") if year < 9999 else None


def _with_month_name(words: list[str], digits: list[str]) -> Written | None:
    months = [n for n, name in enumerate(_MONTHS, 1) if name.startswith(words[0])]
    if len(words) > 1 or len(words[0]) < 3 or not months or len(digits) not in (1, 2):
        return None
    day, *year = digits[::-1] if len(digits[0]) == 4 else digits
    return Written(_year(year[0]) if year else None, months[0], int(day), "written")


def _year(digits: str) -> int:
    year = int(digits)
    return year if year > 99 else year + (2000 if year < 70 else 1900)
