"""Holds a league file's rows in a scratch database, so that only a few games are in memory."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any

from django.core.exceptions import ValidationError

from scoring.engine.refusal import quoted
from scoring.models import Game
from transfer.actions.turns import in_turns
from transfer.league_file.format import MARK, Damaged
from transfer.league_file.parts import FORMAT, PART_OF, PARTS, Part
from transfer.league_file.scanning import DECODER, Scanner

Rows = dict[Part, list[dict[str, Any]]]

MAX_LEAGUE_ROWS = 100_000  # matches, byes, players and all else that is not part of a game
MAX_GAME_ROWS = 20_000  # of one game: ten times what a game can now hold


def _parts_of_a_game() -> dict[Part, tuple[str, Part]]:
    """Each part that belongs to a game, with its key that leads there and the part it refers to."""
    found: dict[Part, tuple[str, Part]] = {}
    for part in PARTS:
        owners: dict[object, Part] = {one.model: one for one in (PART_OF[Game], *found)}
        for field in part.fields:
            if field.related_model in owners and not field.null:
                found.setdefault(part, (field.name, owners[field.related_model]))
    return found


_PARENTS = _parts_of_a_game()
GAME_PARTS = [PART_OF[Game], *_PARENTS]
LEAGUE_PARTS = [part for part in PARTS if part not in GAME_PARTS]


class StagedFile:
    def __init__(self, content: bytes, scratch: sqlite3.Connection) -> None:
        self._db = scratch
        # `game` is the rowid of the row's game.
        scratch.execute("CREATE TABLE rows (part, id, parent, game, json)")
        scanner = Scanner(content)
        scratch.executemany("INSERT INTO rows VALUES (?, ?, ?, NULL, ?)", _columns(scanner))
        scratch.execute("CREATE INDEX by_id ON rows (part, id)")
        self.stated_checksum = scanner.values.get("checksum")
        format = _format_of(scanner)
        for part in PARTS:
            if part.name not in scanner.lists and format >= part.since:
                raise Damaged(f"This file has no list of “{part.name}”")
            self._check_ids(part)
        self._find_games()

    def rows(self, part: Part) -> Iterator[dict[str, Any]]:
        found = self._db.execute("SELECT json FROM rows WHERE part = ? ORDER BY rowid", [part.name])
        return (DECODER.decode(text) for (text,) in found)

    def league_rows(self) -> Rows:
        """All the rows that are not part of a game."""
        [count] = self._db.execute("SELECT count(*) FROM rows WHERE game IS NULL").fetchone()
        if count > MAX_LEAGUE_ROWS:
            raise ValidationError(
                f"A league file holds at most {MAX_LEAGUE_ROWS:,} matches and other rows besides "
                "its games. A host can move this league with a backup."
            )
        return {part: list(self.rows(part)) for part in LEAGUE_PARTS}

    def game_rows(self) -> Iterator[Rows]:
        """Yields the rows of a few whole games at a time."""
        sizes = "SELECT game, count(*) AS size FROM rows WHERE game > 0 GROUP BY game ORDER BY game"
        of_games = "SELECT part, json FROM rows WHERE game BETWEEN ? AND ? ORDER BY rowid"
        if self._db.execute(f"SELECT 1 FROM ({sizes}) WHERE size > ?", [MAX_GAME_ROWS]).fetchone():
            raise ValidationError(
                f"A game in a league file has at most {MAX_GAME_ROWS:,} rows. "
                "A host can move this league with a backup."
            )
        for games in in_turns(self._db.execute(sizes)):
            rows: dict[str, list[dict[str, Any]]] = {part.name: [] for part in GAME_PARTS}
            for name, text in self._db.execute(of_games, [games[0], games[-1]]):
                rows[name].append(DECODER.decode(text))
            yield {part: rows[part.name] for part in GAME_PARTS}

    def _check_ids(self, part: Part) -> None:
        repeated = "SELECT id FROM rows WHERE part = ? GROUP BY id HAVING count(*) > 1"
        for (file_id,) in self._db.execute(repeated, [part.name]):
            raise Damaged(f"Two of “{part.name}” have the id {file_id}")

    def _find_games(self) -> None:
        self._db.execute("UPDATE rows SET game = rowid WHERE part = ?", [PART_OF[Game].name])
        for part, (key, parent) in _PARENTS.items():
            self._db.execute(
                "UPDATE rows SET game = (SELECT game FROM rows AS owner"
                " WHERE owner.part = ? AND owner.id = rows.parent) WHERE part = ?",
                [parent.name, part.name],
            )
            lost = "SELECT id, json FROM rows WHERE part = ? AND game IS NULL"
            for file_id, text in self._db.execute(lost, [part.name]):
                value = quoted(DECODER.decode(text).get(key))
                raise Damaged(
                    f"In “{part.name}”, id {file_id}: “{key}” is {value}, "
                    f"not an id in “{parent.name}”"
                )
        self._db.execute("CREATE INDEX by_game ON rows (game)")


@contextmanager
def staged(content: bytes) -> Iterator[StagedFile]:
    # With no name, SQLite uses a temporary file, which goes even if the process is killed.
    with closing(sqlite3.connect("")) as scratch:
        try:
            yield StagedFile(content, scratch)
        except sqlite3.OperationalError as error:  # Django's own errors are of another class
            raise OSError(errno.ENOSPC, str(error)) from error


def _columns(scanner: Scanner) -> Iterator[tuple[str, int, int | None, str]]:
    parent_keys = {part.name: _PARENTS[part][0] if part in _PARENTS else "" for part in PARTS}
    for name, row, text in scanner.rows():
        if name in parent_keys:
            if (file_id := _id(row, "id")) is None:
                scanner.refuse(f"Each of “{name}” must be an object with a whole number as its id")
            yield name, file_id, _id(row, parent_keys[name]), text


def _id(row: Any, key: str) -> int | None:
    value = row.get(key) if isinstance(row, dict) else None
    return value if type(value) is int and abs(value) < 2**63 else None


def _format_of(scanner: Scanner) -> int:
    if MARK not in scanner.values:
        scanner.refuse_other_file()
    format = scanner.values[MARK]
    if type(format) is not int or format < 1:
        raise Damaged(f"“{MARK}” must be the format's number, not {quoted(format)}")
    if format > FORMAT:
        raise ValidationError(
            "A newer version of Spades League made this file. Ask the host to upgrade this server."
        )
    return format
