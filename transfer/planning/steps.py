"""What to do about one row, and how to say it."""

from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from common.words import points
from scoring.results import Result
from seasons.models import Season
from transfer.planning.held import Held, Source
from transfer.planning.matching import Line, who
from transfer.planning.roster import Sides
from transfer.sheets.dates import spelled
from transfer.sheets.nights import after_midnight


class Do(StrEnum):
    ADD = "add"
    SCHEDULE = "schedule"
    REVISE = "revise"
    MOVE = "move"  # a match's time or teams
    KEEP = "keep"  # the row differs from its game, and the game stays
    NOTHING = "nothing"


@dataclass(frozen=True)
class Step:
    do: Do
    line: Line
    at: datetime
    why: str = ""  # the game stays

    @property
    def source(self) -> Source:
        """A sheet without IDs, or an exported one, leaves a game the ID that it had."""
        held, source = self.line.held, self.line.source
        return replace(source, id=held.id) if held and source.id in ("", *held.keys) else source

    @property
    def now(self) -> str:
        return described(self.line.lineup.sides, self.line.result)

    @property
    def was(self) -> str:
        held = self.line.held
        if not held or self.do == Do.ADD:
            return ""
        was = described(held.sides, held.result)
        return f"{was}, {spelled(max(held.nights))}" if moved(self.line, held) else was


def step_for(line: Line, season: Season, today: date) -> Step:
    clock, held = line.row.clock, line.held
    day = (line.row.night or today) + timedelta(1 if after_midnight(clock) else 0)
    at = datetime.combine(day, clock or season.start_time, season.league.zone)
    if held and held.fixture and not (clock or moved(line, held)):
        at = held.fixture.starts_at
    do, why = _decide(line, held, at) if held else (Do.ADD if line.row.score else Do.SCHEDULE, "")
    return Step(do, line, at, why)


def moved(line: Line, held: Held) -> bool:
    return line.row.night is not None and line.row.night not in held.nights


def other_teams(line: Line, held: Held) -> bool:
    return who(line.lineup.sides) != who(held.sides)


def other_seats(line: Line, held: Held) -> bool:
    """Only a sheet that names the players can say that they were others."""
    named = line.lineup.seats and all(side.players for side in line.row.sides)
    listed = [player.pk for player in line.lineup.seats]
    differ = any(set(listed[side::2]) != set(held.seats[side::2]) for side in (0, 1))
    return differ and bool(named or other_teams(line, held))


def described(sides: Sides, result: Result | None) -> str:
    home, away = names = [" & ".join(entrant.name for entrant in side) for side in sides]
    if not result:
        return f"{home} vs. {away}"
    if result.points:
        return f"{home} {points(result.points[0])}, {away} {points(result.points[1])}"
    if result.winner is None:
        return f"{home} and {away} {'both forfeited' if result.by_forfeit else 'tied'}"
    how = " by forfeit" if result.by_forfeit else ""
    return f"{names[result.winner]} beat {names[1 - result.winner]}{how}"


def _decide(line: Line, held: Held, at: datetime) -> tuple[Do, str]:
    result = line.result
    as_before = held.source is not None and held.source.digest == line.source.digest
    if held.fixture and not held.link:
        if result:
            return (Do.KEEP, held.protected) if held.protected else (Do.ADD, "")
        differs = at != held.fixture.starts_at or other_teams(line, held)
        return (Do.MOVE if held.source and differs and not as_before else Do.NOTHING), ""
    if not result:
        quiet = as_before or not held.result
        return (Do.NOTHING, "") if quiet else (Do.KEEP, "The row has no scores")
    same = held.result and replace(held.result, ended_by=result.ended_by) == result
    if same and not (moved(line, held) or other_teams(line, held) or other_seats(line, held)):
        return Do.NOTHING, ""
    if held.protected or as_before:
        return Do.KEEP, held.protected or "It was corrected here, and the row has not changed"
    return Do.REVISE, ""
