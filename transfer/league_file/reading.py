"""Parses an untrusted league file into unsaved objects that refer only to each other."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from typing import Any, NoReturn, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

from common.keys import new_key
from players.models import League
from scoring.engine.gamefile import read_number
from scoring.engine.refusal import Refusal, quoted
from transfer.league_file.format import MARK, Checksum, Damaged
from transfer.league_file.parts import FORMAT, PART_OF, PARTS, Part

Row = TypeVar("Row", bound=models.Model)

_YEARS = range(1000, 9000)  # with room to add days and change zone
_LARGEST_COUNT = 32_767  # what PostgreSQL holds of a small number; no other comes near it
_TYPES = {
    models.BooleanField: (bool, "true or false"),
    models.IntegerField: (int, "a whole number"),
    models.CharField: (str, "text"),
    models.TextField: (str, "text"),
}
_DATE_TYPES: dict[type, type[date | time]] = {
    models.DateTimeField: datetime,
    models.DateField: date,
    models.TimeField: time,
}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass
class Contents:
    rows: dict[type[models.Model], dict[int, Any]] = field(default_factory=dict)  # by file id
    checksum: Checksum = field(default_factory=Checksum)
    stated_checksum: object = None

    @property
    def league(self) -> League:
        return next(iter(self.of(League).values()))

    def of(self, model: type[Row]) -> dict[int, Row]:
        return self.rows[model]


@contextmanager
def reading_row(model: type[models.Model], file_id: int) -> Iterator[None]:
    """Adds this row's part and id to any refusal raised inside."""
    try:
        yield
    except (ValidationError, Refusal) as fault:
        cause = " ".join(fault.messages) if isinstance(fault, ValidationError) else fault.cause
        raise Damaged(f"In “{PART_OF[model].name}”, id {file_id}: {cause}") from None


def read_contents(content: bytes) -> Contents:
    file = _parsed(content)
    contents = Contents(stated_checksum=file.get("checksum"))
    listed = {part: _rows_of_part(part, file) for part in PARTS}
    if len(listed[PART_OF[League]]) != 1:
        raise Damaged("“league” must list one league")
    for part, rows in listed.items():
        contents.rows[part.model] = {row["id"]: part.model() for row in rows}
    for part, rows in listed.items():
        for row in rows:
            with reading_row(part.model, row["id"]):
                _fill(contents.of(part.model)[row["id"]], part, row, contents)
            contents.checksum.add(row)
    return contents


def _parsed(content: bytes) -> dict[str, Any]:
    ours = MARK in content[:400].decode("ascii", "ignore").replace("\0", "")
    try:
        file = json.loads(content, parse_float=read_number, parse_constant=read_number)
    except json.JSONDecodeError as error:
        if not ours:
            _refuse_other_file(content)
        text = error.doc.rstrip()
        cut = error.msg != "Extra data" and (error.pos >= len(text) or not text.endswith("}"))
        fault = f"is not JSON at line {error.lineno}, column {error.colno}"
        raise Damaged(f"This file {'is cut short' if cut else fault}") from None
    except UnicodeDecodeError:
        if not ours:
            _refuse_other_file(content)
        raise Damaged("This file is cut short, or was saved again and not as UTF-8") from None
    except (RecursionError, ValueError):
        raise Damaged("This file holds a value that is too long or too deeply nested") from None
    if not isinstance(file, dict) or MARK not in file:
        _refuse_other_file(content)
    if type(file[MARK]) is not int or file[MARK] < 1:
        raise Damaged(f"“{MARK}” must be the format's number, not {quoted(file[MARK])}")
    if file[MARK] > FORMAT:
        raise ValidationError(
            "A newer version of Spades League made this file. Ask the host to upgrade this server."
        )
    return file


def _refuse_other_file(content: bytes) -> NoReturn:
    if content.startswith(b"\x1f\x8b") or b"spades_league_backup" in content[:40]:
        raise ValidationError("This looks like a server's backup, which only its host can restore.")
    raise ValidationError(
        "This is not a league file. Download one from a league's Export page. "
        "For a spreadsheet, start a league and pick Import results."
    )


def _rows_of_part(part: Part, file: dict[str, Any]) -> list[dict[str, Any]]:
    rows = file.pop(part.name, [] if file[MARK] < part.since else None)
    if not isinstance(rows, list):
        raise Damaged(f"This file has no list of “{part.name}”")
    if not all(isinstance(row, dict) and type(row.get("id")) is int for row in rows):
        raise Damaged(f"Each of “{part.name}” must be an object with a whole number as its id")
    for file_id, times in Counter(row["id"] for row in rows).most_common(1):
        if times > 1:
            raise Damaged(f"Two of “{part.name}” have the id {file_id}")
    return rows


def _fill(one: models.Model, part: Part, row: dict[str, Any], contents: Contents) -> None:
    for name in row.keys() - {"id", *(column.name for column in part.fields)}:
        raise ValidationError(f"{quoted(name)} is not one of its keys.")
    for column in part.fields:
        value = row.get(column.name)
        if value is None:
            if not (column.null or column.blank or column.has_default()):
                raise ValidationError(f"“{column.name}” is missing.")
        elif isinstance(target := column.related_model, type):
            if type(value) is not int or value not in contents.of(target):
                among = PART_OF[target].name
                raise ValidationError(
                    f"“{column.name}” is {quoted(value)}, not an id in “{among}”."
                )
            setattr(one, column.name, contents.of(target)[value])
        else:
            setattr(one, column.name, value := _value(column, value))
            if isinstance(value, datetime):  # the checksum is of the moment, in any spelling
                row[column.name] = value.astimezone(UTC).isoformat()
    if hasattr(part.model, "league"):
        one.league = contents.league  # type: ignore[attr-defined]
    if hasattr(part.model, "request_key"):
        one.request_key = new_key()  # type: ignore[attr-defined]


def _value(column: "models.Field[Any, Any]", value: Any) -> Any:
    def refuse(must_be: str) -> NoReturn:
        raise ValidationError(f"“{column.name}” must be {must_be}, not {quoted(value)}.")

    if clock := _DATE_TYPES.get(type(column)):
        return _parse_date_or_time(clock, value) or refuse(
            f"a {clock.__name__} as the export wrote it"
        )
    for kind, (expected, in_words) in _TYPES.items():
        if isinstance(column, kind) and type(value) is not expected:
            refuse(in_words)
    if not _storable(value):
        refuse("made of ordinary text and whole numbers")
    if column.choices and value not in (choices := [choice for choice, _ in column.flatchoices]):
        refuse(f"one of {', '.join(map(str, choices))}")
    if column.max_length and not (0 if column.blank else 1) <= len(value) <= column.max_length:
        refuse(f"{0 if column.blank else 1} to {column.max_length} characters")
    if isinstance(column, models.IntegerField) and not 0 <= value <= _LARGEST_COUNT:
        refuse(f"from 0 to {_LARGEST_COUNT:,}")
    return value


def _parse_date_or_time(clock: type[date | time], value: Any) -> date | time | None:
    try:
        moment = clock.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    zoned = getattr(moment, "tzinfo", None) is not None
    in_range = isinstance(moment, time) or moment.year in _YEARS
    return moment if in_range and zoned == (clock is datetime) else None


def _storable(value: Any, depth: int = 5) -> bool:
    if isinstance(value, dict | list):
        inside = [*value, *value.values()] if isinstance(value, dict) else value
        return depth > 0 and all(_storable(one, depth - 1) for one in inside)
    return not (_UNSTORABLE.search(value) if isinstance(value, str) else isinstance(value, float))
