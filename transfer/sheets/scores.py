"""How a row's game came out, from its score cells and any words beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from transfer.sheets.cells import fold, quoted, two_scores, whole_number

MOST_POINTS = 10_000
_NO_SCORE = re.compile(r"-*|\?+|n/?a|tb[adc]|vs?\.?|postponed|to play|not played|scheduled")
_DASH_OR_MINUS = re.compile(r"(-?\d+) -([1-9]\d*)")
_FORFEIT = r"(?:forfeit(?:s|ed)?|forfiet|ff?t?|default(?:ed)?|no[ -]?show|dns|did(?:n't| not) show)"
_WON = r"(?:w|wins?|won)"
_WON_BY_FORFEIT = rf"(?:{_WON},? (?:by |on )?{_FORFEIT}|{_FORFEIT} {_WON}|walkover|w/o)"
_LOST_BY_FORFEIT = rf"(?:(?:l|lost|loss),? (?:by |on )?)?{_FORFEIT}(?: loss)?"
_DOUBLE = rf"(?:double|both|mutual)(?: teams| sides)?[ -]{_FORFEIT}|dff?|{_FORFEIT} ?- ?{_FORFEIT}"


class BadRow(Exception):
    """Its message is the cause."""


@dataclass(frozen=True)
class Score:
    winner: int | None  # None for a draw or a double forfeit
    points: tuple[int, int] | None  # None for a forfeit
    how: str = ""  # how it was read, where that is not plain

    def flipped(self) -> Self:
        winner = None if self.winner is None else 1 - self.winner
        return replace(self, winner=winner, points=self.points and self.points[::-1])


@dataclass
class _Words:
    forfeit: bool = False
    played: bool = False
    drawn: bool = False
    winner: int | None = None
    losers: frozenset[int] = frozenset()  # by forfeit
    unclear: str = ""


def read_score(
    cells: Sequence[str],
    notes: Sequence[str],
    names: Sequence[str],
    *,
    winner_first: bool = False,
    literal: bool = False,
    away_first: bool = False,
) -> Score | None:
    """Reads each side's score cell, or one cell with both. None means not played yet."""
    words = _Words()
    points = _points(cells, names, words)
    if points and away_first:
        points = points[::-1]
    if points and winner_first and len(cells) == 1:
        points = max(points), min(points)  # one cell does not say whose score is whose
    for note in filter(None, notes):
        if not _read_note(note, names, words) and re.search(r"forfeit|no[ -]?show", fold(note)):
            words.unclear = note
    if winner_first and words.forfeit and len(words.losers) < 2:
        words.losers = frozenset([1])
    if words.forfeit:
        return _forfeit_from_words(words, points)
    if points is None:
        _require_unplayed(words, names, winner_first)
        return None
    if max(map(abs, points)) > MOST_POINTS:
        raise BadRow(f"A score is at most {MOST_POINTS:,} either way.")
    if sorted(points) in ([0, 0], [0, 1]) and not (literal or words.played):
        return _forfeit_from_points(words, points, winner_first)
    return _played_score(words, points, winner_first)


def _require_unplayed(words: _Words, names: Sequence[str], winner_first: bool) -> None:
    """Refuses a row that has no scores but says that its game was played."""
    if words.unclear:
        raise BadRow(f"{quoted(words.unclear)} is unclear. Write “{names[1]} forfeited”.")
    if words.winner is not None or words.played or winner_first:
        raise BadRow("It has a result but no scores. Add them, or write “forfeit”.")


def _side_ahead(points: tuple[int, int]) -> int | None:
    return None if points[0] == points[1] else int(points[1] > points[0])


def _forfeit_from_points(words: _Words, points: tuple[int, int], winner_first: bool) -> Score:
    """Reads 1–0 as a forfeit, and 0–0 as a double forfeit unless a winner is named."""
    ahead = _side_ahead(points)
    if words.winner is not None or (winner_first and ahead is not None):
        how = f"{max(points)}–0 was read as a forfeit"
        return Score(words.winner or 0, None, how)
    how = "0–0 was read as a double forfeit, a loss each" if ahead is None else ""
    return Score(ahead, None, how or "1–0 was read as a forfeit")


