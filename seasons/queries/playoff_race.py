"""A season's race for the playoffs: what remains to be played, and who has clinched or is out."""

from collections import Counter
from typing import cast

from django.contrib.humanize.templatetags.humanize import ordinal

from common.version_cache import cached_for_version
from scoring.results import Status
from seasons.engine.clinching import Marks, marks
from seasons.engine.needs import what_it_needs
from seasons.engine.race import Game, Race
from seasons.engine.records import Played, Record, tally
from seasons.models import Season
from seasons.queries.playoffs import bracket_of, playoff_of
from seasons.queries.standings import cached_for_season, counted_games, end_of_week, standings
from seasons.queries.teams import taking_part

_SIDES = ("home", "away", "home_partner", "away_partner")
_COLUMNS = (
    *("status", "played_at", "in_season__fixture"),
    *(f"in_season__{side}" for side in _SIDES),
    *("outcome_0", "outcome_1", "points_0", "points_1"),
)


def race_for(season: Season, spots: int, week: int | None = None) -> Race | None:
    """The race now or at the end of `week`, or None unless every remaining game is scheduled."""
    over = bool(season.closed_at) and not week
    unscheduled = season.is_open or season.drop_in or not season.fixtures.regular_season().exists()
    if season.is_event or (unscheduled and not over):
        return None
    # One query gives the results and what is left, so a game that ends meanwhile counts once.
    games = counted_games(season).exclude(status=Status.ABANDONED).order_by("played_at", "pk")
    until = end_of_week(season, week) if week else None
    played: list[Played] = []
    left, begun = [], Counter[int]()
    for status, played_at, fixture, *result in games.values_list(*_COLUMNS):
        begun[fixture] += 1
        if status == Status.FINISHED and not (until and played_at >= until):
            played.append(cast(Played, tuple(result)))
        else:
            left.append(_game(*result[:4]))
    if not over:
        fixtures = season.fixtures.regular_season().values_list("pk", "games", *_SIDES)
        left += [_game(*sides) for pk, count, *sides in fixtures for _ in range(count - begun[pk])]
    withdrawn_at = dict(taking_part(season).values_list("pk", "withdrawn_at"))
    records = {pk: Record() for pk in withdrawn_at}
    tally(played, records)
    withdrawn = frozenset(pk for pk, at in withdrawn_at.items() if at)
    return Race(records, sorted(left), spots, season.ranking, season.min_games, withdrawn)


def planned_race(season: Season) -> Race | None:
    """The race for the planned playoffs. It ends when their seeds are confirmed."""
    playoff = playoff_of(season)
    if not playoff or playoff.confirmed_at or season.closed_at:
        return None
    return cached_for_season(season, "race", lambda: race_for(season, playoff.size))


def playoff_marks(season: Season) -> Marks | None:
    if not (race := planned_race(season)):
        return None
    # Kept under the race itself, which most changes to a league leave as it was.
    return cached_for_version(("marks", season.league.key, season.pk), race, lambda: marks(race))


def playoff_sentence(season: Season, team: int) -> str:
    """What the team needs or, once the seeds are confirmed, where it stands in the playoffs."""
    if race := planned_race(season):
        key, names = ("needs", season.league.key, team), standings(season).names
        return cached_for_version(key, (race, names), lambda: what_it_needs(race, team, names))
    if bracket := bracket_of(season):
        if team not in bracket.seeded:
            return "You’re not in the playoffs."
        if place := bracket.places.get(team):
            return "You won the playoffs." if team == bracket.champion else _finish(*place)
        return f"You’re in the playoffs, seeded {ordinal(bracket.seeded.index(team) + 1)}."
    if (playoff := playoff_of(season)) and not season.closed_at:
        return (
            f"The top {playoff.size} make the playoffs. With no full schedule, nobody can clinch."
        )
    return ""


def _finish(best: int, worst: int) -> str:
    return f"You finished {'tied for ' * (best != worst)}{ordinal(best)} in the playoffs."


def _game(home: int, away: int, home_partner: int | None, away_partner: int | None) -> Game:
    return tuple(filter(None, (home, home_partner))), tuple(filter(None, (away, away_partner)))
