"""Puts matches right after something other than the timetable has changed what they need."""

from collections.abc import Iterable

from django.db.models import QuerySet

from seasons.actions.timetable import Timetable, place, turn_into_byes, vacate
from seasons.models import Fixture, Season
from seasons.queries.fixtures import Progress, progress_of


def settle(season: Season, fixtures: QuerySet[Fixture]) -> None:
    """Leaves a withdrawn team nothing to play in these matches, and finds the others a place.

    A match that was over may have lost its table by the time that its game is abandoned.
    """
    withdrawn = season.entrants.exclude(withdrawn_at=None).in_bulk()
    to_play = []
    for now in progress_of(fixtures):
        absent = [withdrawn[pk] for pk in now.fixture.entrant_ids if pk in withdrawn]
        if not now.unplayed:
            continue
        if not absent or now.fixture.playoff_round:  # the bracket answers for its own teams
            to_play.append(now.fixture)
        elif now.games:
            _end_early(now)
        elif season.rotates:
            for entrant in absent:
                if fixture := season.fixtures.filter(pk=now.fixture.pk).first():
                    vacate(fixture, entrant)
        else:
            turn_into_byes(season, season.fixtures.filter(pk=now.fixture.pk))
    make_room(season, to_play)


def make_room(season: Season, fixtures: Iterable[Fixture]) -> None:
    """Gives each of these matches that clashes another table, or else a later time."""
    if scheduled := [fixture for fixture in fixtures if not fixture.drawn]:
        timetable = Timetable(season)
        for fixture in scheduled:
            if timetable.obstacle(fixture):
                fixture.moves += 1
                place(fixture)
                timetable = Timetable(season)


def _end_early(now: Progress) -> None:
    """Shortens a match to the games that it has."""
    fixture = now.fixture
    fixture.played.exclude(number__in=now.games).delete()
    for number, game in enumerate(now.games.values(), start=1):
        fixture.played.filter(game=game).update(number=number)
    fixture.games, fixture.moves = len(now.games), fixture.moves + 1
    fixture.save(update_fields=["games", "moves"])
