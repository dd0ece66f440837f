"""A sheet, read and checked against a season: all that an import will do, before it does any."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, timedelta
from functools import cached_property
from hashlib import blake2b

from django.core.exceptions import ValidationError

from common.words import some
from players.models import MOST_PLAYERS, League, Player
from scoring.engine import STANDARD
from seasons.models import Entrant, Season
from transfer.planning.held import Held, existing_games
from transfer.planning.matching import Line, face_their_games, match, match_changed_teams
from transfer.planning.names import CloseName, key_of
from transfer.planning.other_dates import OtherDates
from transfer.planning.roster import Roster, partners_rotate
from transfer.planning.steps import Do, Step, step_for
from transfer.sheets.cells import fold, numbered, quoted
from transfer.sheets.dates import spelled
from transfer.sheets.dating import SeasonClues
from transfer.sheets.limits import BadRow, Unreadable
from transfer.sheets.reading import Choices, Reading, read
from transfer.sheets.rows import Row

WRITES = (Do.ADD, Do.SCHEDULE, Do.REVISE, Do.MOVE)


@dataclass(frozen=True)
class Answers(Choices):
    same: Mapping[str, str] = field(default_factory=dict)  # by folded name; "" keeps it apart
    rotating: bool | None = None  # for a new season
    skip_bad_rows: bool = False


@dataclass
class Plan:
    """What an import will do. Its season and league may not be saved yet."""

    season: Season
    reading: Reading
    roster: Roster
    steps: list[Step]
    first_night: date
    answers: Answers

    def of(self, *kinds: Do) -> list[Step]:
        return [step for step in self.steps if step.do in kinds]

    @property
    def ready(self) -> bool:
        waiting = self.reading.stopped or self.reading.questions.unanswered
        return not waiting and (self.answers.skip_bad_rows or not self.reading.bad)

    @property
    def changes_anything(self) -> bool:
        return bool(self.of(*WRITES))

    @property
    def close_names(self) -> list[CloseName]:
        return self.roster.teams.close + self.roster.players.close

    @property
    def unsure_of(self) -> list[CloseName]:
        """Unanswered names that may or may not be a team or pair that the league knows."""
        return [
            close
            for close in self.close_names
            if close.answer is None
            and (
                close.across_seasons
                or close.differs_by_a_period
                or close.key in self.roster.guessed_players
            )
        ]

    @cached_property
    def new_entrants(self) -> list[Entrant]:
        sides = (side for step in self.of(*WRITES) for side in step.line.lineup.sides)
        return list({id(one): one for side in sides for one in side if not one.pk}.values())

    @cached_property
    def new_players(self) -> list[Player]:
        players = [player for entrant in self.new_entrants for player in entrant.players]
        players += [p for step in self.of(Do.ADD, Do.REVISE) for p in step.line.lineup.seats]
        return list({id(player): player for player in players if not player.pk}.values())

    @property
    def to_do(self) -> str:
        return self._counts("to add", "to revise", "to change")

    @property
    def summary(self) -> str:
        return self._counts("added", "revised", "changed")

    def _counts(self, add: str, revise: str, change: str) -> str:
        count = Counter(step.do for step in self.steps)
        parts = [
            counted(count[Do.ADD], "game", add),
            counted(count[Do.REVISE], "game", revise),
            counted(count[Do.SCHEDULE], "match", add),
            counted(count[Do.MOVE], "match", change),
        ]
        return ", ".join(filter(None, parts)) or "nothing new"

    @property
    def fingerprint(self) -> str:
        """Differs if anything that the preview showed would now be done otherwise."""
        steps = [(s.do, s.line.source.digest, s.now, s.was) for s in self.of(*WRITES)]
        facts = self.season.name, self.season.format, len(self.new_entrants), steps
        seats = [[player.name for player in step.line.lineup.seats] for step in self.of(*WRITES)]
        return blake2b(ascii((facts, seats)).encode(), digest_size=12).hexdigest()


def counted(number: int, thing: str, done: str) -> str:
    return f"{some(number, thing)} {done}" if number else ""


def make_plan(league: League, season_name: str, sheet: bytes, answers: Answers) -> Plan:
    """Raises ValidationError for a sheet that cannot be read or cannot go into this season."""
    if league.pk:
        league.refresh_from_db()  # the write goes ahead only if the version is still this one
    today = league.tonight()
    season = _season(league, season_name, today)
    try:
        clues = SeasonClues(season.name, season.first_night if season.pk else None)
        reading = read(sheet, clues, answers)
    except Unreadable as cause:
        raise ValidationError(str(cause)) from None
    rows = _rows_of(season, reading)
    if not season.pk:
        _choose_format(season, rows, answers, reading)
    roster = Roster(season, rows, answers.same)
    lines = []
    for row in rows:
        try:
            lines.append(Line(row, roster.lineup(row)))
        except BadRow as cause:
            reading.bad[row.number] = str(cause)
    reading.bad = dict(sorted(reading.bad.items()))
    held = existing_games(season, roster.entrants)
    _find_games(lines, held, reading)
    steps = _without_future_results([step_for(n, season, today) for n in lines], season, reading)
    nights = [league.night_of(step.at) for step in steps if step.do in WRITES]
    first_night = min([*nights, season.first_night] if season.pk else nights, default=today)
    plan = Plan(season, reading, roster, steps, first_night, answers)
    if lines:
        _add_notes(plan, sum(bool(one.source) for one in set(held) - {n.held for n in lines}))
    if plan.new_players and len(roster.players.shown) > MOST_PLAYERS:
        raise ValidationError(f"A league has at most {MOST_PLAYERS} players. This would be more.")
    return plan


def _find_games(lines: list[Line], held: list[Held], reading: Reading) -> None:
    match(lines, held)
    other_dates = OtherDates(lines, held)
    other_dates.match_corrected()
    match_changed_teams(lines, held)
    other_dates.match_scheduled()
    other_dates.ask(reading.questions)
    face_their_games(lines)


def _without_future_results(steps: list[Step], season: Season, reading: Reading) -> list[Step]:
    """Asks about results dated after today, and applies the answer."""
    today = season.league.tonight()
    latest = today + timedelta(1)  # the league's time zone may not be set yet
    future = [
        s for s in steps if s.do in (Do.ADD, Do.REVISE) and (s.line.row.night or today) > latest
    ]
    if not future:
        return steps
    rows, night = [step.line.row.number for step in future], future[0].line.row.night or today
    text = (
        f"There are results dated in the future, such as {spelled(night)}: {numbered(rows)}."
        " If the dates are wrong, fix them first. Otherwise, what are these rows?"
    )
    options = {
        "played": "Results, with the right dates",
        "unplayed": "Matches still to play",
        "skip": "Leave them out",
    }
    answer = reading.questions.ask("future", text, options)
    lines = {step.line for step in future}
    if answer == "skip":
        reading.left_out["Dated in the future"] = rows
        return [step for step in steps if step.line not in lines]
    if answer == "unplayed":
        blank = {n: Line(replace(n.row, score=None), n.lineup, n.held) for n in lines}
        return [step_for(blank[s.line], season, today) if s.line in lines else s for s in steps]
    return steps


def _season(league: League, name: str, today: date) -> Season:
    """Finds the season, or makes an unsaved one with the latest season's rules."""
    seasons = list(league.seasons.order_by("first_night", "pk")) if league.pk else []
    found = [one for one in seasons if one.name == name]
    for season in found or [one for one in seasons if key_of(one.name) == key_of(name)]:
        if season.is_event:
            raise ValidationError(f"{season} is a tournament. Name another season.")
        if season.closed_at:
            raise ValidationError(f"{season} is closed. Reopen it, or name another season.")
        return season
    rules = seasons[-1].rules if seasons else STANDARD
    return Season(league=league, name=name, options=rules.to_dict(), first_night=today)


