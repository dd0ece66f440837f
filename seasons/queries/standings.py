"""A season's table, from the result columns of its games. Playoff games never count."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from itertools import groupby
from typing import TypeVar, cast

from django.core.cache import cache
from django.db import connection
from django.db.models import Q, QuerySet

from players.models import NIGHT_TURNS
from players.words import some
from scoring.results import Result, Status
from seasons.engine.ranking import rank
from seasons.engine.records import Played, Record, tally
from seasons.models import Season, SeasonGame

T = TypeVar("T")

_SIDES = ("home", "away", "home_partner", "away_partner")
_PLAYED = (*_SIDES, "game__outcome_0", "game__outcome_1", "game__points_0", "game__points_1")


@dataclass
class Row:
    id: int  # the entrant's
    name: str
    players: dict[int, str]  # names by id
    division: str
    withdrawn: bool
    record: Record
    disputed: int = 0  # how many of its games
    reopened: int = 0
    rank: int | None = None  # None until it has played the season's minimum
    note: str = ""  # how its tie was broken
    games_behind: float = 0.0

    @property
    def marks(self) -> list[str]:
        marks = ["Withdrawn"] if self.withdrawn else []
        if self.disputed:
            marks.append(f"{some(self.disputed, 'game')} disputed")
        if self.reopened:
            marks.append(f"{some(self.reopened, 'game')} reopened")
        return marks


@dataclass(frozen=True)
class Standings:
    rows: list[Row]  # overall, best first
    divisions: dict[str, list[Row]]  # each ranked on its own; empty unless there are two or more

    @property
    def names(self) -> dict[int, str]:
        return {row.id: row.name for row in self.rows}

    @property
    def played(self) -> bool:
        return any(row.record.games for row in self.rows)


def standings(season: Season, week: int | None = None) -> Standings:
    """As they are now, or as they stood at the end of a week."""

    def work_out() -> Standings:
        games = counted_games(season)
        if week:
            games = games.filter(game__played_at__lt=end_of_week(season, week))
        return standings_from(season, games)

    return by_version(season, f"standings:{week}", work_out)


def standings_from(season: Season, games: QuerySet[SeasonGame]) -> Standings:
    # Games first: whoever played in one is then sure to be among the rows.
    played, rows = _played(_finished(games)), _rows(season)
    _mark(rows, games)
    return _table(season, rows, played)


def standings_if(link: SeasonGame, result: Result | None) -> Standings:
    """The table of a game's season, had the game ended so. None leaves it without a result."""
    game = link.game
    games = _finished(counted_games(link.season))
    before = Q(game__played_at__lt=game.played_at) | Q(
        game__played_at=game.played_at, game__lt=game
    )
    played = list(_played(games.filter(before)))
    if result:
        sides = link.home_id, link.away_id, link.home_partner_id, link.away_partner_id
        points: tuple[int | None, int | None] = result.points or (None, None)
        played.append((*sides, *result.outcomes, *points))
    played += _played(games.exclude(before).exclude(game=game))
    return _table(link.season, _rows(link.season), played)


def ranks_by_week(season: Season) -> dict[int, dict[int, int | None]]:
    """For each week that had a game: every entrant's overall rank at its end."""

    def work_out() -> dict[int, dict[int, int | None]]:
        rows = _rows(season)
        records, ranks = {row.id: row.record for row in rows}, {}
        games = _finished(counted_games(season)).values_list("game__played_at", *_PLAYED)
        for week, played in groupby(games, lambda game: week_at(season, game[0])):
            tally((game[1:] for game in played), records)
            ranks[week] = {row.id: row.rank for row in _ranked(season, rows)}
        return ranks

    return by_version(season, "ranks", work_out)


def week_at(season: Season, moment: datetime) -> int:
    return season.week_of(season.league.night_of(moment))


def end_of_week(season: Season, week: int) -> datetime:
    next_night = season.first_night + timedelta(weeks=week)
    return datetime.combine(next_night, time(), season.league.zone) + NIGHT_TURNS


def counted_games(season: Season) -> QuerySet[SeasonGame]:
    return SeasonGame.objects.filter(season=season, fixture__playoff_round=None)


def by_version(season: Season, name: str, work_out: Callable[[], T]) -> T:
    """Works a thing out once for each version of the season's league."""
    if connection.in_atomic_block:  # the version may be behind, or may yet be rolled back
        return work_out()
    # One entry that each version replaces, so that a busy night does not fill the cache.
    key = f"{name}:{season.league.key}:{season.pk}"
    version, value = cache.get(key, (None, None))
    if version != season.league.version:
        value = work_out()
        cache.set(key, (season.league.version, value))
    return cast("T", value)


def _finished(games: QuerySet[SeasonGame]) -> QuerySet[SeasonGame]:
    return games.filter(game__status=Status.FINISHED).order_by("game__played_at", "game_id")


def _played(games: QuerySet[SeasonGame]) -> list[Played]:
    return list(games.values_list(*_PLAYED))


def _rows(season: Season) -> list[Row]:
    rows = []
    pair_fields = "first", "second", "first__name", "second__name"
    for pk, team, division, withdrawn_at, *pair in season.entrants.values_list(
        "pk", "team_name", "division", "withdrawn_at", *pair_fields
    ):
        players = {pk: name for pk, name in zip(pair[:2], pair[2:], strict=True) if pk}
        name = team or " & ".join(players.values())
        rows.append(Row(pk, name, players, division, bool(withdrawn_at), Record()))
    return rows


def _mark(rows: Iterable[Row], games: QuerySet[SeasonGame]) -> None:
    disputed: Counter[int] = Counter()
    reopened: Counter[int] = Counter()
    unsettled = Q(game__disputed=True) | Q(
        game__status=Status.IN_PLAY, game__ended_at__isnull=False
    )
    for in_dispute, status, ended_at, *entrants in games.filter(unsettled).values_list(
        "game__disputed", "game__status", "game__ended_at", *_SIDES
    ):
        if in_dispute:
            disputed.update(entrants)
        if status == Status.IN_PLAY and ended_at:
            reopened.update(entrants)
    for row in rows:
        row.disputed, row.reopened = disputed[row.id], reopened[row.id]


def _table(season: Season, rows: list[Row], played: Iterable[Played]) -> Standings:
    tally(played, {row.id: row.record for row in rows})
    names = sorted({row.division for row in rows}, key=lambda name: (not name, name.casefold()))
    divisions = {
        name: _ranked(season, [row for row in rows if row.division == name])
        for name in (names if len(names) > 1 else ())
    }
    return Standings(_ranked(season, rows), divisions)


def _ranked(season: Season, rows: Sequence[Row]) -> list[Row]:
    by_id = {row.id: row for row in rows}
    places = rank(
        {row.id: row.record for row in rows},
        {row.id: row.name for row in rows},
        season.ranking,
        season.min_games,
    )
    over = {row.id: row.record.wins - row.record.losses for row in rows}
    return [
        replace(
            by_id[place.entrant],
            rank=place.rank,
            note=place.note,
            games_behind=(over[places[0].entrant] - over[place.entrant]) / 2,
        )
        for place in places
    ]
