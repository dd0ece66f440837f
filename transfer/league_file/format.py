"""What the reader and the writer of a league file share, apart from its list of parts."""

import hashlib
import json
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ValidationError

MARK = "spades_league"


class Damaged(ValidationError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause.rstrip('.')}. Export the league again, and import it unchanged.")


class Checksum:
    """Hashes the rows' values, so that another indentation or order of keys changes nothing."""

    def __init__(self) -> None:
        self._digest = hashlib.sha256()

    def add(self, row: Any) -> None:
        self._digest.update(json.dumps(row, sort_keys=True, separators=(",", ":")).encode())

    def __str__(self) -> str:
        return self._digest.hexdigest()


def with_seats(data: dict[str, Any], new_id: Callable[[int], int]) -> dict[str, Any]:
    """Returns a change's data or a snapshot with its seated players' ids translated."""
    return data | {"seats": [*map(new_id, data["seats"])]} if "seats" in data else data