def _rows_of(season: Season, reading: Reading) -> list[Row]:
    named = {fold(row.season): row.season for row in reading.rows if row.season}
    if len(named) < 2:
        return reading.rows
    if (wanted := key_of(season.name)) not in named:
        seasons = ", ".join(map(quoted, list(named.values())[:8]))
        raise ValidationError(f"This sheet holds the seasons {seasons}. Import each by its name.")
    others = [row.number for row in reading.rows if fold(row.season) != wanted]
    reading.left_out["Of another season"] = others
    return [row for row in reading.rows if fold(row.season) == wanted]


def _choose_format(season: Season, rows: list[Row], answers: Answers, reading: Reading) -> None:
    if partners_rotate(rows) if answers.rotating is None else answers.rotating:
        season.format = Season.Format.ROTATING
        reading.notes.append("Partners rotate, so each player has a row in the standings.")
    elif not all(row.score for row in rows):
        season.format = Season.Format.FIXED


def _add_notes(plan: Plan, missing: int) -> None:
    notes = plan.reading.notes
    if plan.roster.teams.numbered or plan.roster.players.numbered:
        notes.append("Names that differ by a number were kept apart.")
    ids = Counter(step.line.row.id for step in plan.steps)
    if shared := [
        s.line.row.number for s in plan.steps if s.line.row.id and ids[s.line.row.id] > 1
    ]:
        notes.append(f"Rows that share an ID are separate games: {numbered(shared)}.")
    scored = [s.line for s in plan.of(Do.ADD) if s.line.row.score and s.line.row.score.points]
    digests = Counter(line.source.digest for line in scored)
    if twins := [line.row.number for line in scored if digests[line.source.digest] > 1]:
        notes.append(f"The same teams, night and scores count once for each of {numbered(twins)}.")
    if missing:
        notes.append(
            f"{counted(missing, 'game', 'imported earlier')}, not in this sheet, will stay."
        )
    revised = [step.line.held for step in plan.of(Do.REVISE) if step.line.held]
    named = {one.pk for step in plan.steps for side in step.line.lineup.sides for one in side}
    left = {one for held in revised for side in held.sides for one in side if one.pk not in named}
    for name in sorted(one.name for one in left):
        notes.append(f"{name} is no longer in the sheet, but keeps a row in the standings.")
    if plan.season.pk and plan.first_night < plan.season.first_night:
        notes.append(f"The season's first night becomes {spelled(plan.first_night)}.")
