"""Changing a season's tables, or the length of its rounds, after it has opened."""

from datetime import datetime, timedelta

from django.core.exceptions import ValidationError
from django.db.models import F, Q
from django.utils import timezone

from seasons.actions.lock import changing
from seasons.actions.timetable import Timetable
from seasons.models import Fixture, Season
from seasons.queries.fixtures import progress_of


class WouldMove(Exception):
    """What a change of room would do. Nothing was saved."""

    def __init__(self, matches: int, ends_at: datetime) -> None:
        super().__init__()
        self.matches, self.ends_at = matches, ends_at  # the end of the longest night


def change_room(
    season: Season, *, tables: int | None, round_minutes: int | None, ask_first: bool = False
) -> int:
    """Fits the matches to come into the new room, and gives how many changed time or table.

    Later rounds follow the new length, and a match with no table waits until one is free.
    With `ask_first` it raises `WouldMove` instead of moving any, since no later change undoes that.
    """
    with changing(season):
        league = season.league
        was, now = season.match_length(season.fixture_games), timezone.now()
        season.tables, season.round_minutes = tables, round_minutes
        season.save(update_fields=["tables", "round_minutes"])
        later = progress_of(season.fixtures.filter(drawn=False, starts_at__gt=now))
        # A forfeit moves, because it may be reversed. A playoff forfeit may have fed a match.
        fixtures = [
            one.fixture
            for one in later
            if len(one.forfeits) == len(one.games) and not (one.games and one.fixture.playoff_round)
        ]
        for bye in season.byes.filter(starts_at__gt=now):
            if (starts_at := _retimed(season, bye.starts_at, was)) != bye.starts_at:
                season.byes.filter(pk=bye.pk).update(starts_at=starts_at)
        timetable, moved = Timetable(season), []
        timetable.release(fixtures)
        for fixture in fixtures:
            before = fixture.starts_at, fixture.table
            if not fixture.playoff_round:
                fixture.starts_at = _retimed(season, fixture.starts_at, was)
            if tables and fixture.table.isdecimal() and int(fixture.table) > tables:
                fixture.table = ""
            timetable.fit_soonest(fixture)
            if (night := league.night_of(before[0])) != league.night_of(fixture.starts_at):
                raise ValidationError(
                    f"A match of {night:%B} {night.day} would start after 4 a.m. "
                    "Keep more tables, or make the rounds shorter."
                )
            if before != (fixture.starts_at, fixture.table):
                moved.append(fixture.pk)
        if moved and ask_first:
            raise WouldMove(len(moved), _latest_end(season, fixtures))
        same_length = was == season.match_length(season.fixture_games)
        changed = Q(pk__in=moved) if same_length else Q(drawn=False, starts_at__gt=now)
        season.fixtures.filter(changed).update(moves=F("moves") + 1)
        return len(moved)


def _latest_end(season: Season, fixtures: list[Fixture]) -> datetime:
    """The end of the match that finishes latest in its night."""
    league = season.league

    def into_night(fixture: Fixture) -> timedelta:
        start = league.start_of(league.night_of(fixture.starts_at))
        return fixture.starts_at + season.match_length(fixture.games) - start

    last = max(fixtures, key=into_night)
    return last.starts_at + season.match_length(last.games)


def _retimed(season: Season, starts_at: datetime, was: timedelta) -> datetime:
    """The new start of a round. A time that someone chose stays, as does a night under way."""
    league = season.league
    first = datetime.combine(league.night_of(starts_at), season.start_time, league.zone)
    turn, rest = divmod(starts_at - first, was)
    if rest or not 0 < turn < season.rounds_a_night or first <= timezone.now():
        return starts_at
    return first + turn * season.match_length(season.fixture_games)
