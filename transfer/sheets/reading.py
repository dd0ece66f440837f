"""A whole file, read: its games, what was left out, and how anything doubtful was taken."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING

from common.words import listed
from transfer.sheets import dates, limits
from transfer.sheets.cells import fold, quoted, whole_number
from transfer.sheets.columns import PLAYERS, POINTS, TEAMS, Column, Holds, columns_of, header_row
from transfer.sheets.grid import ENCODINGS, Grid, decode, split
from transfer.sheets.guess import guess, winner_comes_first
from transfer.sheets.limits import Unreadable
from transfer.sheets.rows import NotAGame, Row, RowReader
from transfer.sheets.scores import BadRow

if TYPE_CHECKING:
    from transfer.sheets.workbook import Workbook


@dataclass(frozen=True)
class Choices:
    """What the organiser said in place of a guess."""

    columns: Sequence[Holds] = ()
    dates: str = ""
    tab: str = ""
    encoding: str = ""
    literal: bool = False  # 1–0 and 0–0 are real scores


@dataclass
class Reading:
    tabs: list[str] = field(default_factory=list)
    tab: str = ""
    encoding: str = ""  # only if the file is not Unicode
    columns: list[Column] = field(default_factory=list)
    holds: list[Holds] = field(default_factory=list)
    column_problem: str = ""
    date_question: str = ""
    dates_can_swap: bool = False
    rows: list[Row] = field(default_factory=list)
    bad: dict[int, str] = field(default_factory=dict)
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)


def read(data: bytes, near: date, choices: Choices = Choices()) -> Reading:
    """`near` gives the year to dates without one. Raises Unreadable."""
    if len(data) > limits.MOST_BYTES:
        raise Unreadable(limits.TOO_BIG)
    reading = Reading()
    grid = _grid(data, choices, reading)
    header = header_row(grid)
    body = {n: row for n, row in grid.items() if n > header}
    if len(body) > limits.MOST_ROWS:
        raise Unreadable(limits.TOO_LONG)
    if not body and len(reading.tabs) < 2:
        raise Unreadable("This sheet has no games in it. Put one game on each row.")
    reading.columns = columns_of(grid, header)
    reading.holds = list(choices.columns) or guess(reading.columns)
    reading.column_problem = _column_problem(reading.holds, len(reading.columns))
    if not reading.column_problem:
        order = _date_order(body, choices, reading)
        if not reading.date_question:
            first = winner_comes_first(reading.columns, reading.holds)
            reader = RowReader(
                reading.holds, order, near, winner_first=first, literal=choices.literal
            )
            _read_rows(reader, grid.get(header, []), body, reading)
        if above := [n for n in grid if n < header]:
            reading.left_out["Above the column names"] = above
    return reading


def numbered(rows: Sequence[int]) -> str:
    """Such as "rows 2, 5 and 9"."""
    return f"{'rows' if len(rows) > 1 else 'row'} {listed(rows, most=8)}"


def _grid(data: bytes, choices: Choices, reading: Reading) -> Grid:
    if not data.startswith(b"PK\x03\x04"):
        text, reading.encoding = decode(data, choices.encoding)
        if reading.encoding:
            reading.notes.append(f"Letters were read as {ENCODINGS[reading.encoding]}.")
        return split(text)
    from transfer.sheets.workbook import Workbook  # a server need not hold calamine until now

    book = Workbook(data)
    reading.tabs = book.tabs
    if not book.tabs or choices.tab not in ("", *book.tabs):
        raise Unreadable(f"There is no such tab. This workbook has: {', '.join(book.tabs)}.")
    reading.tab = choices.tab or _likeliest_tab(book)
    if len(book.tabs) > 1:
        reading.notes.append(f"Only the tab {quoted(reading.tab)} was read, of {len(book.tabs)}.")
    return book.grid(reading.tab)


def _likeliest_tab(book: "Workbook") -> str:
    tabs = sorted(book.tabs, key=lambda tab: not re.search("result|score|games", fold(tab)))
    for tab in tabs if tabs[1:] else ():
        with suppress(Unreadable):
            grid = book.grid(tab)
            holds = guess(columns_of(grid, header_row(grid)))
            if Holds.DATE in holds and not _column_problem(holds, len(holds)):
                return tab
    return tabs[0]


def _column_problem(holds: Sequence[Holds], width: int) -> str:
    count = Counter(holds)
    if len(holds) != width:
        return f"The sheet has {width} columns, and {len(holds)} were named."
    for what in Holds:
        if count[what] > 1 and what not in (Holds.NOTHING, Holds.NOTE, *PLAYERS):
            return f"Only one column can be “{what.label}”."
    players = [count[what] for what in PLAYERS]
    if players not in ([0, 0], [2, 2]):
        return "Players need four columns: two for the home side and two for the away side."
    if count[Holds.HOME] != count[Holds.AWAY] or not (count[TEAMS[0]] or any(players)):
        return "Two columns of teams, or four of players, were not found."
    both = count[Holds.SCORES] + count[Holds.SCORES_AWAY_FIRST]
    if count[POINTS[0]] != count[POINTS[1]] or count[POINTS[0]] + both > 1:
        return "Scores need a column for each side, or one column with both."
    return ""


def _date_order(body: Grid, choices: Choices, reading: Reading) -> str:
    # Without a date column, a date may head each night's rows.
    dated = Holds.DATE in reading.holds
    place = reading.holds.index(Holds.DATE) if dated else 0
    rows = {n: row for n, row in body.items() if row[place:] and (dated or not any(row[1:]))}
    found = {n: date for n, row in rows.items() if (date := dates.written(row[place]))}
    open_ones = [n for n, one in found.items() if one.either_way and one.day != one.month]
    reading.dates_can_swap = bool(open_ones)
    order = choices.dates or dates.infer_date_order(found.values())
    if order is None:
        example = f"{quoted(body[open_ones[0]][place])} in row {open_ones[0]}"
        reading.date_question = f"Does the day or the month come first, as in {example}?"
    return order or ""


def _read_rows(reader: RowReader, header: list[str], body: Grid, reading: Reading) -> None:
    headings = [fold(cell) for cell in header if cell]
    for number, cells in body.items():
        try:
            if [fold(cell) for cell in cells if cell] == headings:
                raise NotAGame("The column names again")
            if header and any(whole_number(cell) is not None for cell in cells[len(header) :]):
                raise BadRow("It has more cells than there are columns. Look for a stray comma.")
            reading.rows.append(reader.read(number, cells))
        except NotAGame as what:
            reading.left_out[str(what)].append(number)
        except BadRow as cause:
            reading.bad[number] = str(cause)
    notes = reading.notes
    notes += [f"Dates were read as {how}: {one}." for how, one in reader.date_styles.items()]
    if reader.undated:
        notes.append(f"A missing date was taken from the row above: {numbered(reader.undated)}.")
    if any(row.night is None for row in reading.rows):
        notes.append("The sheet has no dates, so new games are dated today.")
    ways = defaultdict(list)
    for row in reading.rows:
        if row.score and row.score.how:
            ways[row.score.how].append(row.number)
    notes += [f"{how}: {numbered(rows)}." for how, rows in ways.items()]
