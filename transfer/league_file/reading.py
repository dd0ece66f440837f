"""Turns an untrusted league file's rows into unsaved objects that refer only to each other."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from typing import Any, NoReturn, TypeVar

from django.core.exceptions import ValidationError
from django.db import models

from common.names import clean_name
from players.models import League
from scoring.engine.refusal import Refusal, quoted
from transfer.league_file.format import Checksum, Damaged
from transfer.league_file.parts import PART_OF, PARTS, Part
from transfer.league_file.staging import Rows, StagedFile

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
_NAMES = {"name", "team_name", "typed_name", "team_0", "team_1", "division", "table", "place"}
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


@dataclass
class Contents:
    outer: "Contents | None" = None  # the league's own rows, if these are the rows of games
    rows: dict[type[models.Model], dict[int, Any]] = field(default_factory=dict)  # by file id

    @property
    def league(self) -> League:
        return next(iter(self.known(League).values()))

    def of(self, model: type[Row]) -> dict[int, Row]:
        return self.rows.get(model, {})

    def known(self, model: type[Row]) -> dict[int, Row]:
        """The rows that these may refer to."""
        return self.outer.of(model) if self.outer and model not in self.rows else self.of(model)


@contextmanager
def reading_row(model: type[models.Model], file_id: int) -> Iterator[None]:
    """Adds this row's part and id to any refusal raised inside."""
    try:
        yield
    except (ValidationError, Refusal) as fault:
        cause = " ".join(fault.messages) if isinstance(fault, ValidationError) else fault.cause
        raise Damaged(f"In “{PART_OF[model].name}”, id {file_id}: {cause}") from None


def read_contents(listed: Rows, outer: Contents | None = None) -> Contents:
    """Reads the league's own rows or, given those as `outer`, the rows of some of its games."""
    if not outer and len(listed[PART_OF[League]]) != 1:
        raise Damaged("“league” must list one league")
    contents = Contents(outer)
    for part, rows in listed.items():
        contents.rows[part.model] = {row["id"]: part.model() for row in rows}
    for part, rows in listed.items():
        for row in rows:
            with reading_row(part.model, row["id"]):
                _fill(contents.of(part.model)[row["id"]], part, row, contents)
    return contents


def checksum_of(file: StagedFile) -> str:
    checksum = Checksum()
    for part in PARTS:
        moments = [one.name for one in part.fields if isinstance(one, models.DateTimeField)]
        for row in file.rows(part):
            for name in moments:  # the checksum is of the moment, in any spelling
                if isinstance(moment := _parse_date_or_time(datetime, row.get(name)), datetime):
                    row[name] = moment.astimezone(UTC).isoformat()
            checksum.add(row)
    return str(checksum)


def _fill(one: models.Model, part: Part, row: dict[str, Any], contents: Contents) -> None:
    for name in row.keys() - {"id", *(column.name for column in part.fields)}:
        raise ValidationError(f"{quoted(name)} is not one of its keys.")
    for column in part.fields:
        value = row.get(column.name)
        if value is None:
            if not (column.null or column.blank or column.has_default()):
                raise ValidationError(f"“{column.name}” is missing.")
        elif isinstance(target := column.related_model, type):
            if type(value) is not int or value not in contents.known(target):
                among = PART_OF[target].name
                raise ValidationError(
                    f"“{column.name}” is {quoted(value)}, not an id in “{among}”."
                )
            setattr(one, column.name, contents.known(target)[value])
        else:
            setattr(one, column.name, _value(column, value))
    if hasattr(part.model, "league_id"):
        one.league = contents.league  # type: ignore[attr-defined]
    if hasattr(part.model, "request_key"):
        # Unique within its game. No form's key has a hyphen, so no request can repeat it.
        one.request_key = f"file-{row['id']}"  # type: ignore[attr-defined]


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
    if column.name in _NAMES and isinstance(value, str):
        return clean_name(value) or ("" if column.blank else "Unnamed")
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
