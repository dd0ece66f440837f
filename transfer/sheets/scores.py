"""How one game came out, from its score cells and any words beside them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from transfer.sheets import notes
from transfer.sheets.cells import fold, games_in, quoted, whole_number
from transfer.sheets.limits import BadRow, NotAGame
from transfer.sheets.notes import Called, Words, plain, read_clauses, read_note

MOST_POINTS = 10_000
NO_SCORE = re.compile(
    r"-*|\?+|x|n/?a|tb[adc]|vs?\.?|postponed|ppd\.?|p(?: ?- ?p)?|to play|not played|scheduled"
)
_DASH_OR_MINUS = re.compile(r"(-?\d+) -([1-9]\d*)")

Points = tuple[int, int]


class UnclearNote(Exception):
    """A note may disagree with the row's score, so someone must say which is right."""

    def __init__(self, note: str, points: Points | None) -> None:
        self.note, self.points = note, points


@dataclass(frozen=True)
class Score:
    winner: int | None  # None for a tie or a double forfeit
    points: Points | None  # None for a forfeit, or where only the winner is known
    how: str = ""  # how it was read, where that is not plain
    winner_only: bool = False

    @classmethod
    def on_points(cls, points: Points) -> Self:
        ahead = _side_ahead(points)
        return cls(ahead, points, "Equal scores were read as a tie" if ahead is None else "")

    def flipped(self) -> Self:
        winner = None if self.winner is None else 1 - self.winner
        return replace(self, winner=winner, points=self.points and self.points[::-1])


DOUBLE_FORFEIT_AS_ZEROS = Score(None, None, "0–0 was read as a double forfeit, a loss each")


@dataclass(frozen=True)
class Style:
    """How a whole sheet writes its results."""

    winner_first: bool = False  # the home side is the winner
    winners_score_first: bool = False  # whichever side the Winner column names
    away_first: bool = False  # in a cell with both scores
    literal: bool = False  # 1–0 and 0–0 are real scores
    routine_notes: frozenset[str] = frozenset()  # also found beside ordinary scores


def read_score(
    cells: Sequence[str], remarks: Sequence[str], called: Called, style: Style, words: Words
) -> Score | None:
    """Reads each side's score cell, or one cell with both. None means not played yet.

    `words` has what the Winner and Forfeit columns said. The first two of `called` are the sides.
    """
    points = read_points(cells, called, style, words)
    if points and style.winner_first and len(cells) == 1:
        points = max(points), min(points)  # one cell does not say whose score is whose
    elif points and style.winners_score_first and words.winner is not None:
        points = (min(points), max(points)) if words.winner else (max(points), min(points))
    forfeit_score = points is not None and sorted(points) in ([0, 0], [0, 1]) and not style.literal
    for note in [note for note in remarks if note and not read_note(note, called, words)]:
        if _read_free_text(note, called, words, points, forfeit_score, note in style.routine_notes):
            return None
    if style.winner_first and words.forfeit and len(words.losers) < 2:
        if 0 in words.losers and any(remarks):  # the winner is said to have forfeited
            raise UnclearNote(next(filter(None, remarks)), points)
        words.losers = frozenset([1])
    if words.forfeit:
        return _forfeit_from_words(words, points)
    if points is None:
        postponed = any(notes.POSTPONED_WORD.search(fold(cell)) for cell in cells)
        return None if postponed else _without_points(words, style)
    if forfeit_score and not words.played:
        return _forfeit_from_points(words, points, style.winner_first)
    return _played_score(words, points, style.winner_first)


def _read_free_text(
    note: str,
    called: Called,
    words: Words,
    points: Points | None,
    forfeit_score: bool,
    routine: bool,
) -> bool:
    """Obeys a note that is not one known phrase, or asks. True if the game is still to play.

    `forfeit_score` means that the points are 1–0 or 0–0, which stand for a forfeit.
    """
    text, blank = fold(note), points in (None, (0, 0))
    for name, _ in called[:2]:
        text = re.sub(rf"\b{re.escape(name)}\b", "@", text)  # a team may be the No Shows
    forfeit, postponed = notes.FORFEIT_WORD.search(text), notes.POSTPONED_WORD.search(text)
    called_off = notes.CALLED_OFF_WORD.search(text)
    if not (blank or forfeit_score):
        said = Words()
        read_clauses(note, called, said)
        other_winner = points and said.winner not in (None, _side_ahead(points))
        claim = forfeit or postponed or called_off or notes.UNSETTLED_WORD.search(text)
        claim = None if notes.HEDGE.search(text) else claim
        if other_winner or (claim and not words.forfeit):
            raise UnclearNote(note, points)
    elif words.forfeit and not (postponed or called_off):
        read_clauses(note, called, words)
    elif (
        blank
        and not (forfeit or words.forfeit)
        and words.winner is None
        and (postponed or called_off or notes.UPCOMING_WORD.search(text))
    ):
        if called_off and not (postponed or notes.UPCOMING_WORD.search(text)):
            raise NotAGame(f"Marked “{called_off[0]}”")
        return True
    elif postponed or called_off:
        raise UnclearNote(note, points)
    elif read_clauses(note, called, words):
        if words.forfeit and blank and not words.losers and words.winner is None:
            raise UnclearNote(note, points)
    elif forfeit or (points == (0, 0) and forfeit_score and not (words.played or routine)):
        if blank or (points and called[_side_ahead(points) or 0][0] in plain(note)):
            raise UnclearNote(note, points)
    elif blank and words.winner is None and re.search(r"\b(won|wins|beat|def|lost)\b", text):
        raise UnclearNote(note, points)
    return False


