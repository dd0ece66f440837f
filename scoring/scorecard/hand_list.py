"""The list of a card's hands, as `scoring/hands.html` shows it."""

from collections.abc import Set
from dataclasses import dataclass

from scoring.card import Card, Entry
from scoring.engine import SIDES, Row
from scoring.models import Game
from scoring.queries.disputes import disputed_hands
from scoring.scorecard.hand_labels import note_words, play_words


@dataclass(frozen=True)
class SideLine:
    words: str
    notes: str
    points: int
    total: int


@dataclass(frozen=True)
class HandLine:
    key: str
    number: int | None  # a voided hand has none
    counted: bool
    sides: list[SideLine]
    marks: list[str]


def hand_lines(game: Game, card: Card) -> list[HandLine]:
    """`card` is the game's own, or an earlier one, on which no dispute is marked."""
    disputed = disputed_hands(game) if card is game.card else set()
    return [_line(entry, card.rows.get(entry.key), disputed) for entry in card.entries]


def side_lines(row: Row | None) -> list[SideLine]:
    """Empty for a misdeal or a voided hand."""
    if row is None or row.hand.misdeal:
        return []
    points = row.points
    return [
        SideLine(play_words(row.hand, side), note_words(row, side), points[side], row.totals[side])
        for side in SIDES
    ]


def _line(entry: Entry, row: Row | None, disputed: Set[str]) -> HandLine:
    marks = {
        "Disputed": entry.key in disputed,
        "Corrected": entry.corrected,
        "Inserted": entry.inserted,
        "Late bid change": entry.late_bid,
        "Not counted": bool(row and not row.counted),
    }
    return HandLine(
        key=entry.key,
        number=row.number if row else None,
        counted=bool(row and row.counted),
        sides=side_lines(row),
        marks=[mark for mark, applies in marks.items() if applies],
    )
