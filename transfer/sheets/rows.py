"""The games in each row of a grid whose columns are known."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time
from functools import lru_cache
from typing import Self

from players.models import NAME_LENGTH
from transfer.sheets import dates
from transfer.sheets.cells import fold, games_in, quoted, whole_number
from transfer.sheets.columns import TOTALS, Column
from transfer.sheets.headings import BOTH_SCORES, PLAYERS, POINTS, TEAMS, Holds, says_winner
from transfer.sheets.limits import BadRow, NotAGame
from transfer.sheets.nights import Nights, clock_in_date, date_in, date_in_cell, heading_text
from transfer.sheets.notes import Called, plain
from transfer.sheets.questions import Questions
from transfer.sheets.results import ResultCells, read_results
from transfer.sheets.scores import Score, Style

ID_LENGTH = 100
_NOBODY = re.compile(r"\(?(bye|tb[adc])\)?")
_NUMBER = re.compile(r"\d+(\.0+)?")
_SPREADSHEET_ERROR = re.compile(r"#(N/A|[A-Z/0]+[!?])")
_UNCOUNTED_HEADING = re.compile(
    r"(play[ -]?offs?|post[ -]?season|(semi|quarter)?[ -]?finals|championship|exhibitions?)\b"
)
_UNCOUNTED = re.compile(
    r"play[ -]?off|friendl|exhibition|scrimmage|post[ -]?season|knock[ -]?out|final|third place"
)
_NO_GAME = re.compile(
    r"abandoned|cancell?ed|void|in play|in progress|friendly|exhibition|scrimmage|playoffs?"
)


@dataclass(frozen=True)
class Side:
    team: str
    players: tuple[str, ...] = ()  # two, or none

    @property
    def name(self) -> str:
        return self.team or " & ".join(self.players)


@dataclass(frozen=True)
class Row:
    """One game. The games of a best of three share their row's number."""

    number: int
    id: str
    night: date | None  # None in a sheet without dates
    clock: time | None
    sides: tuple[Side, Side]
    score: Score | None  # None for a game still to play
    season: str = ""
    division: str = ""
    format: str = ""

    def flipped(self) -> Self:
        return replace(self, sides=self.sides[::-1], score=self.score and self.score.flipped())