def _without_points(words: Words, style: Style) -> Score | None:
    winner = 0 if style.winner_first else words.winner
    if words.tied or winner is not None:
        how = "With no scores, a result counts in wins and losses and in no points"
        return Score(None if words.tied else winner, None, how, winner_only=True)
    if words.played:
        raise BadRow("It was played, but has no scores and no winner. Add one or the other.")
    return None


def _side_ahead(points: Points) -> int | None:
    return None if points[0] == points[1] else int(points[1] > points[0])


def _forfeit_from_points(words: Words, points: Points, winner_first: bool) -> Score:
    """Reads 1–0 as a forfeit, and 0–0 as a double forfeit unless a winner is named."""
    ahead = _side_ahead(points)
    if words.winner is not None or (winner_first and ahead is not None):
        how = f"{max(points)}–0 was read as a forfeit"
        return Score(words.winner or 0, None, how)
    if ahead is None:
        return DOUBLE_FORFEIT_AS_ZEROS
    return Score(ahead, None, "1–0 was read as a forfeit")


def _played_score(words: Words, points: Points, winner_first: bool) -> Score:
    """The points decide the winner, unless the row's words say otherwise."""
    ahead = _side_ahead(points)
    if words.tied and ahead is not None:
        return Score(None, points, "Words were read as a tie, though the scores differ")
    named = 0 if winner_first and ahead is not None else words.winner
    if named not in (None, ahead):
        return Score(named, points, "The side named as winner won, though not on points")
    return Score.on_points(points)


def read_points(cells: Sequence[str], called: Called, style: Style, words: Words) -> Points | None:
    """Returns both sides' points, home first. Words in their place are added to `words`."""
    if all(NO_SCORE.fullmatch(fold(cell)) for cell in cells):
        return None
    if len(cells) == 1:
        points = _points_in_one_cell(cells[0], called, words)
        points = points[::-1] if points and style.away_first else points
    else:
        points = _points_in_two_cells(cells, called, words)
    if points and max(map(abs, points)) > MOST_POINTS:
        raise BadRow(f"A score is at most {MOST_POINTS:,} either way.")
    return points


def _points_in_one_cell(cell: str, called: Called, words: Words) -> Points | None:
    if doubt := _DASH_OR_MINUS.fullmatch(fold(cell)):
        raise BadRow(
            f"In {quoted(cell)} the dash may be a minus."
            f" Write {doubt[1]} to {doubt[2]}, or {doubt[1]} to -{doubt[2]}."
        )
    if games := games_in(cell):
        return games[0]
    if read_note(cell, called, words) or read_clauses(cell, called, words):
        return None
    raise BadRow(f"{quoted(cell)} is not two scores. Write them like 512-340.")


def _points_in_two_cells(cells: Sequence[str], called: Called, words: Words) -> Points | None:
    first, second = numbers = [whole_number(cell) for cell in cells]
    if first is not None and second is not None:
        return first, second
    for side, cell in enumerate(cells):
        text = plain(cell)
        if re.fullmatch(notes.LOST_BY_FORFEIT, text):
            words.forfeit, words.losers = True, words.losers | {side}
        elif re.fullmatch(notes.WON_BY_FORFEIT, text):
            words.forfeit, words.winner = True, side
        elif re.fullmatch(notes.WON, text):
            words.winner = side
        elif text in ("l", "loss", "lost"):
            words.winner = 1 - side if words.winner is None and not words.forfeit else words.winner
        elif numbers[side] is None and not (
            NO_SCORE.fullmatch(text) or read_note(cell, called, words)
        ):
            raise BadRow(f"{quoted(cell)} is not a score. Write a whole number or “forfeit”.")
    if not words.forfeit and numbers != [None, None]:
        which = ("home", "away")[numbers.index(None)]
        raise BadRow(f"The {which} side has no score. Give both scores, or neither.")
    return None


def _forfeit_from_words(words: Words, points: Points | None) -> Score:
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
