"""The backup file: gzipped lines of JSON. A header comes first and a checksum last."""

import gzip
import hashlib
import json
import os
import tempfile
import zlib
from base64 import b64encode
from collections.abc import Generator, Iterable
from datetime import date, time
from pathlib import Path
from typing import IO, Any

from django.core.exceptions import ValidationError

MARK = "spades_league_backup"
FORMAT = 1
SUFFIX = ".spades-backup"
PARTIAL_SUFFIX = ".partial"
_GZIP = b"\x1f\x8b"
_LONGEST_HEADER = 2**16


class Damaged(ValidationError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"It is damaged: {cause}. Copy it again, or use an earlier backup.")


class Newer(ValidationError):
    def __init__(self) -> None:
        super().__init__("A newer version of Spades League made it. Upgrade this one first.")


class _RowEncoder(json.JSONEncoder):
    """Django's own encoder drops microseconds, which put games and moves in order."""

    def default(self, value: Any) -> Any:
        if isinstance(value, date | time):
            return value.isoformat()
        if isinstance(value, bytes | memoryview):
            return b64encode(value).decode()
        return super().default(value)


def write_lines(path: Path, lines: Iterable[Any]) -> None:
    """The file appears whole or not at all, and only its owner can read it."""
    handle, partial = tempfile.mkstemp(
        dir=path.parent, prefix=f".{path.stem[:40]}-", suffix=PARTIAL_SUFFIX
    )
    encode, digest = _RowEncoder(separators=(",", ":")).encode, hashlib.sha256()
    try:
        with os.fdopen(handle, "wb") as file:
            with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file) as packed:
                for line in lines:
                    text = encode(line).encode()
                    digest.update(text)
                    packed.write(text + b"\n")
                packed.write(encode({"sha256": digest.hexdigest()}).encode() + b"\n")
            file.flush()
            os.fsync(file.fileno())
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)


def is_backup(path: Path) -> bool:
    try:
        with _opened(path) as file:
            return MARK in file.readline(_LONGEST_HEADER)
    except (OSError, EOFError, zlib.error):
        return False


def read_lines(path: Path) -> Generator[Any]:
    """Yields each line but the checksum, and raises at the end if that does not match."""
    digest, stated = hashlib.sha256(), None
    try:
        with _opened(path) as file:
            first = file.readline(_LONGEST_HEADER).strip()
            header = _header(first)
            digest.update(first.encode())
            yield header
            for text in filter(None, map(str.strip, file)):
                line = json.loads(text)
                if stated:
                    raise Damaged("more follows its end")
                if isinstance(line, dict) and "sha256" in line:
                    stated = line["sha256"]
                else:
                    digest.update(text.encode())
                    yield line
    except EOFError:
        raise Damaged("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, ValueError, RecursionError):
        raise Damaged("part of it cannot be read") from None
    if stated != digest.hexdigest():
        raise Damaged("it does not match its checksum" if stated else "it is cut short")


def check_backup(path: Path) -> dict[str, Any]:
    """Reads the whole file against its checksum, and returns its header."""
    lines = read_lines(path)
    header: dict[str, Any] = next(lines)
    for _ in lines:
        pass
    return header


def _opened(path: Path) -> IO[str]:
    """Opens it gzipped or not, because some browsers and mail programs unpack a file."""
    with path.open("rb") as file:
        opener = gzip.open if file.read(2) == _GZIP else open
    return opener(path, "rt", encoding="utf-8-sig", errors="replace")


def _header(text: str) -> dict[str, Any]:
    if not text:
        raise Damaged("it is empty")
    if text.startswith("SQLite format"):
        raise ValidationError(
            "It is a SQLite database, not a backup. To use it, stop the server and put it in the "
            "data folder as spades.sqlite3."
        )
    if not text.startswith(f'{{"{MARK}"'):
        raise ValidationError(
            "It is not a file that `backup` made. A league's JSON file goes in through "
            "“Import a league”, on an organizer's account page."
        )
    header: dict[str, Any] = json.loads(text)
    if header[MARK] != FORMAT:
        raise Newer() if type(header[MARK]) is int else Damaged("its format has no number")
    return header
