import json
import re
from collections.abc import Iterator
from datetime import date, time
from typing import IO, Any

from django.db.models import Model, QuerySet
from django.utils import timezone

from common.keys import KEY_LENGTH
from players.models import League, Player
from transfer.league_file.format import MARK, Checksum, with_seats
from transfer.league_file.parts import FORMAT, PARTS, Part
from transfer.queries.consistent_read import consistent_read

Ids = dict[type[Model], dict[int, int]]  # each row's id in the file, by its id here

# A sheet that was exported gives a game's address as its row's ID.
_ADDRESS_AS_ID = re.compile(rf"(?<=\|)[a-z0-9]{{{KEY_LENGTH}}}$")


def write_league(league: League, file: IO[bytes]) -> None:
    """One row to a line. Each part's ids count from 1."""
    checksum = Checksum()
    with consistent_read():
        ids: Ids = {}
        for part in PARTS:
            pks = _stored(part, league).values_list("pk", flat=True)
            ids[part.model] = {pk: number for number, pk in enumerate(pks, 1)}
        now = timezone.now().isoformat(timespec="seconds")
        file.write(f'{{"{MARK}": {FORMAT},\n"exported_at": "{now}",\n'.encode())
        for part in PARTS:
            file.write(f'"{part.name}": ['.encode())
            for row in _rows(part, league, ids):
                checksum.add(row)
                line = json.dumps(row, ensure_ascii=False, separators=(",", ":"))
                file.write((b",\n" if row["id"] > 1 else b"\n") + line.encode())
            file.write(b"],\n")
    file.write(f'"checksum": "{checksum}"}}\n'.encode())


def _stored(part: Part, league: League) -> QuerySet[Model]:
    return part.model._base_manager.filter(**{part.to_league: league.pk}).order_by(*part.order)


def _rows(part: Part, league: League, ids: Ids) -> Iterator[dict[str, Any]]:
    stored = _stored(part, league).values_list(*(field.attname for field in part.fields))
    for number, values in enumerate(stored.iterator(), 1):
        row: dict[str, Any] = {"id": number}
        for field, value in zip(part.fields, values, strict=True):
            if value is None or value == "":
                continue
            if isinstance(field.related_model, type):
                value = ids[field.related_model][value]
            elif isinstance(value, date | time):
                value = value.isoformat()
            elif field.name == "data":
                value = with_seats(value, ids[Player].__getitem__)
            elif field.name == "source":
                value = _ADDRESS_AS_ID.sub("", value)
            row[field.name] = value
        yield row
