"""Delimited text as a grid of tidy cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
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
_USUAL_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "mac_roman"]
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
NOT_A_SHEET = "This file is not a sheet that can be read. Save it as CSV, XLSX or ODS."


def grid_of(rows: Iterable[Iterable[str]]) -> Grid:
    grid, tidied = {}, cache(tidy)  # most cells are repeats
    for number, row in enumerate(rows, 1):
        cells = list(map(tidied, row))
        if any(cells[limits.MOST_COLUMNS :]):
            raise Unreadable(f"Row {number} is over the limit of {limits.MOST_COLUMNS} columns.")
        if any(cells):
            grid[number] = cells[: limits.MOST_COLUMNS]
        if len(grid) > limits.MOST_ROWS + limits.ROWS_ABOVE_HEADER:
            raise Unreadable(limits.TOO_LONG)
    return grid


def decode(data: bytes, encoding: str = "") -> tuple[str, str]:
    """The text, and which of `ENCODINGS` it was taken to be in if it is not Unicode."""
    found = from_bytes(
        data,
        cp_isolation=[encoding] if encoding else _USUAL_ENCODINGS,
        preemptive_behaviour=False,
        # Names are not prose. Judged as if they were, UTF-8 with a ™ or a ♠ loses to Windows-1252.
        steps=1,
        chunk_size=2,
        threshold=100,
    ).best()
    if found is None:
        wrong = encoding and f"This file's letters are not {ENCODINGS[encoding]}. Pick another one."
        raise Unreadable(wrong or NOT_A_SHEET)
    return str(found), found.encoding if found.encoding in ENCODINGS else ""


def split(text: str) -> Grid:
    if "\0" in text and _CONTROL.search(text):  # text has one or the other by accident, not both
        raise Unreadable(NOT_A_SHEET)
    separator = max("\t;,|", key=lambda separator: _separator_score(text[:50_000], separator))
    try:
        grid = grid_of(_records(text, separator))
    except csv.Error:
        raise Unreadable(f"{NOT_A_SHEET} If it is CSV, look for an unclosed quote.") from None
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
