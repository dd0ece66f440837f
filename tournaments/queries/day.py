"""Where a tournament stands: the matches still to play, their tables, and the places settled."""

from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from django.db.models import Count, F, Q, QuerySet
from django.db.models.functions import Abs

from scoring.models import Game
from scoring.results import WON, Status
from seasons.engine.knockout import Place, Spot
from seasons.models import Fixture, Playoff, Season
from seasons.queries.fixtures import Progress, games_by_fixture
from seasons.queries.playoff_questions import Question, questions
from seasons.queries.playoffs import Bracket
from seasons.queries.standings import Row, cached_for_season, standings
from tournaments.models import DeskMatch, Tournament


@dataclass
class Pending(Progress):
    """A match that has its teams and no winner yet."""

    desk: DeskMatch = field(default_factory=DeskMatch)
    title: str = ""  # of its round
    spot: Spot | None = None

    @property
    def table(self) -> int | None:
        return self.desk.table

    @property
    def held(self) -> bool:
        return self.desk.held

    @property
    def awaits_ruling(self) -> bool:
        """It has begun, and then a result that led to it changed. It keeps its table."""
        return self.fixture.on_hold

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
        if not self.desk.called_at:
            return None
        ends = [game.ended_at for game in self.games.values() if game.ended_at]
        due = max([self.desk.called_at, *ends])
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
        """In their turn for a table. Every result reads these, so the bracket is not filled in."""
        fixtures = list(_undecided(self.tournament.season).select_related("at_desk"))
        games = games_by_fixture([fixture.pk for fixture in fixtures])
        blank = self.bracket.blank if self.bracket else None
        turns = []
        for fixture in fixtures:
            desk = getattr(fixture, "at_desk", None) or DeskMatch()
            match = Pending(fixture, games[fixture.pk], desk=desk, title=f"Round {desk.round}")
            turn = -1
            if blank and fixture.playoff_round:
                match.spot = fixture.playoff_round, fixture.playoff_slot or 0
                match.title, turn = blank.names[match.spot], blank.priority[match.spot]
            turns.append((turn, fixture.pk, match))
        return [match for *_, match in sorted(turns)]

    def pending_match(self, fixture_id: int) -> Pending | None:
        return next((match for match in self.pending if match.fixture.pk == fixture_id), None)

    @cached_property
    def at_tables(self) -> dict[int, Pending]:
        return {match.table: match for match in self.pending if match.table}

    @cached_property
    def queue(self) -> list[Pending]:
        return [match for match in self.pending if not (match.table or match.awaits_ruling)]

    @property
    def on_deck(self) -> list[Pending]:
        return [match for match in self.queue if not match.held]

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
    def champion_row(self) -> Row | None:
        return self.rows.get(self.champion or 0)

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


def _undecided(season: Season) -> QuerySet[Fixture]:
    """The matches that a side can still win, without those set aside or given up."""
    wins = {
        f"wins_{side}": Count("played", filter=Q(**{f"played__game__outcome_{side}__in": WON}))
        for side in (0, 1)
    }
    finished = Count("played", filter=Q(played__game__status=Status.FINISHED))
    undecided = season.fixtures.alias(**wins, finished=finished).filter(
        Q(games__gt=F("finished")), games__gte=F("finished") + Abs(F("wins_0") - F("wins_1"))
    )
    set_aside = Q(playoff_round__isnull=False, playoff_slot=None)
    has_left = Q(home__withdrawn_at__isnull=False) | Q(away__withdrawn_at__isnull=False)
    return undecided.exclude(set_aside | (Q(on_hold=True) & has_left)).order_by()


def _places_by_rank(rows: list[Row], after: int = 0) -> dict[int, Place]:
    sharing, first = Counter(row.rank for row in rows), dict[int | None, int]()
    for place, row in enumerate(rows, after + 1):
        first.setdefault(row.rank, place)
    return {row.id: Place(first[row.rank], first[row.rank] + sharing[row.rank] - 1) for row in rows}
