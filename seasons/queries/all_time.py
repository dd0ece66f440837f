"""The standings of a season for any four: of players or partnerships, over any year or night."""

from copy import copy
from dataclasses import dataclass
from datetime import date, timedelta

from django.utils.dateformat import format as format_date

from seasons.engine.records import Played, Record, tally
from seasons.models import Season
from seasons.queries.standings import (
    Row,
    Standings,
    cached_for_season,
    counted_games,
    ranked_rows,
    results_of,
    standings,
    standings_from,
)


@dataclass(frozen=True)
class Period:
    key: str  # in an address
    label: str
    first_night: date
    last_night: date

    @property
    def is_night(self) -> bool:
        return self.first_night == self.last_night


def periods_of(season: Season) -> dict[str, Period]:
    """The years and then the nights that have a result, latest first, by key."""

    def compute() -> dict[str, Period]:
        times = counted_games(season).finished().values_list("played_at", flat=True)
        nights = sorted(set(map(season.league.night_of, times)), reverse=True)
        years = dict.fromkeys(night.year for night in nights)
        periods = [Period(str(y), str(y), date(y, 1, 1), date(y, 12, 31)) for y in years]
        periods += [Period(n.isoformat(), format_date(n, "D, M j, Y"), n, n) for n in nights]
        return {period.key: period for period in periods}

    return cached_for_season(season, "periods", compute)


def narrowed_standings(season: Season, period: Period | None, *, partnerships: bool) -> Standings:
    """Lists only those who played in the period, or ever if there is none."""
    games = counted_games(season)
    if period:
        start_of = season.league.start_of
        games = games.filter(
            played_at__gte=start_of(period.first_night),
            played_at__lt=start_of(period.last_night + timedelta(days=1)),
        )
    if partnerships or (period and period.is_night):
        season = copy(season)
        season.min_games = 0  # the minimum is set with a player's whole record in mind
    if partnerships:
        rows = _partnership_rows(season, list(results_of(games)))
    else:
        rows = [row for row in standings_from(season, games).rows if row.record.games]
    return Standings(ranked_rows(season, rows), {})


def _partnership_rows(season: Season, results: list[Played]) -> list[Row]:
    players_of = {row.id: row.players for row in standings(season).rows}
    rows: dict[frozenset[int | None], Row] = {}

    def row_id(*entrants: int | None) -> int:
        if (pair := frozenset(entrants)) not in rows:
            both = [player for one in entrants for player in players_of.get(one or 0, {}).items()]
            players = dict(sorted(both, key=lambda player: player[1].casefold()))
            name = " & ".join(players.values())
            rows[pair] = Row(len(rows) + 1, name, players, "", False, Record())
        return rows[pair].id

    played = [
        (row_id(game[0], game[2]), row_id(game[1], game[3]), None, None, *game[4:])
        for game in results
    ]
    tally(played, {row.id: row.record for row in rows.values()})
    return list(rows.values())
