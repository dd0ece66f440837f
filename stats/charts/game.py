"""The chart of a game: both sides' running totals after each hand."""

from textwrap import wrap
from typing import Any, NamedTuple

from scoring.card import Card
from scoring.engine import SIDES, Row
from stats.charts.scales import WIDTH, Scale, polyline
from stats.hands import turning_hand, what_it_did

MARKS = {"set": "Set", "nil": "Nil made", "failed_nil": "Nil failed", "bag_penalty": "Bag penalty"}
LEFT, RIGHT, PLOT_HEIGHT = 34, WIDTH - 78, 170
MARK_STEP = 15
LABEL_HEIGHT = 44


class Mark(NamedTuple):
    kind: str
    x: float
    y: float

    @property
    def letter(self) -> str:
        return MARKS[self.kind][0]


def marks_of(row: Row, side: int) -> list[str]:
    return [line.kind for line in row.sides[side].lines if line.kind in MARKS]


def game_chart(card: Card, names: list[str]) -> dict[str, Any] | None:
    rows = [row for row in card.sheet.rows if row.counted]
    if not card.sheet.played:
        return None
    totals = [0, card.rules.target, *(total for row in rows for total in row.totals)]
    room = MARK_STEP * max(1, *(len(marks_of(row, side)) for row in rows for side in SIDES)) + 6
    top = room + 14
    x = Scale(0, len(rows), LEFT, RIGHT)
    y = Scale(min(totals), max(totals), top + PLOT_HEIGHT, top)

    ends = [y.at(total) for total in card.sheet.totals]
    nudge = max(LABEL_HEIGHT - abs(ends[0] - ends[1]), 0) / 2
    lines = [
        {
            "name": wrap(names[side], 11, max_lines=2, placeholder="…"),
            "total": card.sheet.totals[side],
            "points": polyline(
                [(LEFT, y.at(0)), *((x.at(row.number), y.at(row.totals[side])) for row in rows)]
            ),
            "end": ends[side],
            "label": ends[side] + nudge * _label_direction(rows[-1], side),
            "marks": [
                Mark(
                    kind,
                    x.at(row.number),
                    y.at(row.totals[side]) + _label_direction(row, side) * offset,
                )
                for row in rows
                for kind, offset in zip(marks_of(row, side), range(12, 99, MARK_STEP), strict=False)
            ],
        }
        for side in SIDES
    ]
    turn, kinds = turning_hand(card), {k for row in rows for s in SIDES for k in marks_of(row, s)}
    floor = y.start + room
    return {
        "x": x,
        "y": y,
        "floor": floor,
        "height": floor + 20,
        "target": (card.rules.target, y.at(card.rules.target)),
        "lines": lines,
        "turn": turn and (turn.number, x.at(turn.number), what_it_did(card)),
        "key": [(Mark(kind, 8, 8), words) for kind, words in MARKS.items() if kind in kinds],
    }


def _label_direction(row: Row, side: int) -> int:
    """The direction that leads away from the other side's line: up for whoever is ahead."""
    leader = 1 if row.totals[1] > row.totals[0] else 0
    return -1 if side == leader else 1
