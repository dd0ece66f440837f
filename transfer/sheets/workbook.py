"""The tabs of an XLSX or ODS workbook, measured before they are opened."""

import io
import re
import zipfile
import zlib
from datetime import datetime, time
from xml.parsers import expat

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from transfer.sheets import limits
from transfer.sheets.cells import quoted
from transfer.sheets.grid import Grid, grid_of
from transfer.sheets.limits import Unreadable

_MOST_CELLS = 3_000_000  # from A1 to a tab's last value, which is what the reader allocates
_MOST_TEXT = 500_000_000  # if every value were as long as the longest
_DAMAGED = "This workbook is damaged or locked. Open it and save it again as XLSX, ODS or CSV."
_BAD_CELL = (
    "The tab {tab} has a cell that cannot be read, such as a huge number formatted as a date."
    " Fix the cell that shows ####, or save the tab as CSV."
)
_ABSURD = (
    "This workbook unpacks to more than the limit of 60 MB and 3 million cells."
    " Save the results alone as CSV."
)


class Workbook:
    def __init__(self, data: bytes) -> None:
        try:
            _measure(data)
            self._book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        except (
            *(zipfile.BadZipFile, zlib.error, expat.ExpatError, CalamineError),
            *(EOFError, LookupError, RuntimeError, ValueError),
        ):
            raise Unreadable(_DAMAGED) from None
        tabs = self._book.sheets_metadata
        self.tabs = [tab.name for tab in tabs if tab.visible == SheetVisibleEnum.Visible]

    def grid(self, tab: str) -> Grid:
        try:
            rows = self._book.get_sheet_by_name(tab).to_python(skip_empty_area=False)
        except CalamineError:
            raise Unreadable(_DAMAGED) from None
        except (KeyboardInterrupt, SystemExit):
            raise
        except BaseException:  # a panic in calamine is no Exception, and cannot be imported
            raise Unreadable(_BAD_CELL.format(tab=quoted(tab))) from None
        return grid_of(map(_text, row) for row in rows)


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime | time):
        return value.isoformat(timespec="minutes")
    return str(value)


def _measure(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > limits.MOST_UNPACKED:
            raise Unreadable(_ABSURD)
        if archive.testzip():  # a part that is longer than it claims fails its checksum
            raise Unreadable(_DAMAGED)
        extent = _Extent()
        for part in parts:
            if part.filename.endswith(".bin") and "worksheets/" in part.filename:
                raise Unreadable(_DAMAGED)
            if part.filename.lower().endswith(".xml") or "worksheets/" in part.filename:
                parser = expat.ParserCreate()
                parser.StartElementHandler = extent.start
                parser.CharacterDataHandler = extent.text
                parser.ParseFile(archive.open(part))


class _Extent:
    """Follows a workbook's XML, in which a few bytes can stand for a billion cells."""

    def __init__(self) -> None:
        self.row = self.rows = self.column = self.widest = 0
        self.values = self.length = self.longest = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        match tag.rpartition(":")[2]:
            case "sheetData" | "table":
                self.row = self.widest = 0
            case "row":
                self.row, self.column = int(attributes.get("r", self.row + 1)), 0
            case "c":
                self.column, self.length = self.column + 1, 0
                if place := re.fullmatch(r"([A-Z]+)(\d+)", attributes.get("r", "").upper()):
                    self.row, self.column = int(place[2]), _column_number(place[1])
            case "v" | "is":
                self._fill(1)
            case "si":
                self.length = 0
            case "table-row":
                self.rows = int(attributes.get("table:number-rows-repeated", 1))
                self.row, self.column = self.row + self.rows, 0
            case "table-cell" | "covered-table-cell":
                across = int(attributes.get("table:number-columns-repeated", 1))
                self.column, self.length = self.column + across, 0
                if any(name.startswith(("office:", "table:formula")) for name in attributes):
                    self._fill(across * self.rows)
            case "s":
                self._lengthen(int(attributes.get("text:c", 1)))

    def text(self, characters: str) -> None:
        self._lengthen(len(characters))

    def _lengthen(self, characters: int) -> None:
        self.length += characters
        self.longest = max(self.longest, self.length)
        if self.longest * max(self.values, 1) > _MOST_TEXT:
            raise Unreadable(_ABSURD)

    def _fill(self, cells: int) -> None:
        self.values, self.widest = self.values + cells, max(self.widest, self.column)
        if max(self.row * self.widest, self.values) > _MOST_CELLS:
            raise Unreadable(_ABSURD)


def _column_number(letters: str) -> int:
    return sum((ord(letter) - 64) * 26**place for place, letter in enumerate(letters[:5][::-1]))
