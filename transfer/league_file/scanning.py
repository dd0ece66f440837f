"""Reads a league file's JSON a row at a time. Parsed whole, it takes ten times its size."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from typing import Any, NoReturn

from django.core.exceptions import ValidationError

from scoring.engine.gamefile import read_number
from transfer.league_file.format import MARK, Damaged

MAX_ROW_LENGTH = 2**18  # characters; a correction to every hand of the longest game takes a fifth

DECODER = json.JSONDecoder(parse_float=read_number, parse_constant=read_number)
_SPACE = re.compile(r"[ \t\r\n]*")
_TOO_LONG = "This file holds a value that is too long or too deeply nested"


class Scanner:
    """`rows` fills in `lists` and `values`, which are the file's other keys."""

    def __init__(self, content: bytes) -> None:
        self.lists: set[str] = set()
        self.values: dict[str, Any] = {}
        self._content = content
        wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
        self._file = io.TextIOWrapper(io.BytesIO(content), "utf-16" if wide else "utf-8-sig")
        self._text, self._at, self._more = "", 0, True  # the stretch of the file that is in hand
        self._lines_before = self._columns_before = 0

    def rows(self) -> Iterator[tuple[str, Any, str]]:
        """Yields each item of each list: the list's key, the item, and its JSON."""
        if not self._take("{"):
            self._value()
            self.refuse_other_file()
        for _ in self._items_until("}"):
            key, _json = self._value()
            if not (isinstance(key, str) and self._take(":")):
                self._refuse_syntax(self._at)
            if self._take("["):
                self.lists.add(key)
                yield from ((key, *self._value()) for _ in self._items_until("]"))
            elif key in (MARK, "checksum"):
                self.values[key], _json = self._value()
            else:
                self._value()
        if self._next_character():
            self._refuse_syntax(self._at, may_be_cut=False)

    def refuse_other_file(self) -> NoReturn:
        if self._content.startswith(b"\x1f\x8b") or b"spades_league_backup" in self._content[:40]:
            raise ValidationError(
                "This looks like a server's backup, which only its host can restore."
            )
        raise ValidationError(
            "This is not a league file. Download one from a league's Export page. "
            "For a spreadsheet, start a league and pick Import results."
        )

    def _items_until(self, closing: str) -> Iterator[None]:
        """Stops at the start of each item, for the caller to read it."""
        if self._take(closing):
            return
        yield
        while self._take(","):
            yield
        if not self._take(closing):
            self._refuse_syntax(self._at)

    def _value(self) -> tuple[Any, str]:
        self._next_character()
        start = self._at
        try:
            value, self._at = DECODER.raw_decode(self._text, start)
        except json.JSONDecodeError as error:
            ran_out = error.pos - start > MAX_ROW_LENGTH / 2 or error.msg.startswith("Unterminated")
            if ran_out and self._more:
                self.refuse(_TOO_LONG)
            self._refuse_syntax(error.pos)
        except (RecursionError, ValueError):
            raise Damaged(_TOO_LONG) from None
        return value, self._text[start : self._at]

    def _take(self, character: str) -> bool:
        found = self._next_character() == character
        self._at += found
        return found

    def _next_character(self) -> str:
        """Skips white space, and leaves at least a whole row in hand."""
        while True:
            if space := _SPACE.match(self._text, self._at):
                self._at = space.end()
            if not self._more or len(self._text) - self._at >= MAX_ROW_LENGTH:
                return self._text[self._at : self._at + 1]
            self._read_more()

    def _read_more(self) -> None:
        try:
            more = self._file.read(MAX_ROW_LENGTH)
        except UnicodeError:
            self.refuse("This file is cut short, or was saved again and not as UTF-8")
        self._lines_before, self._columns_before = self._place_of(self._at)
        self._text, self._at, self._more = self._text[self._at :] + more, 0, bool(more)

    def _place_of(self, at: int) -> tuple[int, int]:
        """The line and the column in the file, each counted from 0."""
        lines = self._text.count("\n", 0, at)
        column = at - self._text.rfind("\n", 0, at) - 1
        return self._lines_before + lines, column if lines else self._columns_before + column

    def _refuse_syntax(self, at: int, *, may_be_cut: bool = True) -> NoReturn:
        closed = self._content[-1000:].rstrip(b" \t\r\n\0").endswith(b"}")
        if may_be_cut and (at >= len(self._text.rstrip()) or not closed):
            self.refuse("This file is cut short")
        line, column = self._place_of(at)
        self.refuse(f"This file is not JSON at line {line + 1}, column {column + 1}")

    def refuse(self, cause: str) -> NoReturn:
        """Gives the cause only for a file that begins like a league file."""
        if MARK.encode() not in self._content[:400].replace(b"\0", b""):
            self.refuse_other_file()
        raise Damaged(cause) from None
