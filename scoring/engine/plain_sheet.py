"""A score sheet as plain text, for a terminal."""

from collections.abc import Iterator
from itertools import zip_longest
from textwrap import wrap

from scoring.engine.hand import SIDES
from scoring.engine.options import some
from scoring.engine.replay import Row, Sheet

_LABEL_WIDTH, _POINTS_WIDTH = 28, 6
_ENDINGS = {
    "renege": "on a renege",
    "boston": "with a Boston",
    "sets": "on the limit of sets",
    "floor": "on the losing score",
    "target": "by reaching the target",
    "limit": "by leading after the last hand",
}


def plain_sheet(sheet: Sheet) -> Iterator[str]:
    yield f"{sheet.rules.title}: {sheet.rules.summary}"
    yield ""
    yield _table_row("Hand", "Side 0 (seats 0 and 2)", "Side 1 (seats 1 and 3)")
    for row in sheet.rows:
        if not row.counted or row.hand.misdeal:
            why = "Misdeal" if row.counted else "Not counted: the game was over"
            yield _table_row(str(row.number), why, "")
        else:
            columns = zip_longest(*(_lines(row, side) for side in SIDES), fillvalue="")
            for place, (left, right) in enumerate(columns):
                yield _table_row("" if place else str(row.number), left, right)
            totals = (
                _cell(f"Total, with {some(row.bags[s], 'bag')}", row.totals[s]) for s in SIDES
            )
            yield _table_row("", *totals)
        yield ""
    yield from (f"Warning: {warning}" for warning in sheet.warnings)
    if sheet.winner is None or sheet.ended_by is None:
        yield f"No winner yet: side 0 has {sheet.totals[0]} and side 1 has {sheet.totals[1]}."
    else:
        score = f"{sheet.totals[sheet.winner]} to {sheet.totals[1 - sheet.winner]}"
        yield f"Side {sheet.winner} wins {_ENDINGS[sheet.ended_by]}, {score}."


def _lines(row: Row, side: int) -> Iterator[str]:
    yield f"Took {row.hand.side_books(side)}"
    for line in row.sides[side].lines:
        # A note is someone else's text, and a terminal would obey its control characters.
        label = "".join(letter if letter.isprintable() else " " for letter in line.label)
        first, *rest = wrap(label, _LABEL_WIDTH)
        yield _cell(first, f"{line.points:+}" if line.points else 0)
        yield from rest


def _cell(label: str, points: object) -> str:
    return f"{label:{_LABEL_WIDTH}}{points:>{_POINTS_WIDTH}}"


def _table_row(number: str, left: str, right: str) -> str:
    return f"{number:>4}  {left:{_LABEL_WIDTH + _POINTS_WIDTH}}    {right}".rstrip()
