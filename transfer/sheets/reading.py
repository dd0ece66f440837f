"""A whole file, read: its games, what was left out, and what must be asked first."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from transfer.sheets import dates, limits
from transfer.sheets.cells import fold, numbered, quoted, whole_number
from transfer.sheets.columns import Column, columns_of, header_row
from transfer.sheets.dating import NO_CLUES, SeasonClues, SheetDates
from transfer.sheets.doubts import doubts_about
from transfer.sheets.forfeit_scores import low_scores_are_real, settle_trailing_zeros
from transfer.sheets.grid import ENCODINGS, NOT_A_SHEET, Grid, decode, split
from transfer.sheets.guess import guess
from transfer.sheets.headings import BOTH_SCORES, PLAYERS, POINTS, TEAMS, Holds
from transfer.sheets.limits import BadRow, NotAGame, Unreadable
from transfer.sheets.nights import Nights
from transfer.sheets.questions import Questions
from transfer.sheets.rows import Row, RowReader
from transfer.sheets.shapes import ADVICE, other_shape

if TYPE_CHECKING:
    from transfer.sheets.workbook import Workbook

_WORKBOOK = b"PK\x03\x04"
_OTHER_FILES = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x89PNG", b"\xff\xd8\xff")  # XLS, and pictures


@dataclass(frozen=True)
class Choices:
    """What the organizer said in place of a guess."""

    columns: Sequence[Holds] = ()
    columns_unconfirmed: bool = False  # they are only what a page was showing
    dates: str = ""
    year: int | None = None  # of the first date, if it has none
    tab: str = ""
    encoding: str = ""
    literal: bool = False  # 1–0 and 0–0 are real scores
    answers: Mapping[str, str] = field(default_factory=dict)  # by each question's key


@dataclass
class Reading:
    tabs: list[str] = field(default_factory=list)
    tab: str = ""
    encoding: str = ""  # only if the file is not Unicode
    columns: list[Column] = field(default_factory=list)
    holds: list[Holds] = field(default_factory=list)
    other_shape: str = ""  # what the sheet seems to be, if not one game a row
    doubts: list[str] = field(default_factory=list)  # about the guessed columns
    columns_confirmed: bool = False
    column_problem: str = ""
    date_question: str = ""
    year_question: str = ""
    dates_can_swap: bool = False
    dates_lack_years: bool = False
    questions: Questions = field(default_factory=Questions)
    rows: list[Row] = field(default_factory=list)
    bad: dict[int, str] = field(default_factory=dict)
    left_out: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    notes: list[str] = field(default_factory=list)

    @property
    def columns_in_doubt(self) -> bool:
        return bool(self.other_shape or self.doubts) and not self.columns_confirmed

    @property
    def refused(self) -> bool:
        """Whether it is not one game a row, and nobody has said otherwise."""
        return bool(self.other_shape) and not self.columns_confirmed

    @property
    def stopped(self) -> bool:
        """Whether something must be settled before any row can be read."""
        questions = self.column_problem, self.date_question, self.year_question
        return self.columns_in_doubt or any(questions)


def read(data: bytes, season: SeasonClues = NO_CLUES, choices: Choices = Choices()) -> Reading:
    """Raises Unreadable."""
    if len(data) > limits.MOST_BYTES:
        raise Unreadable(limits.TOO_BIG)
    reading = Reading(questions=Questions(choices.answers))
    grid = _grid(data, choices, reading)
    header = header_row(grid)
    body = {n: row for n, row in grid.items() if n > header}
    if len(body) > limits.MOST_ROWS:
        raise Unreadable(limits.TOO_LONG)
    if not body and len(reading.tabs) < 2:
        raise Unreadable("This sheet has no games in it. Put one game on each row.")
    _settle_columns(columns_of(grid, header), choices, reading)
    if reading.stopped:
        return reading
    if nights := _nights(
        SheetDates(grid, header, reading.holds, reading.tab), season, choices, reading
    ):
        literal = choices.literal or low_scores_are_real(
            reading.columns, reading.holds, reading.questions
        )
        reader = RowReader(
            reading.columns, reading.holds, nights, reading.questions, literal=literal
        )
        _read_rows(reader, grid.get(header, []), body, reading)
    if above := [n for n in grid if n < header]:
        reading.left_out["Above the column names"] = above
    return reading


def _grid(data: bytes, choices: Choices, reading: Reading) -> Grid:
    if data.startswith(_OTHER_FILES):
        raise Unreadable(NOT_A_SHEET)
    if not data.startswith(_WORKBOOK):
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
    undated = []
    for tab in tabs if tabs[1:] else ():
        with suppress(Unreadable):
            grid = book.grid(tab)
            draft = guess(columns_of(grid, header_row(grid)))
            holds = list(draft.holds.values())
            if not (_column_problem(holds, len(holds)) or other_shape(draft)):
                if Holds.DATE in holds:
                    return tab
                undated.append(tab)
    return (undated or tabs)[0]


def _settle_columns(columns: list[Column], choices: Choices, reading: Reading) -> None:
    draft = guess(columns)
    reading.columns, reading.holds = columns, list(choices.columns or draft.holds.values())
    if shape := other_shape(draft):
        reading.other_shape = f"{shape} {ADVICE}"
    else:
        reading.doubts = list(dict.fromkeys(doubts_about(draft)))
    reading.columns_confirmed = bool(choices.columns) and not choices.columns_unconfirmed
    reading.column_problem = _column_problem(reading.holds, len(columns))


def _column_problem(holds: Sequence[Holds], width: int) -> str:
    count = Counter(holds)
    if len(holds) != width:
        return f"The sheet has {width} columns, and {len(holds)} were named."
    for what in Holds:
        if count[what] > 1 and what not in (
            Holds.NOTHING,
            Holds.NOTE,
            *PLAYERS,
            *POINTS,
            *BOTH_SCORES,
        ):
            return f"Only one column can be “{what.label}”."
    players = [count[what] for what in PLAYERS]
    if players not in ([0, 0], [2, 2]):
        return "Players need four columns: two for the home side and two for the away side."
    if count[Holds.HOME] != count[Holds.AWAY] or not (count[TEAMS[0]] or any(players)):
        return "Two columns of teams, or four of players, were not found."
    ways = sum(bool(count[what]) for what in (POINTS[0], *BOTH_SCORES))
    if count[POINTS[0]] != count[POINTS[1]] or ways > 1:
        return "Each game needs a score column for each side, or one column with both."
    return ""


def _nights(
    found: SheetDates, season: SeasonClues, choices: Choices, reading: Reading
) -> Nights | None:
    """Returns None if there is a question about the dates."""
    reading.dates_can_swap, reading.dates_lack_years = bool(found.swappable), bool(found.yearless)
    order = choices.dates or dates.infer_date_order(found.found.values())
    if order is None:
        example = found.example(found.swappable)
        reading.date_question = f"Does the day or the month come first, as in {example}?"
    near = found.near(order or dates.MONTH_FIRST, choices.year, season)
    if near is None:
        reading.year_question = f"What year is {found.example(found.yearless)}?"
    if order is None or near is None:
        return None
    nights = Nights(order, near)
    if found.opening:
        with suppress(BadRow):
            nights.read(found.opening)
    return nights


def _read_rows(reader: RowReader, header: list[str], body: Grid, reading: Reading) -> None:
    headings = [fold(cell) for cell in header if cell]
    used = [n + 1 for n, what in enumerate(reading.holds) if what in POINTS]
    width = max([len(header), *used])
    for number, cells in body.items():
        try:
            filled = list(filter(None, cells))
            if fold(filled[0]) in headings and list(map(fold, filled)) == headings:
                raise NotAGame("The column names again")
            if header and any(whole_number(cell) is not None for cell in cells[width:]):
                raise BadRow("It has more cells than there are columns. Look for a stray comma.")
            reading.rows += reader.read(number, cells)
        except NotAGame as what:
            reading.left_out[str(what)].append(number)
        except BadRow as cause:
            reading.bad[number] = str(cause)
    if len(reading.rows) > limits.MOST_ROWS:
        raise Unreadable(limits.TOO_MANY_GAMES)
    reading.rows = settle_trailing_zeros(reading.rows, reading.questions)
    _add_notes(reader, reading)


def _add_notes(reader: RowReader, reading: Reading) -> None:
    notes = reading.notes
    notes += [f"Dates were read as {how}: {one}." for how, one in reader.nights.styles.items()]
    if reader.undated:
        notes.append(f"A missing date was taken from the row above: {numbered(reader.undated)}.")
    if any(row.night is None for row in reading.rows):
        notes.append("The sheet has no dates, so new games are dated today.")
    if several := [n for n, games in Counter(r.number for r in reading.rows).items() if games > 1]:
        notes.append(f"Each game of a row counts on its own: {numbered(several)}.")
    ways = defaultdict(list)
    for row in reading.rows:
        if row.score and row.score.how:
            ways[row.score.how].append(row.number)
    notes += [f"{how}: {numbered(rows)}." for how, rows in ways.items()]
