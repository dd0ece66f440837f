"""One game from each row of a grid whose columns are known."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, time, timedelta
from typing import Self

from players.models import NAME_LENGTH, NIGHT_TURNS
from transfer.sheets import dates
from transfer.sheets.cells import fold, quoted, whole_number
from transfer.sheets.columns import PLAYERS, POINTS, TEAMS, Holds
from transfer.sheets.scores import BadRow, Score, read_score

ID_LENGTH = 100
_NOBODY = re.compile(r"\(?(bye|tb[adc])\)?")
_TOTALS = re.compile(r"(grand )?(totals?|sum|average)s?:?")
_UNCOUNTED = re.compile(
    r"play[ -]?off|friendl|exhibition|scrimmage|post[ -]?season|knock[ -]?out|final|third place"
)
_NO_GAME = re.compile(r"abandoned|cancell?ed|void|in play|in progress|friendly|playoffs?")


class NotAGame(Exception):
    """Raised for a row that holds no game and is skipped. Its message says why."""


@dataclass(frozen=True)
class Side:
    team: str
    players: tuple[str, ...] = ()  # two, or none

    @property
    def name(self) -> str:
        return self.team or " & ".join(self.players)


@dataclass(frozen=True)
class Row:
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
        self, holds: Sequence[Holds], order: str, near: date, *, winner_first: bool, literal: bool
    ) -> None:
        self.order, self.near = order, near
        self.winner_first, self.literal = winner_first, literal
        self.places: dict[Holds, list[int]] = defaultdict(list)
        for place, what in enumerate(holds):
            self.places[what].append(place)
        self.night: date | None = None
        self.cells: Sequence[str] = ()
        self.date_styles: dict[str, str] = {}  # each with an example
        self.undated: list[int] = []

    def read(self, number: int, cells: Sequence[str]) -> Row:
        """Raises NotAGame or BadRow."""
        self.cells = cells
        self._check_is_a_game()
        dated = self._read_date(self._one(Holds.DATE))
        sides = self._side(0), self._side(1)
        scores = [self._one(what) for what in POINTS if self.places[what]]
        scores = scores or self._all(Holds.SCORES) + self._all(Holds.SCORES_AWAY_FIRST)
        score = read_score(
            scores,
            self._notes(),
            [side.name for side in sides],
            winner_first=self.winner_first,
            literal=self.literal,
            away_first=bool(self.places[Holds.SCORES_AWAY_FIRST]),
        )
        if self.places[Holds.DATE] and not dated:
            if not self.night:
                raise BadRow("It has no date, and there is none above it.")
            self.undated.append(number)
        if len(identity := self._one(Holds.ID)) > ID_LENGTH:
            raise BadRow(f"An ID has at most {ID_LENGTH} characters.")
        as_number = whole_number(identity) if re.fullmatch(r"\d+(\.0+)?", identity) else None
        return Row(
            number,
            fold(identity) if as_number is None else str(as_number),
            self.night,
            dates.clock_in(self._one(Holds.TIME)) or self._clock_in_date(),
            sides,
            score,
            self._one(Holds.SEASON),
            within_limit(self._one(Holds.DIVISION)),
            fold(self._one(Holds.FORMAT)),
        )

    def _all(self, what: Holds) -> list[str]:
        return [self.cells[n] if n < len(self.cells) else "" for n in self.places[what]]

    def _one(self, what: Holds) -> str:
        return next(iter(self._all(what)), "")

    def _check_is_a_game(self) -> None:
        filled = [cell for cell in self.cells if cell]
        names = [fold(name) for what in TEAMS + PLAYERS for name in self._all(what) if name]
        if len(set(names)) < 2 and any(_TOTALS.fullmatch(fold(cell)) for cell in filled):
            raise NotAGame("A row of totals")
        scores = (*POINTS, Holds.SCORES, Holds.SCORES_AWAY_FIRST)
        blank = not names and all(self._one(what) in ("", "0") for what in scores)
        if blank or (len(filled) == 1 and (self.cells[0] or not names)):
            heading = self._one(Holds.DATE) or filled[0]
            if (written := dates.written(heading)) and written.year:
                self._read_date(heading)
            raise NotAGame("A heading, or a row with no teams")
        if any(map(_NOBODY.fullmatch, names)):
            raise NotAGame("A bye, or a team still to be decided")
        if _UNCOUNTED.search(fold(self._one(Holds.STAGE))):
            raise NotAGame("A playoff or a friendly, which never counts in the standings")
        for words in map(fold, self._all(Holds.NOTE) + self._all(Holds.SCORES)):
            if _NO_GAME.fullmatch(words):
                raise NotAGame(f"Marked “{words}”")

    def _read_date(self, text: str) -> bool:
        if not text:
            return False
        written = dates.written(text)
        day = written and written.on(self.order, self.night or self.near)
        if not (written and day):
            read_as = f" when read as {written.described(self.order)}" if written else ""
            raise BadRow(f"{quoted(text)} is not a date{read_as}. Write it like 2026-09-14.")
        style = written.described(self.order)
        self.date_styles.setdefault(style, f"{text} is {dates.spelled(day)}")
        clock = self._clock_in_date()
        self.night = day - timedelta(1) if after_midnight(clock) else day
        return True

    def _clock_in_date(self) -> time | None:
        clock = dates.clock_in(self._one(Holds.DATE))
        return None if clock == time(0) else clock  # spreadsheets add midnight to a bare date

    def _side(self, side: int) -> Side:
        team = self._one(TEAMS[side])
        players = tuple(within_limit(name) for name in self._all(PLAYERS[side]) if name)
        which = ("home", "away")[side]
        if len(players) == 1:
            raise BadRow(f"The {which} side has one player. Name both, or neither.")
        if not (team or players):
            raise BadRow(f"The {which} team is missing.")
        if re.fullmatch(r"#(N/A|[A-Z/0]+[!?])", team):
            raise BadRow(f"The {which} team is a spreadsheet error, {team}.")
        for name in team.split(" & ", 1):  # it may be two players' names
            within_limit(name)
        return Side(team, players)

    def _notes(self) -> list[str]:
        notes = self._all(Holds.NOTE)
        if winner := self._one(Holds.WINNER):
            notes += [winner, f"{winner} won"]
        forfeit = self._one(Holds.FORFEIT)
        if fold(forfeit) in ("y", "yes", "x", "true", "1", "✓"):
            notes.append("forfeit")
        elif fold(forfeit) in ("n", "no", "false", "0"):
            notes.append("played" if any(map(self._one, (*POINTS, Holds.SCORES))) else "")
        elif forfeit.strip("-–"):
            notes += [forfeit, f"{forfeit} forfeited"]
        return notes


def within_limit(name: str) -> str:
    if len(name) > NAME_LENGTH:
        raise BadRow(f"{quoted(name)} is too long. A name has at most {NAME_LENGTH} characters.")
    return name


def after_midnight(clock: time | None) -> bool:
    """Whether a time falls on the day after the league night that it belongs to."""
    return clock is not None and timedelta(hours=clock.hour, minutes=clock.minute) < NIGHT_TURNS
