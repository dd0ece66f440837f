"""A player's game in play, next match and overdue matches."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from django.db.models import Exists, Func, OuterRef, Q, QuerySet
from django.utils import timezone

from players.access import Actor
from scoring.models import Game, Seat
from scoring.results import Status
from seasons.models import Fixture, ForfeitClaim, Season, SeasonGame
from seasons.queries.fixtures import Progress, games_by_fixture, involving
from seasons.queries.rounds import left_behind, next_bye
from seasons.queries.scorelines import MAX_IN_PLAY_AGE
from seasons.queries.standings import standings

MAX_OVERDUE = 3


@dataclass
class UpNext:
    game: str | None = None  # the key of their game in play, which may be an exhibition
    now: Progress | None = None
    against: str = ""
    bye: datetime | None = None  # a round that they sit out before `now`
    overdue: list[tuple[Fixture, str]] = field(default_factory=list)  # each with its opponents
    claimed: list[tuple[Fixture, str]] = field(default_factory=list)  # forfeits to confirm


def up_next(season: Season, actor: Actor) -> UpNext:
    found, waiting, claimed = UpNext(), [], []
    table = standings(season)
    names, mine = table.names, {row.id for row in table.rows if actor.player_id in row.players}
    if actor.player_id:
        found.game = _game_in_play(actor.player_id)
    if mine and (not season.is_open or season.fixtures.exists()):
        waiting = _still_to_play(season, mine)
    if actor.organises or any(one.fixture.ever_claimed for one in waiting):  # type: ignore[attr-defined]
        claimed = _with_season(season, _with_forfeit_claims(season.pk))

    def against(fixture: Fixture) -> str:
        sides = fixture.side_ids
        own, other = sides[::-1] if mine.intersection(sides[1]) else sides
        ours = " & ".join(names[pk] for pk in own if pk not in mine)
        theirs = " & ".join(names[pk] for pk in other)
        if not mine.intersection(own):
            return f"{ours} vs. {theirs}"
        return f"With {ours} vs. {theirs}" if ours else f"You vs. {theirs}"

    found.claimed = [
        (one, against(one)) for one in claimed if actor.organises or mine & {*one.entrant_ids}
    ]
    waiting = [one for one in waiting if one.fixture not in claimed]
    playable = [one for one in waiting if one.in_play or not left_behind(season, one.fixture)]
    if playable:
        found.now, found.against = playable[0], against(playable[0].fixture)
    late = [one for one in waiting if one is not found.now and (one.overdue or one not in playable)]
    found.overdue = [(one.fixture, against(one.fixture)) for one in late[:MAX_OVERDUE]]
    if mine and not (season.is_open or season.any_four):
        coming = next((one.fixture for one in playable if one.nights_away >= 0), None)
        found.bye = next_bye(season, mine, coming)
    return found


def _game_in_play(player_id: int) -> str | None:
    since = timezone.now() - MAX_IN_PLAY_AGE
    games = _latest_games(player_id)
    in_play = (
        (key, at) for key, status, at, held in games if status == Status.IN_PLAY and not held
    )
    return next((key for key, at in in_play if at > since), None)


def _still_to_play(season: Season, entrant_ids: set[int]) -> list[Progress]:
    """These entrants' unfinished matches: any in play, then upcoming ones, then overdue ones."""
    fixtures = _with_season(season, _unfinished_matches(season.league_id, entrant_ids))
    begun = [fixture.pk for fixture in fixtures if fixture.begun]
    games = games_by_fixture(begun) if begun else {}
    listed = (Progress(fixture, games.get(fixture.pk, {})) for fixture in fixtures)
    return sorted(
        (one for one in listed if not (one.over or one.fixture.on_hold)),
        key=lambda one: (not one.in_play, one.overdue, one.fixture.starts_at, one.fixture.pk),
    )


def _with_season(season: Season, fixtures: QuerySet[Fixture]) -> list[Any]:
    for fixture in fixtures:
        fixture.season = season
    return list(fixtures)


def _latest_games(player_id: int) -> QuerySet[Any, Any]:
    seats = Seat.objects.filter(player=player_id).order_by("-pk")
    return seats.values_list(
        "game__key", "game__status", "game__played_at", "game__in_season__fixture__on_hold"
    )[:3]


def _unfinished_matches(league_id: int, entrant_ids: set[int]) -> QuerySet[Fixture]:
    # Excluding the league's few unfinished games is faster than joining every finished one.
    unfinished = Game.objects.filter(
        league=league_id, status__in=[Status.IN_PLAY, Status.ABANDONED]
    )
    links = SeasonGame.objects.filter(fixture=OuterRef("pk"))
    finished = links.exclude(game__in=unfinished).annotate(count=Func("pk", function="COUNT"))
    fixtures = Fixture.objects.filter(involving(entrant_ids), games__gt=finished.values("count"))
    claims = ForfeitClaim.objects.filter(fixture=OuterRef("pk"))
    return fixtures.annotate(begun=Exists(links), ever_claimed=Exists(claims)).order_by()


def _with_forfeit_claims(season_id: int) -> QuerySet[Any, Any]:
    claimed = Q(forfeit_claims__state=ForfeitClaim.State.WAITING)
    return Fixture.objects.filter(claimed, season=season_id)
