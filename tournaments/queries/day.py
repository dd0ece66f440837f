"""Where a tournament stands: the matches still to play, their tables, and the places settled."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from scoring.models import Game
from scoring.results import Status
from seasons.engine.bracket import Match
from seasons.engine.knockout import Place, Spot
from seasons.models import Playoff
from seasons.queries.fixtures import Progress, games_by_fixture
from seasons.queries.playoff_questions import Question, questions
from seasons.queries.playoffs import Bracket
from seasons.queries.standings import Row, cached_for_season, standings
from tournaments.models import DeskMatch, Tournament


@dataclass
class Pending(Progress):
    """A match that has its teams and no winner yet."""

    title: str = ""  # of its round
    spot: Spot | None = None
    awaits_ruling: bool = False
    table: int | None = None
    called_at: datetime | None = None
    held: bool = False

    @property
    def teams(self) -> tuple[int, int]:
        return self.fixture.home_id, self.fixture.away_id

    @cached_property
    def in_play(self) -> Game | None:
        """Here a game that a correction reopened must be finished too."""
        return next((game for game in self.games.values() if game.status == Status.IN_PLAY), None)

    @property
    def number(self) -> int:
        """The game that is being played, or is next."""
        playing = (number for number, game in self.games.items() if game is self.in_play)
        return next(playing, self.next_number or 1)

    def clock_start(self, room_clock: datetime | None) -> datetime | None:
        """The room's clock counts for a game that was due when it started."""
        if not self.called_at:
            return None
        ends = [game.ended_at for game in self.games.values() if game.ended_at]
        due = max([self.called_at, *ends])
        if room_clock and room_clock >= due:
            return room_clock
        return self.in_play.created_at if self.in_play else due


@dataclass
class Day:
    """It caches what it reads, so make a new one after any write."""

    tournament: Tournament

    @cached_property
    def bracket(self) -> Bracket | None:
        season = self.tournament.season
        playoff = Playoff.objects.filter(season=season).exclude(confirmed_at=None).first()
        if not playoff:
            return None
        playoff.season = season
        return Bracket(playoff)

    @cached_property
    def rows(self) -> dict[int, Row]:
        """Every team, in the order of the standings after the rounds."""
        return {row.id: row for row in standings(self.tournament.season).rows}

    @cached_property
    def pending(self) -> list[Pending]:
        """In their turn for a table."""
        unfinished = self.tournament.season.fixtures.regular_season().exclude(
            played__game__status=Status.FINISHED
        )
        matches = [Pending(fixture, {}) for fixture in unfinished.order_by("pk")]
        matches += self._in_bracket()
        by_fixture = {match.fixture.pk: match for match in matches}
        for pk, games in games_by_fixture(list(by_fixture)).items():
            by_fixture[pk or 0].games = games
        placed = DeskMatch.objects.filter(fixture__in=list(by_fixture))
        for pk, number, *facts in placed.values_list(
            "fixture", "round", "table", "called_at", "held"
        ):
            match = by_fixture[pk]
            match.title = match.title or f"Round {number}"
            match.table, match.called_at, match.held = facts
        return matches

    def _in_bracket(self) -> list[Pending]:
        if not (bracket := self.bracket):
            return []
        unfinished = {
            bracket.stored[spot].pk: match
            for spot in bracket.blank.priority
            if spot in bracket.stored and _is_unfinished(match := bracket.matches[spot])
        }
        fixtures = self.tournament.season.fixtures.in_bulk(unfinished)
        return [
            Pending(fixtures[pk], {}, None, bracket.name_of(one.spot), one.spot, not one.playable)
            for pk, one in unfinished.items()
            if pk in fixtures
        ]

    def pending_match(self, fixture_id: int) -> Pending | None:
        return next((match for match in self.pending if match.fixture.pk == fixture_id), None)

    @cached_property
    def at_tables(self) -> dict[int, Pending]:
        return {match.table: match for match in self.pending if match.table}

    @cached_property
    def queue(self) -> list[Pending]:
        return [match for match in self.pending if not (match.table or match.awaits_ruling)]

    @cached_property
    def questions(self) -> list[Question]:
        return questions(self.bracket) if self.bracket else []

    @property
    def stage_to_come(self) -> bool:
        """Whether a round or the bracket has yet to be made."""
        plan, still_in = self.tournament.plan, sum(not row.withdrawn for row in self.rows.values())
        if self.bracket or still_in < 2:
            return False
        return self.tournament.round < plan.rounds or plan.bracket(still_in) is not None

    @cached_property
    def places(self) -> dict[int, Place]:
        """The place of each team that has finished, the best first."""
        if self.bracket:
            seeded = set(self.bracket.seeded)
            rows = self.rows.values() if self.tournament.plays_rounds else ()
            below = [row for row in rows if row.id not in seeded]
            return self.bracket.places | _places_by_rank(below, after=len(seeded))
        if self.pending or self.stage_to_come or not self.tournament.round:
            return {}
        return _places_by_rank(list(self.rows.values()))

    @property
    def champion(self) -> int | None:
        if not self.places or self.questions:
            return None
        return next((team for team, place in self.places.items() if place.last == 1), None)

    @property
    def over(self) -> bool:
        return bool(self.places) and not self.questions and len(self.places) == len(self.rows)


def day_of(tournament: Tournament) -> Day:
    """One `Day` for every phone in the hall. The scores of its games in play may be old."""

    def read() -> Day:
        day = Day(tournament)
        for name in ("rows", "pending", "questions", "places"):
            getattr(day, name)
        return day

    return cached_for_season(tournament.season, "day", read)


def _is_unfinished(match: Match) -> bool:
    """A match that has begun keeps its table while it waits for a ruling."""
    return match.playable or bool(match.series and not match.series.over and not match.winner)


def _places_by_rank(rows: list[Row], after: int = 0) -> dict[int, Place]:
    sharing, first = Counter(row.rank for row in rows), dict[int | None, int]()
    for place, row in enumerate(rows, after + 1):
        first.setdefault(row.rank, place)
    return {row.id: Place(first[row.rank], first[row.rank] + sharing[row.rank] - 1) for row in rows}
