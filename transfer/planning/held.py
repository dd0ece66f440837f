"""What a season already holds: each game, and each game of a match that is still to play."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date
from hashlib import blake2b
from typing import Self

from django.db.models import Exists, OuterRef, QuerySet

from scoring.changes import Kind
from scoring.models import Game, Revision, Seat
from scoring.results import Outcome, Result, Status
from seasons.models import Entrant, Fixture, Season, SeasonGame
from transfer.planning.roster import Sides
from transfer.sheets.cells import fold
from transfer.sheets.rows import Row


@dataclass(frozen=True)
class Source:
    """What the sheet last said of a game, so that only a row that changes can change it."""

    night: date | None
    digest: str
    id: str

    @classmethod
    def of(cls, row: Row) -> Self:
        names = [[fold(side.team), *sorted(map(fold, side.players))] for side in row.sides]
        score = row.score and (row.score.flipped() if names[1] < names[0] else row.score)
        outcome = score and (score.winner, "won" if score.winner_only else score.points)
        said = row.night, row.clock, sorted(names), outcome
        return cls(row.night, blake2b(ascii(said).encode(), digest_size=8).hexdigest(), row.id)

    @classmethod
    def parse(cls, source: str) -> Self | None:
        if source.count("|") < 2:
            return None
        night, digest, identity = source.split("|", 2)
        return cls(date.fromisoformat(night) if night else None, digest, identity)

    def __str__(self) -> str:
        return f"{self.night or ''}|{self.digest}|{self.id}"


@dataclass(eq=False)
class Held:
    sides: Sides
    nights: set[date]  # as played, as scheduled, and as the sheet had it
    keys: set[str]  # its own, which an exported sheet gives as the ID
    source: Source | None
    fixture: Fixture | None = None
    number: int = 1  # within the match
    link: SeasonGame | None = None
    result: Result | None = None
    seats: tuple[int, ...] = ()
    protected: str = ""  # why no sheet may change it

    @property
    def id(self) -> str:
        return self.source.id if self.source else ""


def existing_games(season: Season, entrants: Mapping[int, Entrant]) -> list[Held]:
    """Games in the order that they were played, and then what is still to play."""
    if not season.pk:
        return []
    fixtures = season.fixtures.in_bulk()
    seats = defaultdict(list)
    seated = Seat.objects.filter(game__in_season__season=season).order_by("number")
    for game_id, player_id in seated.values_list("game", "player"):
        seats[game_id].append(player_id)
    hands = Revision.objects.filter(game=OuterRef("game"), kind__in=[Kind.SCORE, Kind.INSERT])
    links: QuerySet[SeasonGame] = season.games.select_related("game").defer("game__snapshot")
    held = []
    for link in links.annotate(by_hand=Exists(hands)).order_by("game__played_at", "pk"):
        one = _held(season, link, fixtures.get(link.fixture_id), link.number, entrants)
        one.link, one.result, one.seats = link, _result(link.game), tuple(seats[link.pk])
        one.nights.add(season.league.night_of(link.game.played_at))
        one.keys.add(link.game.key)
        one.protected = _protection(link.game, link.by_hand) or one.protected
        held.append(one)
    begun = {(one.fixture.pk, one.number) for one in held if one.fixture}
    return held + [
        _held(season, fixture, fixture, number, entrants)
        for fixture in fixtures.values()
        for number in range(1, fixture.games + 1)
        if (fixture.pk, number) not in begun
    ]


def _held(
    season: Season,
    meeting: Fixture | SeasonGame,
    fixture: Fixture | None,
    number: int,
    entrants: Mapping[int, Entrant],
) -> Held:
    home, away = (
        tuple(entrants[pk] for pk in side if pk)
        for side in (
            (meeting.home_id, meeting.home_partner_id),
            (meeting.away_id, meeting.away_partner_id),
        )
    )
    own = "" if meeting is fixture else meeting.source
    source = Source.parse(own or (fixture.source if fixture and number == 1 else ""))
    one = Held((home, away), {source.night} if source and source.night else set(), set(), source)
    if fixture:
        one.fixture, one.number = fixture, number
        one.nights.add(season.league.night_of(fixture.starts_at))
        one.keys.add(fixture.key)
        one.protected = "It is a playoff game" if fixture.playoff_round else ""
    return one


def _result(game: Game) -> Result | None:
    if game.status != Status.FINISHED:
        return None
    points = None
    if game.points_0 is not None and game.points_1 is not None:
        points = game.points_0, game.points_1
    return Result((Outcome(game.outcome_0), Outcome(game.outcome_1)), points, game.ended_by)


def _protection(game: Game, by_hand: bool) -> str:
    if by_hand:
        return "It was scored hand by hand"
    if game.status != Status.FINISHED:
        return "It is being played" if game.status == Status.IN_PLAY else "It was abandoned here"
    return "Its result is in dispute" if game.disputed else ""
