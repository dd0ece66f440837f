"""Changing a season's matches. Times keep to the league's wall clock."""

from datetime import date
from typing import Any

from django.core.exceptions import ValidationError

from scoring.refusals import Conflict
from seasons.actions import timetable
from seasons.actions.bracket import check_order, played_past, push_playoffs_back
from seasons.actions.drawing import draw_schedule, draw_tables, plan_rounds
from seasons.actions.lock import TEAM_GONE, changing, changing_fixture
from seasons.actions.timetable import WEEK, round_times, store_rounds
from seasons.actions.timetable import remove as delete_fixtures
from seasons.models import Entrant, Fixture, Season
from seasons.queries.fixtures import progress_of

__all__ = [
    "WEEK",
    "add_fixture",
    "change_fixture",
    "delete_fixtures",
    "draw_schedule",
    "draw_tables",
    "plan_rounds",
    "push_back",
    "remove_fixture",
    "round_times",
    "sit_out",
    "store_rounds",
]


def add_fixture(season: Season, **fields: Any) -> Fixture:
    """Adds a match. With a `key` among the fields, a repeat returns the first one."""
    with changing(season):
        if done := season.fixtures.filter(key=fields.get("key", "")).first():
            return done
        fixture = Fixture(season=season, **fields)
        if season.entrants.filter(pk__in=fixture.entrant_ids).count() < len({*fixture.entrant_ids}):
            raise ValidationError(TEAM_GONE)
        timetable.book(fixture)
        return fixture


def change_fixture(fixture: Fixture, **fields: Any) -> None:
    """Changes a match's time, table, length or rules. Started games keep their own rules."""
    with changing_fixture(fixture) as now:
        fixture = now.fixture
        if "games" in fields and fields["games"] < (begun := max(now.games, default=0)):
            raise ValidationError(f"Game {begun} has begun, so keep at least {begun} games.")
        changed = {k: value for k, value in fields.items() if getattr(fixture, k) != value}
        if "starts_at" in changed:
            check_order(fixture, changed["starts_at"])
        needs_place = not now.over and changed.keys() & {"starts_at", "table", "games"}
        starts_at = changed.pop("starts_at", fixture.starts_at) if needs_place else None
        for name, value in changed.items():
            setattr(fixture, name, value)
        if starts_at:
            timetable.move(fixture, starts_at, fields.get("table"))
        elif changed:
            fixture.moves += 1
            fixture.save()


def remove_fixture(fixture: Fixture) -> None:
    with changing_fixture(fixture) as now:
        if fixture.playoff_round:
            raise ValidationError("A playoff match follows the bracket. Change it there.")
        if now.games:
            raise ValidationError("A game of this match has begun, and what was played stays.")
        timetable.cancel(fixture)


def sit_out(fixture: Fixture, entrant: Entrant) -> None:
    """Takes one absent player out of a match of rotating partners.

    A player who has a bye takes the seat. If there is none, the other three get a bye.
    """
    with changing_fixture(fixture) as now:
        if entrant.pk not in now.fixture.entrant_ids:
            return
        if now.games or not now.fixture.home_partner_id:
            raise Conflict("Only a rotating match that has not begun can lose one player.")
        timetable.vacate(now.fixture, entrant)


def push_back(season: Season, night: date) -> int:
    """Moves that night and all after it a week later, and gives how many matches moved.

    Matches that have begun stay where they are. A forfeit moves, because it may be reversed.
    """
    since = season.league.start_of(night)
    with changing(season):
        later = progress_of(season.fixtures.filter(starts_at__gte=since))
        moving = [one for one in later if len(one.forfeits) == len(one.games)]
        staying = played_past(season)  # or a playoff forfeit would follow the match that it feeds
        moving = [one for one in moving if not (one.games and one.fixture.pk in staying)]
        waiting = [one.fixture for one in moving if not one.games]
        # After a first tap that night is empty, so a second moves nothing.
        if not waiting or season.league.night_of(waiting[0].starts_at) != night:
            raise Conflict("That night has no match left to move. Look at the schedule again.")
        timetable.postpone(season, [one.fixture for one in moving], since)
        push_playoffs_back(season, since)
        for absence in season.absences.filter(night__gte=night):
            absence.night = _night_pushed_back(season, absence.night)
            absence.save(update_fields=["night"])
        if night <= season.first_night and not season.games.exists():
            season.first_night = _night_pushed_back(season, season.first_night)
            season.save(update_fields=["first_night"])
        return len(waiting)


def _night_pushed_back(season: Season, night: date) -> date:
    return season.league.night_of(season.week_after(season.league.start_of(night)))
