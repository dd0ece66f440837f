"""The game as a paper pad has it: the bid is written "6", and becomes "61" once the over is in."""

from dataclasses import dataclass, field

from scoring.card import Card
from scoring.engine import SIDES, Row
from scoring.results import Status
from scoring.scorecard.hand_labels import bid_words

_ON_THE_BID = ("made", "set", "overs")


@dataclass(frozen=True)
class Cell:
    written: str
    was_set: bool = False
    beneath: list[tuple[str, int]] = field(default_factory=list)  # nils, penalties, adjustments
    total: int | None = None
    bags: int = 0


def lines(card: Card) -> list[tuple[int, list[Cell]]]:
    """Each counted hand's number and two cells, then the bids in play."""
    done = [(row.number, [_cell(row, s) for s in SIDES]) for row in card.sheet.rows if row.counted]
    if card.status != Status.IN_PLAY:
        return done
    return [*done, (len(done) + 1, [Cell(bid_words(card.in_play.hand, s)) for s in SIDES])]


def _cell(row: Row, side: int) -> Cell:
    if row.hand.misdeal:
        return Cell("misdeal")
    score = row.sides[side]
    on_the_bid = sum(line.points for line in score.lines if line.kind in _ON_THE_BID)
    beneath = [(line.label, line.points) for line in score.lines if line.kind not in _ON_THE_BID]
    return Cell(str(on_the_bid), score.was_set, beneath, row.totals[side], row.bags[side])
