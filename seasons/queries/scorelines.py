"""One-line summaries of games, read from their result columns."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from common.words import points
from players.models import League
from scoring.models import Game, Seat
from scoring.models.games import GameQuerySet
from scoring.results import Outcome, Status
from seasons.engine.records import LETTERS
from seasons.models import Season

# An unfinished game that is older than this is no longer shown as in play.
MAX_IN_PLAY_AGE = timedelta(hours=16)
LATEST_RESULTS = 6
_WITHOUT_POINTS: dict[str, str] = {
    Outcome.FORFEIT_LOSS: "Forfeit",
    Outcome.LOSS: "Loss",
    Outcome.DRAW: "Tie",
}


@dataclass(frozen=True)
class Side:
    entrants: tuple[int, ...]
    name: str
    outcome: str
    points: int | None

    @property
    def letter(self) -> str:
        return LETTERS.get(self.outcome, "")

    @property
    def score(self) -> str:
        if self.points is None:
            return _WITHOUT_POINTS.get(self.outcome, "Win")
        return points(self.points)


@dataclass(frozen=True)
class Scoreline:
    key: str  # the game's
    sides: tuple[Side, ...]
    night: date
    table: str
    playoff: bool
    exhibition: bool
    in_play: bool
    reopened: bool
    disputed: bool

    def sides_for(self, entrant_id: int) -> list[Side]:
        """This entrant's side, then the other."""
        return sorted(self.sides, key=lambda side: entrant_id not in side.entrants)

    @property
    def caption(self) -> str:
        night = f"{self.night:%b} {self.night.day}"
        table = f"Table {self.table}" if self.table.isdecimal() else self.table
        words = [
            table if self.in_play and not self.reopened else night,
            "Playoff" * self.playoff,
            "Exhibition" * self.exhibition,
            "Tie" * (self.sides[0].outcome == Outcome.DRAW),
        ]
        return " · ".join(filter(None, words))


def scorelines(league: League, games: GameQuerySet, names: Mapping[int, str]) -> list[Scoreline]:
    """Summarizes the games. A side is named from `names`, by entrant id, or as on its card."""
    return _scorelines_from_rows(league, list(_result_columns(games)), names)


def tables_in_play(league: League, names: Mapping[int, str]) -> list[Scoreline]:
    games = league.games.in_play().filter(played_at__gte=timezone.now() - MAX_IN_PLAY_AGE)
    return scorelines(league, games.order_by("played_at", "pk"), names)


def latest_results(season: Season, names: Mapping[int, str]) -> list[Scoreline]:
    games = season.league.games.finished().filter(in_season__season=season)
    return scorelines(season.league, games.order_by("-played_at", "-pk")[:LATEST_RESULTS], names)


def _result_columns(games: GameQuerySet) -> QuerySet[Game, Any]:
    return games.with_reopened().values_list(
        *("pk", "key", "played_at", "status", "is_reopened", "disputed"),
        *("in_season__fixture__table", "in_season__fixture__playoff_round"),
        *("team_0", "outcome_0", "points_0", "in_season__home", "in_season__home_partner"),
        *("team_1", "outcome_1", "points_1", "in_season__away", "in_season__away_partner"),
    )


def _scorelines_from_rows(
    league: League, found: list[Any], names: Mapping[int, str]
) -> list[Scoreline]:
    seated = _player_names_by_game([game[0] for game in found if game[11] not in names])
    lines = []
    for pk, key, played_at, status, reopened, disputed, table, playoff_round, *halves in found:
        sides = []
        for number, (team, outcome, scored, *pair) in enumerate((halves[:5], halves[5:])):
            entrants = tuple(filter(None, pair))
            name = " & ".join(names[entrant] for entrant in entrants if entrant in names)
            name = name or team or " & ".join(seated[pk][number::2])
            sides.append(Side(entrants, name, outcome, scored))
        in_play = status == Status.IN_PLAY
        lines.append(
            Scoreline(
                key,
                tuple(sides),
                league.night_of(played_at),
                table or "",
                playoff=bool(playoff_round),
                exhibition=not sides[0].entrants,
                in_play=in_play,
                reopened=reopened,
                disputed=disputed,
            )
        )
    return lines


def _player_names_by_game(game_ids: list[int]) -> defaultdict[int, list[str]]:
    names = defaultdict(list)
    if game_ids:
        seats = Seat.objects.filter(game__in=game_ids).order_by("number")
        for game_id, name in seats.values_list("game", "player__name"):
            names[game_id].append(name)
    return names
