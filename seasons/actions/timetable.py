"""Where and when matches are played, and who has a bye. Call these inside `changing(season)`.

No team or table is given two matches at once. A match that is over holds no place, except a
forfeited one, which may be reversed. A drop-in round starts whenever it is drawn, so it holds none.
"""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta
from itertools import count
from typing import Any

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet

from seasons.engine.round_robin import Round
from seasons.models import Bye, Entrant, Fixture, Season, SeasonGame
from seasons.models.seasons import MOST_GAMES
from seasons.queries.fixtures import SIDES, progress_of
from seasons.queries.seats import Sides

WEEK = timedelta(weeks=1)


class Timetable:
    """The matches that hold a place, loaded once so that many can be fitted in."""

    def __init__(
        self, season: Season, near: datetime | None = None, since: datetime | None = None
    ) -> None:
        fixtures, reach = season.fixtures.filter(drawn=False), season.match_length(MOST_GAMES)
        if since:
            fixtures = fixtures.filter(starts_at__gte=since - reach)
        if near:
            fixtures = fixtures.filter(starts_at__range=(near - reach, near + reach))
        self.season = season
        self.held: dict[tuple[datetime, datetime], list[Fixture]] = {}
        for one in progress_of(fixtures):
            if one.forfeits or not one.over:
                self.hold(one.fixture)

    def hold(self, fixture: Fixture) -> None:
        self.held.setdefault(self._span(fixture), []).append(fixture)

    def release(self, fixtures: Iterable[Fixture]) -> None:
        """Frees the places of matches that are about to move."""
        moving = {fixture.pk for fixture in fixtures}
        for held in self.held.values():
            held[:] = [fixture for fixture in held if fixture.pk not in moving]

    def beside(self, fixture: Fixture) -> list[Fixture]:
        """The other matches that are on at any time during this one."""
        start, end = self._span(fixture)
        return [
            other
            for (since, until), others in self.held.items()
            if since < end and start < until
            for other in others
            if other.pk != fixture.pk
        ]

    def obstacle(self, fixture: Fixture) -> str | None:
        """Says what keeps the match from its time and table, if anything does."""
        others, playing = self.beside(fixture), set(fixture.entrant_ids)
        for other in others:
            if playing.intersection(other.entrant_ids):
                return f"{other.title} is on then. Pick another time, or move that match first."
        for other in others:
            if fixture.table and other.table.casefold() == fixture.table.casefold():
                return f"{other.title} has {other.place} then. Pick another table."
        in_room = sum(not other.table or other.table.isdecimal() for other in others)
        if not fixture.table and self.season.tables and in_room >= self.season.tables:
            return "Every table is taken then. Pick another time, or name another place."
        return None

    def free_table(self, fixture: Fixture) -> str | None:
        """Its own table if free, or else the first free one. None if it cannot be played then."""
        others, playing = self.beside(fixture), set(fixture.entrant_ids)
        if any(playing.intersection(other.entrant_ids) for other in others):
            return None
        taken = {other.table for other in others}
        if fixture.table and fixture.table not in taken:
            return fixture.table
        numbers = range(1, (self.season.tables or len(taken) + 1) + 1)
        return next((str(number) for number in numbers if str(number) not in taken), None)

    def fit(self, fixture: Fixture, times: Iterable[datetime]) -> bool:
        """Saves the match at the first of these times when its teams and a table are free."""
        for fixture.starts_at in times:
            if table := self.free_table(fixture):
                fixture.table = table
                _save(fixture)
                self.hold(fixture)
                return True
        return False

    def fit_soonest(self, fixture: Fixture) -> None:
        start, length = fixture.starts_at, self.season.match_length(fixture.games)
        self.fit(fixture, (start + turn * length for turn in count()))

    def _span(self, fixture: Fixture) -> tuple[datetime, datetime]:
        return fixture.starts_at, fixture.starts_at + self.season.match_length(fixture.games)


def place(fixture: Fixture) -> Fixture:
    """Saves a match at its time or as soon after as it fits, on its own table or a free one."""
    Timetable(fixture.season, since=fixture.starts_at).fit_soonest(fixture)
    return fixture


def book(fixture: Fixture) -> None:
    """Saves a match at the time and table that someone chose, or says what is in the way."""
    if obstacle := Timetable(fixture.season, near=fixture.starts_at).obstacle(fixture):
        raise ValidationError(obstacle)
    _save(fixture)


def move(fixture: Fixture, starts_at: datetime, table: str | None = None) -> None:
    """Books a match for a new time. With no table named, it keeps its own or takes a free one."""
    was, fixture.starts_at = fixture.starts_at, starts_at
    if table is None:
        table = Timetable(fixture.season, near=starts_at).free_table(fixture)
    fixture.table = fixture.table if table is None else table
    fixture.moves += 1
    book(fixture)
    # A round's byes follow its last match.
    if not fixture.season.fixtures.filter(starts_at=was).exists():
        byes = fixture.season.byes.filter(starts_at=was)
        if fixture.season.fixtures.filter(starts_at=starts_at).count() > 1:
            byes.delete()
        else:
            byes.exclude(entrant__in=fixture.entrant_ids).update(starts_at=starts_at)


