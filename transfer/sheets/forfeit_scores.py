"""1–0 and 0–0 stand for forfeits. These are the sheets in which they may not."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, takewhile

from transfer.sheets.cells import games_in, numbered
from transfer.sheets.columns import LOW_SCORE, Column
from transfer.sheets.headings import BOTH_SCORES, POINTS, Holds
from transfer.sheets.questions import Questions
from transfer.sheets.rows import Row
from transfer.sheets.scores import DOUBLE_FORFEIT_AS_ZEROS


def low_scores_are_real(
    columns: Sequence[Column], holds: Sequence[Holds], questions: Questions
) -> bool:
    """Asks, where every score is so low that 1–0 and 0–0 may not stand for forfeits."""
    home, away, *both = (
        [c for c, held in zip(columns, holds, strict=True) if held == what]
        for what in POINTS + BOTH_SCORES
    )
    if any(column.high for column in home + away):
        return False
    cells = [cell for column in chain(*both) for cell in column.values]
    for first, second in zip(home, away, strict=True):
        cells += map(" to ".join, zip(first.cells, second.cells, strict=True))
    games = [sorted(game) for cell in cells for game in games_in(cell)]
    forfeit_scores = sum(game in ([0, 0], [0, 1]) for game in games)
    if (
        not forfeit_scores
        or len(games) == forfeit_scores < 4
        or any(game[1] >= LOW_SCORE for game in games)
    ):
        return False
    options = {"real": "Real scores", "forfeits": "Forfeits: 0–0 is a loss for both"}
    text = "The scores in this sheet are low. What are 1–0 and 0–0?"
    return questions.ask("low-scores", text, options) != "forfeits"


def settle_trailing_zeros(rows: list[Row], questions: Questions) -> list[Row]:
    """Asks, since a formula may fill the rest of a schedule with 0–0."""
    last = takewhile(lambda row: row.score == DOUBLE_FORFEIT_AS_ZEROS, reversed(rows))
    if len(zeros := list(last)[::-1]) < 3:
        return rows
    text = f"The sheet ends with 0–0 in {numbered([row.number for row in zeros])}. What are they?"
    options = {"unplayed": "Matches still to play", "forfeits": "Double forfeits: a loss for both"}
    if questions.ask("zeros", text, options) == "unplayed":
        return rows[: -len(zeros)] + [replace(row, score=None) for row in zeros]
    return rows
