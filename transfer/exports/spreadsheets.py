"""Tables as files that a spreadsheet opens. Text stays text, and numbers stay numbers."""

import csv
import io
from collections.abc import Iterable, Mapping
from datetime import date, time
from typing import IO, Any

from common.csv_escaping import csv_cell

Table = Iterable[list[object]]  # the headings come first

_WIDEST = 44  # characters
_HEADING = {"bold": True, "font_color": "#ffffff", "bg_color": "#14432f"}


def write_csv(table: Table, file: IO[bytes]) -> None:
    # Without the byte-order mark, Excel garbles every name that is not ASCII.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    csv.writer(text).writerows(
        [f"{value:%H:%M}" if isinstance(value, time) else csv_cell(value) for value in row]
        for row in table
    )
    text.detach()


def write_workbook(tables: Mapping[str, Table], file: IO[bytes]) -> None:
    from xlsxwriter import Workbook  # 3 MB, which a server need not hold until it is asked

    with Workbook(file, {"constant_memory": True}) as book:
        styles = {
            str: book.add_format({"num_format": "@"}),
            date: book.add_format({"num_format": "yyyy-mm-dd", "align": "left"}),
            time: book.add_format({"num_format": "hh:mm", "align": "left"}),
        }
        heading = book.add_format(_HEADING)
        for name, table in tables.items():
            _fill(book.add_worksheet(name.capitalize()), table, heading, styles)


def _fill(tab: Any, table: Table, heading: Any, styles: Mapping[type, Any]) -> None:
    rows = iter(table)
    tab.write_row(0, 0, headings := next(rows), heading)
    widths = [len(str(name)) + 2 for name in headings]  # with room for the filter's button
    number = 0
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row):
            if value not in (None, ""):
                _write(tab, number, column, value, styles.get(type(value)))
                widths[column] = max(widths[column], len(str(value)))
    for column, width in enumerate(widths):
        tab.set_column(column, column, min(width, _WIDEST) + 2)
    tab.autofilter(0, 0, number, len(widths) - 1)
    tab.freeze_panes(1, 0)
    tab.repeat_rows(0)
    tab.set_landscape()


def _write(tab: Any, row: int, column: int, value: object, style: Any) -> None:
    if not isinstance(value, str):
        tab.write(row, column, value, style)
    elif value.startswith("<r>"):
        # XlsxWriter would take it for markup of its own, and leave it unescaped.
        tab.write_rich_string(row, column, "<", "r", value[2:], style)
    else:
        tab.write_string(row, column, value, style)
