"""The tables and the queue, as the desk, the TV and the event's page show them."""

from dataclasses import dataclass
from datetime import datetime

from scoring.models import Game
from scoring.results import FINAL_SCORE, FORFEIT, WON, Status
from seasons.models import SeasonGame
from seasons.queries.fixtures import games_by_fixture
from tournaments.models import DeskMatch
from tournaments.queries.day import Day, Pending


@dataclass(frozen=True)
class Side:
    name: str
    score: int | None  # in the game being played
    wins: int  # of the series


@dataclass(frozen=True)
class MatchLine:
    match: Pending
    sides: tuple[Side, ...]
    clock_start: datetime | None
    on_paper: bool  # no phone has scored a hand, so the desk can take the result


@dataclass(frozen=True)
class TableLine:
    number: int
    closed: bool
    line: MatchLine | None


@dataclass(frozen=True)
class ResultLine:
    fixture_id: int
    game_key: str
    winner: tuple[str, int | None]  # a name and its points; in a tie, either side's
    loser: tuple[str, int | None]
    tied: bool
    no_show: bool
    from_paper: bool
    disputed: bool


def table_lines(day: Day) -> list[TableLine]:
    tournament = day.tournament
    lines = {line.match.table: line for line in match_lines(day, list(day.at_tables.values()))}
    last = max([tournament.tables, *day.at_tables])
    return [
        TableLine(number, number not in tournament.open_tables, lines.get(number))
        for number in range(1, last + 1)
    ]


def match_lines(day: Day, matches: list[Pending]) -> list[MatchLine]:
    """Reloads the scores, because a hand does not raise the league's version."""
    games = Game.objects.filter(pk__in=[match.in_play.pk for match in matches if match.in_play])
    scores = {pk: points for pk, *points in games.values_list("pk", "points_0", "points_1")}
    lines = []
    for match in matches:
        points = scores.get(match.in_play.pk if match.in_play else 0, [None, None])
        names = [day.rows[team].name for team in match.teams]
        sides = tuple(map(Side, names, points, match.wins))
        clock = match.clock_start(day.tournament.clock_started_at)
        lines.append(MatchLine(match, sides, clock, not any(points)))
    return lines


def result_lines(day: Day, most: int | None = None, team: int | None = None) -> list[ResultLine]:
    """Finished games, the latest first."""
    links = SeasonGame.objects.filter(season=day.tournament.season, game__status=Status.FINISHED)
    if team:
        links = links.filter(home=team) | links.filter(away=team)
    columns = ("key", "ended_by", "disputed", "outcome_0", "outcome_1", "points_0", "points_1")
    found = links.order_by("-game__ended_at", "-pk").values_list(
        "fixture", "home", "away", *(f"game__{column}" for column in columns)
    )
    lines = []
    for fixture, home, away, key, ended_by, disputed, first, second, *points in found[:most]:
        if home in day.rows and away in day.rows:
            sides = [(day.rows[home].name, points[0]), (day.rows[away].name, points[1])]
            winner, loser = sides[::-1] if second in WON else sides
            facts = first == second, ended_by == FORFEIT, ended_by == FINAL_SCORE, disputed
            lines.append(ResultLine(fixture, key, winner, loser, *facts))
    return lines


def room_clock_for(game: Game) -> datetime | None:
    """Fills the `clock_start` slot, for a game that runs on the room's clock."""
    placed = DeskMatch.objects.filter(fixture__played=game.pk, called_at__isnull=False)
    if not (desk := placed.select_related("fixture__season__tournament").first()):
        return None
    games = games_by_fixture([desk.fixture_id])[desk.fixture_id]
    match = Pending(desk.fixture, games, desk=desk)
    return match.clock_start(desk.fixture.season.tournament.clock_started_at)
