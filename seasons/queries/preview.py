"""What a season's schedule would be, worked out before anything is saved."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from common.words import listed, some
from players.models import League
from seasons.actions.seasons import plan_season
from seasons.actions.teams import Team
from seasons.actions.timetable import round_times
from seasons.engine.rotation import balance
from seasons.engine.round_robin import Round
from seasons.models import Season
from seasons.queries.night import night_dates

MOST_NAMES = 6  # of those whom a team does not meet


@dataclass
class PlannedNight:
    date: date
    matches: int = 0
    ends_at: datetime | None = None  # None on a date that is off


@dataclass(frozen=True)
class PlannedTeam:
    name: str
    games: int
    byes: int
    misses: str  # those of its division whom it does not meet


@dataclass
class Preview:
    summary: str
    nights: list[PlannedNight]
    divisions: dict[str, list[PlannedTeam]]
    shared_nights: dict[str, int]  # how many of the nights each other season has, by its name


def preview(season: Season, teams: Sequence[Team]) -> Preview | None:
    """Previews an unsaved season, or gives None if it has no schedule. It may refuse."""
    entered, rounds = plan_season(season, teams)
    if not rounds:
        return None
    nights, tables = _nights(season, rounds), [table for one in rounds for table in one.tables]
    byes = [number for one in rounds for number in one.byes]
    played, rested = Counter(number for table in tables for number in table), Counter(byes)
    met: defaultdict[int, set[int]] = defaultdict(set)
    for table in tables:
        for number in table:
            met[number].update(table)
    names = [team.team_name or " & ".join(team.names) for team in entered]
    divisions = defaultdict(list)
    for number, team in enumerate(entered):
        rivals = (n for n, other in enumerate(entered) if other.division == team.division)
        misses = listed([names[n] for n in rivals if n not in {number, *met[number]}], MOST_NAMES)
        games = played[number] * season.fixture_games
        divisions[team.division].append(PlannedTeam(names[number], games, rested[number], misses))

    everyone = [team for members in divisions.values() for team in members]
    fewest, most = min(team.games for team in everyone), max(team.games for team in everyone)
    each = some(most, "game") if fewest == most else f"{fewest} to {most} games"
    summary = (
        f"{some(len(tables), 'match')} in {some(sum(bool(n.matches) for n in nights), 'night')}, "
        f"on {some(max(len(one.tables) for one in rounds), 'table')}. "
        f"Each {'player' if season.rotates else 'team'} plays {each}."
    )
    if season.rotates:
        summary += f" {balance(range(len(entered)), tables, byes)}"
    elif not any(team.misses for team in everyone):
        summary += f" Every two teams {'of a division ' if len(divisions) > 1 else ''}meet."
    return Preview(summary, nights, dict(divisions), _shared_nights(season.league, nights))


def _nights(season: Season, rounds: Sequence[Round]) -> list[PlannedNight]:
    """The nights that are played, and the dates off among them."""
    nights: dict[date, PlannedNight] = {}
    times = round_times(season, season.first_night)
    for starts_at, one in zip(times, rounds, strict=False):
        day = season.league.night_of(starts_at)
        night = nights.setdefault(day, PlannedNight(day))
        night.matches += len(one.tables)
        night.ends_at = starts_at + season.match_length(season.fixture_games)
    last, apart = max(nights), timedelta(weeks=season.weeks_apart)
    for day in map(date.fromisoformat, season.dates_off):
        if season.first_night <= day < last and not (day - season.first_night) % apart:
            nights.setdefault(day, PlannedNight(day))
    return [nights[day] for day in sorted(nights)]


def _shared_nights(league: League, nights: Sequence[PlannedNight]) -> dict[str, int]:
    """Each season has a timetable of its own, so two on one night may want the same table."""
    dates = {night.date for night in nights if night.matches}
    shared = {one.name: dates.intersection(night_dates(one)) for one in league.seasons.not_closed()}
    return {name: len(days) for name, days in shared.items() if days}