def remove(fixtures: QuerySet[Fixture]) -> None:
    """Deletes matches that have not begun. Their abandoned games stay with the league."""
    ids = list(fixtures.values_list("pk", flat=True))
    SeasonGame.objects.filter(fixture__in=ids).delete()
    Fixture.objects.filter(pk__in=ids).delete()


def cancel(fixture: Fixture) -> None:
    """Removes one match. If it was its round's last, the round's byes go too."""
    season = fixture.season
    remove(season.fixtures.filter(pk=fixture.pk))
    if not season.fixtures.filter(starts_at=fixture.starts_at).exists():
        season.byes.filter(starts_at=fixture.starts_at).delete()


def turn_into_byes(season: Season, fixtures: QuerySet[Fixture]) -> None:
    """Removes these matches, and gives a bye to each of their entrants who is still in."""
    active = set(season.entrants.active().values_list("pk", flat=True))
    idle = {(one.starts_at, pk) for one in fixtures for pk in one.entrant_ids if pk in active}
    remove(fixtures)
    idle -= set(season.byes.values_list("starts_at", "entrant"))
    Bye.objects.bulk_create(Bye(season=season, starts_at=at, entrant_id=pk) for at, pk in idle)


def vacate(fixture: Fixture, absent: Entrant) -> None:
    """Gives an absent player's seat to one who has a bye, or else a bye to the other three."""
    season = fixture.season
    resting = season.byes.filter(starts_at=fixture.starts_at, entrant__withdrawn_at=None)
    busy = {
        pk for one in Timetable(season, fixture.starts_at).beside(fixture) for pk in one.entrant_ids
    }
    if bye := resting.exclude(entrant__in=busy).order_by("pk").first():
        home, away = (
            [bye.entrant if one == absent else one for one in side] for side in fixture.sides
        )
        reseat(fixture, (home, away))
    else:
        turn_into_byes(season, season.fixtures.filter(pk=fixture.pk))
        resting.filter(entrant=absent).delete()


def reseat(fixture: Fixture, sides: Sides) -> None:
    """Gives a match of rotating partners to those who really play it. None of them has a bye."""
    if sides != fixture.sides:
        (fixture.home, fixture.home_partner), (fixture.away, fixture.away_partner) = sides
        fixture.moves += 1
        _save(fixture)


def store_rounds(
    season: Season, rounds: Iterable[tuple[datetime, Round]], **fields: Any
) -> list[Fixture]:
    """Saves whole rounds, at times when nothing else is on."""
    fixtures, byes = round_rows(season, rounds, **fields)
    Bye.objects.bulk_create(byes)
    return Fixture.objects.bulk_create(fixtures)


def round_rows(
    season: Season, rounds: Iterable[tuple[datetime, Round]], **fields: Any
) -> tuple[list[Fixture], list[Bye]]:
    """The rounds' matches and byes, unsaved."""
    sides = [f"{side}_id" for side in (SIDES if season.rotates else ("home", "away"))]
    fixtures, byes = [], []
    for starts_at, one in rounds:
        common: dict[str, Any] = {"season": season, "starts_at": starts_at}
        for number, table in enumerate(one.tables, start=1):
            seated = dict(zip(sides, table, strict=True)) | common | fields
            fixtures.append(Fixture(table=str(number), games=season.fixture_games, **seated))
        byes += [Bye(entrant_id=pk, **common) for pk in one.byes]
    return fixtures, byes


def postpone(season: Season, fixtures: list[Fixture], since: datetime) -> None:
    """Moves these matches, and the byes from `since` on, to the next week that is not off."""
    moving = {fixture.pk for fixture in fixtures}
    staying = season.fixtures.exclude(pk__in=moving).values_list("starts_at", flat=True)
    done = set(staying) - {fixture.starts_at for fixture in fixtures}
    byes = list(season.byes.filter(Q(starts_at__gte=since) & ~Q(starts_at__in=done)))
    timetable = Timetable(season)
    timetable.release(fixtures)
    for bye in byes:
        bye.starts_at = season.week_after(bye.starts_at)
    Bye.objects.bulk_update(byes, ["starts_at"], batch_size=200)
    blocked = []
    for fixture in fixtures:
        fixture.starts_at = season.week_after(fixture.starts_at)
        fixture.moves += 1
        if not fixture.drawn and timetable.obstacle(fixture):
            blocked.append(fixture)
        else:
            timetable.hold(fixture)
    Fixture.objects.bulk_update(fixtures, ["starts_at", "moves"], batch_size=200)
    for fixture in blocked:  # by a match that began early, and so stayed
        place(fixture)
    for fixture in season.fixtures.filter(starts_at__gte=since).exclude(pk__in=moving):
        _drop_byes(fixture)


def round_times(season: Season, first_night: date) -> Iterator[datetime]:
    """When each round starts, from this night on and without end. Dates off are skipped."""
    length = season.match_length(season.fixture_games)
    for number in count():
        night = first_night + number * season.weeks_apart * WEEK
        if str(night) not in season.dates_off:
            start = datetime.combine(night, season.start_time, season.league.zone)
            yield from (start + turn * length for turn in range(season.rounds_a_night))


def _save(fixture: Fixture) -> None:
    fixture.save()
    _drop_byes(fixture)


def _drop_byes(fixture: Fixture) -> None:
    Bye.objects.filter(entrant__in=fixture.entrant_ids, starts_at=fixture.starts_at).delete()
