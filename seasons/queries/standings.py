"""A season's standings, from the result columns of its games. Playoff games never count."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from itertools import groupby
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from common.version_cache import cached_for_version
from common.words import some
from scoring.models import Game
from scoring.models.games import GameQuerySet
from scoring.results import Result
from seasons.engine.ranking import rank
from seasons.engine.records import Played, Record, credit_unplayed_wins, tally
from seasons.models import Entrant, Season, SeasonGame
from seasons.queries.teams import taking_part

T = TypeVar("T")

_SIDES = [f"in_season__{side}" for side in ("home", "away", "home_partner", "away_partner")]
_PLAYED = (*_SIDES, "outcome_0", "outcome_1", "points_0", "points_1")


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
    reseated: bool = False  # a game's seats were fixed, so it may now be somebody else's

    @property
    def names(self) -> dict[int, str]:
        return {row.id: row.name for row in self.rows}

    @property
    def played(self) -> bool:
        return any(row.record.games for row in self.rows)

    def in_division(self, row: Row) -> Row | None:
        """The same entrant's row in its division, if there are divisions."""
        return next((one for one in self.divisions.get(row.division, ()) if one.id == row.id), None)


def standings(season: Season, week: int | None = None) -> Standings:
    """The season's standings now, or as they stood at the end of `week`."""
    if week:
        so_far = counted_games(season).filter(played_at__lt=end_of_week(season, week))
        return standings_from(season, so_far)

    def compute() -> Standings:
        return standings_from(season, counted_games(season))

    return cached_for_season(season, "standings", compute)


def standings_from(season: Season, games: GameQuerySet) -> Standings:
    return _table(season, list(results_of(games)), _unsettled(games))


def standings_if(
    link: SeasonGame, result: Result | None, sides: Sequence[Sequence[Entrant]] = ()
) -> Standings:
    """The standings if this game had ended with `result`, or had no result for None.

    Pass `sides` if other entrants would have played it. They may include unsaved new pairs.
    """
    game = link.game
    home, away = sides or link.sides
    entrants = [home[0], away[0], *home[1:], *away[1:]]
    ids = [one.pk or -place for place, one in enumerate(entrants, 1)]
    seated = [
        Row(pk, one.name, {}, "", False, Record()) for pk, one in zip(ids, entrants, strict=True)
    ]
    games = counted_games(link.season)
    before = Q(played_at__lt=game.played_at) | Q(played_at=game.played_at, pk__lt=game.pk)
    played = list(results_of(games.filter(before)))
    if result:
        partners = (ids[2], ids[3]) if ids[2:] else (None, None)
        points: tuple[int | None, int | None] = result.points or (None, None)
        played.append((ids[0], ids[1], *partners, *result.outcomes, *points))
    played += results_of(games.exclude(before).exclude(pk=game.pk))
    return _table(link.season, played, seated=seated)


def ranks_by_week(season: Season) -> dict[int, dict[int, int | None]]:
    """For each week that had a game: every entrant's overall rank at its end."""

    def compute() -> dict[int, dict[int, int | None]]:
        rows = _rows(season)
        records, ranks = {row.id: row.record for row in rows}, {}
        games = _finished(counted_games(season)).values_list("played_at", *_PLAYED)
        for week, played in groupby(games, lambda game: week_at(season, game[0])):
            tally((game[1:] for game in played), records)
            ranks[week] = {row.id: row.rank for row in ranked_rows(season, rows)}
        return ranks

    return cached_for_season(season, "ranks", compute)


def week_at(season: Season, moment: datetime) -> int:
    return season.week_of(season.league.night_of(moment))


def end_of_week(season: Season, week: int) -> datetime:
    return season.league.start_of(season.first_night + timedelta(weeks=week))


def counted_games(season: Season) -> GameQuerySet:
    return _counted(season.league_id, season.pk)


def cached_for_season(season: Season, name: str, compute: Callable[[], T]) -> T:
    """Caches `compute()` under this name until the league's version changes."""
    return cached_for_version((name, season.league.key, season.pk), season.league.version, compute)


def by_version(season: Season, name: str, work_out: Callable[[], T]) -> T:
    """The first release's name for `cached_for_season`, kept because this module is public."""
    return cached_for_season(season, name, work_out)


def _counted(league_id: int, season_id: int) -> GameQuerySet:
    """Naming the league lets the database answer from its index of results."""
    games = Game.objects.filter(league=league_id, in_season__season=season_id)
    return games.filter(in_season__fixture__playoff_round=None)


def _finished(games: GameQuerySet) -> GameQuerySet:
    return games.finished().order_by("played_at", "pk")


def results_of(games: GameQuerySet) -> QuerySet[Game, Any]:
    return _finished(games).values_list(*_PLAYED)


def _unsettled(games: GameQuerySet) -> QuerySet[Game, Any]:
    unsettled = games.with_reopened().filter(
        Q(disputed=True) | Q(reseated=True) | Q(is_reopened=True)
    )
    return unsettled.values_list("reseated", "disputed", "is_reopened", *_SIDES)


def _entrants(season: Season) -> QuerySet[Entrant, Any]:
    pair = "first", "second", "first__name", "second__name"
    return taking_part(season).values_list("pk", "team_name", "division", "withdrawn_at", *pair)


def _rows(season: Season) -> list[Row]:
    rows = []
    for pk, team, division, withdrawn_at, *pair in _entrants(season):
        players = {pk: name for pk, name in zip(pair[:2], pair[2:], strict=True) if pk}
        name = team or " & ".join(players.values())
        rows.append(Row(pk, name, players, division, bool(withdrawn_at), Record()))
    return rows


def _mark(rows: Sequence[Row], unsettled: Iterable[Sequence[Any]]) -> None:
    for _, in_dispute, reopened, *entrants in unsettled:
        for row in rows:
            if row.id in entrants:
                row.disputed += in_dispute
                row.reopened += reopened


def _table(
    season: Season,
    played: list[Played],
    unsettled: Iterable[Sequence[Any]] = (),
    seated: Iterable[Row] = (),
) -> Standings:
    unsettled = list(unsettled)
    # Read after the games, so that an entrant added meanwhile cannot be missing.
    rows = _rows(season)
    listed = {row.id for row in rows}
    rows += [row for row in seated if row.id not in listed]
    _mark(rows, unsettled)
    tally(played, {row.id: row.record for row in rows})
    if season.is_event:
        byes = Counter(season.byes.values_list("entrant", flat=True))
        for row in rows:
            credit_unplayed_wins(row.record, byes[row.id])
    names = sorted({row.division for row in rows}, key=lambda name: (not name, name.casefold()))
    divisions = {
        name: ranked_rows(season, [row for row in rows if row.division == name])
        for name in (names if len(names) > 1 else ())
    }
    return Standings(ranked_rows(season, rows), divisions, any(game[0] for game in unsettled))


def ranked_rows(season: Season, rows: Sequence[Row]) -> list[Row]:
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
