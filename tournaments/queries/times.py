"""When the day would end: in each format beforehand, and as it now looks."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from heapq import heapify, heapreplace

from common.words import some
from seasons.engine.waves import finish_times
from tournaments.engine.timing import Plan, remedies, waves_a_round
from tournaments.models import Tournament
from tournaments.queries.day import Day, Pending

MINUTE = timedelta(minutes=1)
LAST_HAND = 5  # minutes still allowed to a game that has run over


@dataclass(frozen=True)
class Fit:
    format: str
    name: str
    waves: int
    minutes: int
    ends_at: datetime
    sure_games: int
    late: bool
    would_fit: list[str]  # each is enough on its own

    @property
    def length(self) -> str:
        hours, minutes = divmod(self.minutes, 60)
        return " ".join([f"{hours} hr"] * bool(hours) + [f"{minutes} min"] * bool(minutes))


def will_it_fit(tournament: Tournament, teams: int, starts_at: datetime) -> list[Fit]:
    tables, fits = len(tournament.open_tables), []
    for format in Tournament.Format:
        plan = tournament.plan_as(format)
        waves = plan.waves(teams, tables)
        minutes = waves * tournament.minutes
        ends_at = starts_at + minutes * MINUTE
        late = bool(tournament.closes_at and ends_at > tournament.closes_at)
        changes = _would_fit(tournament, plan, teams, starts_at) if late else []
        facts = waves, minutes, ends_at, plan.sure_games(teams), late, changes
        fits.append(Fit(format.value, plan_name(plan), *facts))
    return fits


def plan_name(plan: Plan) -> str:
    bracket = "double elimination" if plan.double else "single elimination"
    if not plan.rounds:
        return bracket.capitalize()
    rounds = some(plan.rounds, "round")
    return (
        f"{rounds}, then the top {plan.cut} in {bracket}"
        if plan.cut
        else f"{rounds}, paired by record"
    )


def finishing_time(day: Day, now: datetime) -> datetime | None:
    """As if play went on from now with no break, and every series ran its full length."""
    tournament, bracket = day.tournament, day.bracket
    if day.over or not tournament.drawn_at:
        return None
    tables, minutes = len(tournament.open_tables), tournament.minutes
    left = [(match, _minutes_left(match, tournament, now)) for match in day.at_tables.values()]
    if bracket:
        ends = finish_times(
            bracket.blank,
            tables,
            lambda spot: bracket.playoff.games_at(spot) * minutes,
            done=bracket.done,
            playing={match.spot: time for match, time in left if match.spot},
        )
        return now + max(ends.values(), default=0) * MINUTE
    free_in = [time for _, time in left] + [0] * (tables - len(left))
    heapify(free_in)
    for _ in day.queue:
        heapreplace(free_in, free_in[0] + minutes)
    plan, teams = tournament.plan, sum(not row.withdrawn for row in day.rows.values())
    waves = (plan.rounds - tournament.round) * waves_a_round(teams, tables)
    return now + (max(free_in) + (waves + plan.bracket_waves(teams, tables)) * minutes) * MINUTE


def _minutes_left(match: Pending, tournament: Tournament, now: datetime) -> int:
    began = match.clock_start(tournament.clock_started_at) or now
    this_game = max(tournament.minutes - (now - began) // MINUTE, LAST_HAND)
    later_games = match.fixture.games - match.number
    return this_game + later_games * tournament.minutes


def _would_fit(tournament: Tournament, plan: Plan, teams: int, starts_at: datetime) -> list[str]:
    available = ((tournament.closes_at or starts_at) - starts_at) // MINUTE
    found = remedies(plan, teams, len(tournament.open_tables), tournament.minutes, available)
    changes = [
        found.minutes and f"{found.minutes}-minute games",
        found.tables and some(found.tables, "table"),
        found.rounds and some(found.rounds, "round"),
        found.teams and f"a cap of {found.teams} teams",
    ]
    return [change for change in changes if change]
