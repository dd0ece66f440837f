"""A sheet's columns, what one can hold, and the usual names for each."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from itertools import islice

from transfer.sheets import limits
from transfer.sheets.cells import fold, two_scores, whole_number
from transfer.sheets.dates import written
from transfer.sheets.grid import Grid


class Holds(StrEnum):
    NOTHING = "skip"
    ID = "id"
    DATE = "date"
    TIME = "time"
    HOME = "home"
    AWAY = "away"
    HOME_PLAYER = "home-player"
    AWAY_PLAYER = "away-player"
    HOME_SCORE = "home-score"
    AWAY_SCORE = "away-score"
    SCORES = "scores"
    SCORES_AWAY_FIRST = "scores-away-first"
    WINNER = "winner"
    FORFEIT = "forfeit"
    NOTE = "note"
    SEASON = "season"
    DIVISION = "division"
    STAGE = "stage"
    FORMAT = "format"

    @property
    def label(self) -> str:
        return _LABELS.get(self) or self.replace("-", " ").capitalize()


TEAMS = (Holds.HOME, Holds.AWAY)
PLAYERS = (Holds.HOME_PLAYER, Holds.AWAY_PLAYER)
POINTS = (Holds.HOME_SCORE, Holds.AWAY_SCORE)
_LABELS = {
    Holds.NOTHING: "Not used",
    Holds.ID: "ID",
    Holds.HOME: "Home team",
    Holds.AWAY: "Away team",
    Holds.SCORES: "Both scores, home first",
    Holds.SCORES_AWAY_FIRST: "Both scores, away first",
    Holds.NOTE: "Result or note",
}
_NAMES = {
    Holds.ID: r"((game|match|fixture|row) )?(id|no|nr|num|number|#)|game|match|ref",
    Holds.DATE: r"((game|match) )?(date|night|day)( played| (and )?time)?|played( on| at)?|when",
    Holds.TIME: r"(start )?time|starts?",
    Holds.FORFEIT: r"forfeit(s|ed)?( by)?",
    Holds.NOTE: r"results?( note)?|notes?|comments?|remarks?|status|outcome",
    Holds.SEASON: r"season",
    Holds.DIVISION: r"div|division|group|pool|conference",
    Holds.STAGE: r"stage|phase|(game )?type",
    Holds.FORMAT: r"format",
    Holds.NOTHING: r"(week|wk|round|table|court)( no| number| #)?|venue|location|hands|margin",
}
_SCORE = r"\b(final scores?|scores?|points?|pts|totals?|final)\b"
_SIDES = (
    r"home|host|us|we|win(ners?|ning)|w|north|south|n ?s|1|a|one|for|first",
    r"away|visit(ors?|ing)|guests?|them|they|opp|opponents?|los(ers?|ing)|l|east|west|e ?w|2|b"
    r"|two|against|second",
)


@dataclass(frozen=True)
class Column:
    heading: str
    values: list[str]  # the first few that are not empty

    @property
    def words(self) -> str:
        spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.heading[:60])
        return " ".join(re.findall(r"[^\W\d_]+|\d+|#", re.sub(r"\(.*\)|'s", "", fold(spaced))))

    def mostly(self, reads: Callable[[str], object]) -> bool:
        return 2 * sum(reads(value) is not None for value in self.values) > len(self.values)

    @property
    def numeric(self) -> bool:
        """Whether it holds numbers. Forfeits in words may outnumber them."""
        numbers = sum(whole_number(value) is not None for value in self.values)
        return 4 * numbers >= len(self.values)

    @property
    def dated(self) -> bool:
        return self.mostly(written) and not self.mostly(two_scores)


def header_row(grid: Grid) -> int:
    """Returns the number of the heading row, or 0 for a sheet without one."""
    top = dict(islice(grid.items(), limits.ROWS_ABOVE_HEADER))
    wordy = [n for n, row in top.items() if not any(map(_is_figure, row))]
    known = {n: sum(named(Column(cell, []).words) is not None for cell in top[n]) for n in wordy}
    best = max(known, key=known.__getitem__, default=0)
    if known.get(best, 0) >= 2:
        return best
    first = next((n for n in top if n not in wordy and sum(map(bool, top[n])) > 2), 0)
    return max((n for n in wordy if n < first and sum(map(bool, top[n])) > 2), default=0)


def columns_of(grid: Grid, header: int) -> list[Column]:
    headings = grid.get(header, [])
    below = (row for n, row in grid.items() if n > header and row != headings)
    rows = [row for row in below if sum(map(bool, row)) > 1]
    columns = [
        Column(
            headings[n] if n < len(headings) else "",
            list(islice((row[n] for row in rows if n < len(row) and row[n]), 200)),
        )
        for n in range(max(map(len, [headings, *rows])))
    ]
    while columns and not (columns[-1].heading or columns[-1].values):
        columns.pop()
    return columns


def named(words: str) -> tuple[str, int | None] | None:
    """What a heading says: a `Holds`, or else team, player or score with its side if given."""
    for holds, names in _NAMES.items():
        if re.fullmatch(names, words):
            return holds, None
    kind, rest = "team", words
    if re.search(_SCORE, words):
        kind, rest = "score", re.sub(_SCORE, "", words)
    elif found := re.fullmatch(r"(.*?) ?\b(?:player|partner|p)(?: [1-4a-d])?(?: name)?", words):
        kind, rest = "player", found[1]
    elif found := re.fullmatch(
        r"(home|away|winner|loser|opponent|team [12ab]) [12]|(north|south|east|west)", words
    ):
        kind, rest = "player", found[1] or found[2]
    rest = " ".join(re.sub(r"\b(teams?|side|pair|name|t)\b", "", rest).split())
    if not words or (kind == "team" and len(words) == 1):
        return None
    side = next((n for n, names in enumerate(_SIDES) if re.fullmatch(names, rest)), None)
    return (kind, side) if side is not None or not rest else None


def _is_figure(cell: str) -> bool:
    return whole_number(cell) is not None or bool(two_scores(cell) or written(cell))