class RowReader:
    """Reads rows from the top down, since a row without a date takes the one above it."""

    def __init__(
        self,
        columns: Sequence[Column],
        holds: Sequence[Holds],
        nights: Nights,
        questions: Questions,
        *,
        literal: bool,
    ) -> None:
        self.nights, self.questions = nights, questions
        self.places: dict[Holds, list[int]] = defaultdict(list)
        headed: dict[Holds, list[Column]] = defaultdict(list)
        for place, what in enumerate(holds):
            self.places[what].append(place)
            headed[what].append(columns[place])
        self.style = _style(headed, literal)
        # A Winner column may say "Team 2" or "red", for the side under that heading.
        self.headings = tuple(
            (name, side)
            for side in (0, 1)
            for column in headed[TEAMS[side]]
            for name in (column.words, re.sub(r" ?\bteam\b ?", "", column.words))
            if name and not name.isdecimal()
        )
        self.width = len(holds)
        self.cells: Sequence[str] = ()
        self.undated: list[int] = []
        self.under_undated_heading = False
        self.uncounted_heading = ""  # such as "Playoffs", if the rows are under one

    def read(self, number: int, cells: Sequence[str]) -> list[Row]:
        """Raises NotAGame or BadRow."""
        self.cells = [*cells, *[""] * (self.width - len(cells))]
        self._check_is_a_game()
        if dated := date_in_cell(self._one(Holds.DATE)):
            self.nights.read(dated)
        sides = self._side(0), self._side(1)
        games: list[Sequence[str]] = [*zip(*map(self._all, POINTS), strict=True)]
        games += [[cell] for what in BOTH_SCORES for cell in self._all(what)]
        result = ResultCells(
            number,
            (sides[0].name, sides[1].name),
            _called(sides, self.headings),
            games,
            self._all(Holds.NOTE),
            self._one(Holds.WINNER),
            self._one(Holds.FORFEIT),
        )
        scores = read_results(result, self.style, self.questions)
        if self.places[Holds.DATE] and not dated:
            if not self.nights.current:
                raise BadRow("It has no date, and there is none above it.")
            self.undated.append(number)
        elif self.under_undated_heading and self.nights.current and not dated:
            self.undated.append(number)
        identity = self._identity()
        clock = dates.clock_in(self._one(Holds.TIME)) or clock_in_date(dated)
        return [
            Row(
                number,
                f"{identity}/{game}" if identity and game > 1 else identity,
                self.nights.current,
                clock,
                sides,
                score,
                self._one(Holds.SEASON),
                within_limit(self._one(Holds.DIVISION)),
                fold(self._one(Holds.FORMAT)),
            )
            for game, score in enumerate(scores, 1)
        ]

    def _all(self, what: Holds) -> list[str]:
        places = self.places[what]
        return [self.cells[n] for n in places] if places else []

    def _one(self, what: Holds) -> str:
        places = self.places[what]
        return self.cells[places[0]] if places else ""

    def _identity(self) -> str:
        if len(identity := self._one(Holds.ID)) > ID_LENGTH:
            raise BadRow(f"An ID has at most {ID_LENGTH} characters.")
        as_number = whole_number(identity) if _NUMBER.fullmatch(identity) else None
        return fold(identity) if as_number is None else str(as_number)

    def _check_is_a_game(self) -> None:
        names = [fold(name) for what in TEAMS + PLAYERS for name in self._all(what) if name]
        if len(set(names)) < 2 and any(TOTALS.fullmatch(fold(cell)) for cell in self.cells):
            raise NotAGame("A row of totals")
        blank = not names and all(self._one(what) in ("", "0") for what in POINTS + BOTH_SCORES)
        heading = heading_text(self.cells)
        night = date_in(heading or self._one(Holds.DATE)) if heading or blank else ""
        if heading:
            self.under_undated_heading = not night
            if not dates.written(heading):  # a bare date only begins another night
                self.uncounted_heading = heading if _UNCOUNTED_HEADING.match(fold(heading)) else ""
        if night:
            self.nights.read(night)
        if blank or night or (heading and (self.cells[0] or not names)):
            raise NotAGame("A heading, or a row with no teams")
        if any(map(_NOBODY.fullmatch, names)):
            raise NotAGame("A bye, or a team still to be decided")
        if _UNCOUNTED.search(fold(self._one(Holds.STAGE))) or self._left_out_by_heading():
            raise NotAGame("A playoff or an exhibition, which never counts in the standings")
        for what in (Holds.NOTE, Holds.WINNER, Holds.SCORES, Holds.HOME_SCORE):
            for words in map(fold, self._all(what)):
                if _NO_GAME.fullmatch(words) and words not in names:
                    raise NotAGame(f"Marked “{words}”")

    def _left_out_by_heading(self) -> bool:
        if not self.uncounted_heading:
            return False
        text = (
            f"Some rows are under {quoted(self.uncounted_heading)}."
            " Do playoffs and exhibitions count in the standings?"
        )
        options = {"skip": "No, leave them out", "count": "Yes, like any other game"}
        return self.questions.ask("playoffs", text, options) == "skip"

    def _side(self, side: int) -> Side:
        team = self._one(TEAMS[side])
        players = tuple(within_limit(name) for name in self._all(PLAYERS[side]) if name)
        which = ("home", "away")[side]
        if len(players) == 1:
            raise BadRow(f"The {which} side has one player. Name both, or neither.")
        if not (team or players):
            raise BadRow(f"The {which} team is missing.")
        if _SPREADSHEET_ERROR.fullmatch(team):
            raise BadRow(f"The {which} team is a spreadsheet error, {team}.")
        for name in team.split(" & ", 1):  # it may be two players' names
            within_limit(name)
        return Side(team, players)


def _style(headed: dict[Holds, list[Column]], literal: bool) -> Style:
    home = headed[Holds.HOME] + headed[Holds.HOME_PLAYER]
    cells = [games_in(cell) for column in headed[Holds.SCORES] for cell in column.values]
    leads = [sum((a > b) - (a < b) for a, b in games) for games in cells]
    one_column = len(headed[Holds.SCORES]) == 1 and all(lead >= 0 for lead in leads)
    return Style(
        winner_first=any(says_winner(column.words) for column in home),
        winners_score_first=bool(headed[Holds.WINNER])
        and (one_column or any(says_winner(c.words) for c in headed[Holds.HOME_SCORE])),
        away_first=bool(headed[Holds.SCORES_AWAY_FIRST]),
        literal=literal,
        routine_notes=frozenset(
            note
            for column in headed[Holds.NOTE]
            for scores in headed[Holds.HOME_SCORE] + headed[Holds.SCORES]
            for note, score in zip(column.cells, scores.cells, strict=True)
            if note and score.strip("01-– ")
        ),
    )


@lru_cache(maxsize=1024)
def _called(sides: tuple[Side, Side], headings: Called) -> Called:
    """A team's own name comes first, in case it is called Home or Away."""
    called = [(plain(side.name), n) for n, side in enumerate(sides)]
    for n, side in enumerate(sides):
        for pair in (side.players, side.players[::-1]) if side.players else ():
            called += [(plain(joiner.join(pair)), n) for joiner in (" & ", " and ", "/", " / ")]
    return [*called, *headings, ("home", 0), ("away", 1)]


def within_limit(name: str) -> str:
    if len(name) > NAME_LENGTH:
        raise BadRow(f"{quoted(name)} is too long. A name has at most {NAME_LENGTH} characters.")
    return name
