"""What a player sits down to next. Every visit to the standings asks, so it asks little."""

from dataclasses import dataclass, field

from django.db.models import Count, F, Q

from players.access import Actor
from scoring.results import Status
from seasons.models import Fixture, Season
from seasons.queries.fixtures import Progress, games_by_fixture, involving, waiting_claims
from seasons.queries.scorelines import tables_in_play
from seasons.queries.standings import standings

MOST_OVERDUE = 3


@dataclass
class UpNext:
    game: str | None = None  # the key of the one that they are in, a friendly included
    now: Progress | None = None
    against: str = ""
    overdue: list[tuple[Fixture, str]] = field(default_factory=list)  # each with whom it is against
    claimed: list[tuple[Fixture, str]] = field(default_factory=list)  # forfeits that wait


def up_next(season: Season, actor: Actor) -> UpNext:
    table, found = standings(season), UpNext()
    mine = {row.id for row in table.rows if actor.player_id in row.players}

    def against(fixture: Fixture) -> str:
        ids = fixture.entrant_ids
        sides = [ids[: len(ids) // 2], ids[len(ids) // 2 :]]
        own, other = sides[::-1] if mine.intersection(sides[1]) else sides
        ours = " & ".join(table.names.get(pk, "") for pk in own if pk not in mine)
        theirs = " & ".join(table.names.get(pk, "") for pk in other)
        if not mine.intersection(own):
            return f"{ours} v {theirs}"
        return f"With {ours} v {theirs}" if ours else f"You v {theirs}"

    if actor.player_id:
        going = tables_in_play(season.league).filter(seats__player=actor.player_id)
        found.game = going.values_list("key", flat=True).last()
    waiting = _still_to_play(season, mine) if mine else []
    claimed = []
    if waiting or actor.organises:
        claimed = [claim.fixture for claim in waiting_claims(season).select_related("fixture")]
    found.claimed = [
        (one, against(one)) for one in claimed if actor.organises or mine & {*one.entrant_ids}
    ]
    if waiting := [one for one in waiting if one.fixture not in claimed]:
        found.now, found.against = waiting[0], against(waiting[0].fixture)
        late = [one.fixture for one in waiting[1:] if one.overdue]
        found.overdue = [(one, against(one)) for one in late[:MOST_OVERDUE]]
    return found


def _still_to_play(season: Season, entrants: set[int]) -> list[Progress]:
    """One in play, then those from tonight on, and last those whose night has passed."""
    finished = Count("played", filter=Q(played__game__status=Status.FINISHED))
    theirs = season.fixtures.filter(involving(entrants)).annotate(begun=Count("played"))
    fixtures = list(theirs.alias(finished=finished).filter(finished__lt=F("games")))
    begun = [fixture.pk for fixture in fixtures if fixture.begun]
    games = games_by_fixture(begun) if begun else {}
    listed = (Progress(fixture, games.get(fixture.pk, {})) for fixture in fixtures)
    return sorted(
        (one for one in listed if not one.over),
        key=lambda one: (not one.in_play, one.overdue, one.fixture.starts_at, one.fixture.pk),
    )