def _played_score(words: _Words, points: tuple[int, int], winner_first: bool) -> Score:
    """The points decide the winner, unless the row's words say otherwise."""
    ahead = _side_ahead(points)
    if words.drawn and ahead is not None:
        return Score(None, points, "Words were read as a draw, though the scores differ")
    named = 0 if winner_first and ahead is not None else words.winner
    if named not in (None, ahead):
        return Score(named, points, "The side named as winner won, though not on points")
    if words.unclear:
        return Score(ahead, points, "The scores were used, though a note mentions a forfeit")
    return Score(ahead, points, "Equal scores were read as a draw" if ahead is None else "")


def _points(cells: Sequence[str], names: Sequence[str], words: _Words) -> tuple[int, int] | None:
    if all(_NO_SCORE.fullmatch(fold(cell)) for cell in cells):
        return None
    if len(cells) == 1:
        if doubt := _DASH_OR_MINUS.fullmatch(fold(cells[0])):
            raise BadRow(
                f"In {quoted(cells[0])} the dash may be a minus."
                f" Write {doubt[1]} to {doubt[2]}, or {doubt[1]} to -{doubt[2]}."
            )
        if (both := two_scores(cells[0])) or _read_note(cells[0], names, words):
            return both
        raise BadRow(f"{quoted(cells[0])} is not two scores. Write them like 512-340.")
    first, second = numbers = [whole_number(cell) for cell in cells]
    if first is not None and second is not None:
        return first, second
    for side, cell in enumerate(cells):
        text = _plain(cell)
        if re.fullmatch(_LOST_BY_FORFEIT, text):
            words.forfeit, words.losers = True, words.losers | {side}
        elif re.fullmatch(_WON_BY_FORFEIT, text):
            words.forfeit, words.winner = True, side
        elif re.fullmatch(_WON, text):
            words.winner = side
        elif numbers[side] is None and not (
            _NO_SCORE.fullmatch(text) or text == "l" or _read_note(cell, names, words)
        ):
            raise BadRow(f"{quoted(cell)} is not a score. Write a whole number or “forfeit”.")
    if not words.forfeit and numbers != [None, None]:
        raise BadRow(f"{names[numbers.index(None)]} has no score. Give both scores, or neither.")
    return None


def _plain(text: str) -> str:
    return " ".join(re.sub(r"[().!*]", " ", fold(text)).split())


def _read_note(note: str, names: Sequence[str], words: _Words) -> bool:
    """Adds what a note says to `words`. False if it is not one of the phrases that are known."""
    text = _plain(note)
    if text in ("played", "draw", "drawn", "tie", "tied"):
        words.played, words.drawn = True, words.drawn or text != "played"
    elif re.fullmatch(_DOUBLE, text):
        words.forfeit, words.losers = True, frozenset([0, 1])
    elif re.fullmatch(rf"{_LOST_BY_FORFEIT}|{_WON_BY_FORFEIT}|by {_FORFEIT}", text):
        words.forfeit = True
    else:
        # A team's own name comes first, in case it is called Home or Away.
        called = [(_plain(name), side) for side, name in enumerate(names)]
        called += [("home", 0), ("away", 1)]
        return any(
            _read_note_about_side(side, text.replace(name, "@", 1), words) for name, side in called
        )
    return True


def _read_note_about_side(side: int, text: str, words: _Words) -> bool:
    if re.fullmatch(rf"@:? {_LOST_BY_FORFEIT}|{_FORFEIT}(?: by|:|,| -)? @", text):
        words.forfeit, words.losers = True, words.losers | {side}
    elif re.fullmatch(rf"@:? {_WON_BY_FORFEIT}|@ by {_FORFEIT}|{_WON_BY_FORFEIT} (for|to) @", text):
        words.forfeit, words.winner = True, side
    elif re.fullmatch(rf"(played[,:;] )?@ {_WON}", text):
        words.winner, words.played = side, words.played or text.startswith("played")
    else:
        return False
    return True


def _forfeit_from_words(words: _Words, points: tuple[int, int] | None) -> Score:
    losers = words.losers | (set() if words.winner is None else {1 - words.winner})
    if words.winner in losers:
        raise BadRow("The same side both wins and forfeits. Keep the one that is true.")
    if not losers and points and points[0] != points[1]:
        losers = frozenset([int(points[1] < points[0])])
    if len(losers) == 2 or (not losers and points == (0, 0)):
        return Score(None, None, "Words were read as a double forfeit, a loss each")
    if not losers:
        raise BadRow("It does not say who forfeited. Write “forfeit” as that side's score.")
    return Score(1 - min(losers), None, "Words were read as a forfeit")
