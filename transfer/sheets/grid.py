"""Delimited text as a grid of tidy cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice

from charset_normalizer import from_bytes

from transfer.sheets import limits
from transfer.sheets.cells import tidy
from transfer.sheets.limits import Unreadable

Grid = dict[int, list[str]]  # the rows that are not empty, by the number a spreadsheet shows

ENCODINGS = {
    "cp1252": "Western (Windows-1252)",
    "mac_roman": "Western (Mac)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
# Of the encodings that fit, the lowest rank is taken: a few names are too little text to judge by.
_RANKS = {
    **dict.fromkeys(["ascii", "utf_8", "utf_16", "utf_32"], 0),
    "cp1252": 1,
    "mac_roman": 2,
    "utf_16_le": 3,
    "utf_16_be": 3,
}
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")  # XLS, and pictures
_NOT_A_SHEET = "This file is not a sheet that can be read. Save it as CSV, XLSX or ODS."


def grid_of(rows: Iterable[Iterable[str]]) -> Grid:
    grid = {}
    for number, row in enumerate(rows, 1):
        cells = [cell and tidy(cell) for cell in row]
        if any(cells[limits.MOST_COLUMNS :]):
            raise Unreadable(f"Row {number} is over the limit of {limits.MOST_COLUMNS} columns.")
        if any(cells):
            grid[number] = cells[: limits.MOST_COLUMNS]
        if len(grid) > limits.MOST_ROWS + limits.ROWS_ABOVE_HEADER:
            raise Unreadable(limits.TOO_LONG)
    return grid


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and which of `ENCODINGS` it was taken to be in if it is not Unicode."""
    allowed = [encoding] if encoding else list(_RANKS)
    readable = from_bytes(data, cp_isolation=allowed, threshold=3, preemptive_behaviour=False)
    found = min(readable, key=lambda match: _RANKS.get(match.encoding, 0), default=None)
    if found is None and encoding:
        raise Unreadable(f"This file's letters are not {ENCODINGS[encoding]}. Pick another one.")
    if found is None or data.startswith(_OTHER_FILES):
        raise Unreadable(_NOT_A_SHEET)
    return str(found), found.encoding if found.encoding in ENCODINGS else ""


def split(text: str) -> Grid:
    separator = max("\t;,|", key=lambda separator: _separator_score(text[:50_000], separator))
    try:
        grid = grid_of(_records(text, separator))
    except csv.Error:
        raise Unreadable(f"{_NOT_A_SHEET} If it is CSV, look for an unclosed quote.") from None
    return {n: row for n, row in grid.items() if not re.match(r"```|sep=", row[0])}


def _records(text: str, separator: str) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    for number, record in enumerate(reader, 1):
        # Left alone, the quote would swallow the rows below it without a word.
        if any(cell.count(separator) > 2 and _breaks(cell, separator) for cell in record):
            raise Unreadable(f'Row {number} opens a quote (") and never closes it. Remove it.')
        yield record


def _breaks(cell: str, separator: str) -> bool:
    return any(line.count(separator) > 2 for line in cell.splitlines()[1:])


def _separator_score(text: str, separator: str) -> int:
    """The right separator cuts the most rows into the same number of cells."""
    lines = islice((line for line in text.splitlines() if line.strip()), 200)
    widths = Counter(re.sub(r'"[^"]*"', "", line).count(separator) for line in lines)
    return max((rows * min(cuts, 3) for cuts, rows in widths.items()), default=0)
