"""Drawing a whole schedule, or one round. Each is worked out before the lock is taken."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import product

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from common.batch import Batch
from players.actions.roster import add_typed_players
from players.locks import current_players
from players.models import Player
from seasons.actions.lock import changing
from seasons.actions.timetable import remove, round_rows, round_times, store_rounds
from seasons.engine.fitting import fit_players, fit_teams
from seasons.engine.rotation import MOST_ROTATING, draw
from seasons.engine.round_robin import Round
from seasons.models import Entrant, Fixture, Season
from seasons.queries.fixtures import SIDES, not_begun
from seasons.queries.schedule import rounds_so_far


def plan_rounds(season: Season, divisions: Sequence[str]) -> list[Round]:
    """Works a schedule out from each entrant's division, numbering the entrants from 0.

    It needs no lock, and the season need not be saved.
    """
    rounds = season.nights * season.rounds_a_night if season.nights else None
    if season.rotates:
        return fit_players(range(len(divisions)), rounds or season.rounds, season.tables)
    members = defaultdict(list)
    for number, division in enumerate(divisions):
        members[division].append(number)
    return fit_teams(list(members.values()), season.meetings, rounds, season.tables)


class ScheduleRows:
    """Planned rounds as rows that are ready to write. The season need not be saved yet."""

    def __init__(self, season: Season, planned: Sequence[Round]) -> None:
        times = round_times(season, season.first_night)
        fixtures, byes = round_rows(season, zip(times, planned, strict=False))
        self._stand_ins: dict[int, Entrant] = defaultdict(Entrant)  # by number, until `write`
        for rows, fields in ((fixtures, SIDES), (byes, ["entrant"])):
            for row, field in product(rows, fields):
                if (number := getattr(row, f"{field}_id")) is not None:
                    setattr(row, field, self._stand_ins[number])
        self._batches = [Batch(fixtures), Batch(byes)]

    def write(self, entrants: Sequence[Entrant]) -> None:
        """`entrants` are saved, and in the order that the rounds number them."""
        for number, stand_in in self._stand_ins.items():
            stand_in.pk = entrants[number].pk
        for batch in self._batches:
            batch.write()


def draw_schedule(season: Season, entrants: Sequence[Entrant]) -> None:
    rows = ScheduleRows(season, plan_rounds(season, [entrant.division for entrant in entrants]))
    with transaction.atomic():
        rows.write(entrants)


def draw_tables(
    season: Season,
    players: Sequence[Player],
    *,
    guests: Sequence[str] = (),
    strengths: Mapping[int, float] | None = None,
    keep_last: bool = False,
) -> list[Fixture]:
    """Draws a round that starts now. It replaces tonight's last draw if none of that has begun.

    `keep_last` keeps that draw, as when its scores are still on paper.
    `strengths` are by player id, and make the sides as even as they can be.
    """
    with changing(season):
        came = [*players, *add_typed_players(season.league, guests)]
        planned = _next_draw(season, came, strengths or {}, keep_last)
    drawn = planned.round
    with changing(season):
        if (now := _next_draw(season, came, strengths or {}, keep_last)) != planned:
            drawn = now.round
        if now.replaces:
            remove(season.fixtures.filter(drawn=True, starts_at=now.replaces))
            season.byes.filter(starts_at=now.replaces).delete()
        return store_rounds(season, [(timezone.now(), drawn)], drawn=True)


@dataclass(frozen=True)
class _Draw:
    """All that a round's draw depends on, so that two equal ones give the same round."""

    entrants: frozenset[int]
    before: list[Round]
    strengths: dict[int, float]
    tables: int | None
    replaces: datetime | None

    @cached_property
    def round(self) -> Round:
        return draw(self.entrants, self.before, self.strengths, self.tables)


def _next_draw(
    season: Season, players: Sequence[Player], strengths: Mapping[int, float], keep_last: bool
) -> _Draw:
    """Also enters any of the players who are not in the season."""
    if not season.rotates:
        raise ValidationError("Tables are drawn only in a season where partners rotate.")
    came = {player.pk for player in current_players(players)}
    if not 4 <= len(came) <= MOST_ROTATING:
        raise ValidationError(f"Check 4 to {MOST_ROTATING} players. That makes {len(came)}.")
    entered = set(season.entrants.values_list("first", flat=True))
    Entrant.objects.bulk_create(Entrant(season=season, first_id=pk) for pk in came - entered)
    present = season.entrants.filter(first__in=came)
    present.update(withdrawn_at=None)
    entrant_of = dict(present.values_list("first", "pk"))
    rated = {entrant_of[pk]: value for pk, value in strengths.items() if pk in came}
    replaces = None if keep_last else _unplayed_draw(season)
    before = rounds_so_far(season, leaving_out=[replaces] if replaces else [])
    return _Draw(frozenset(entrant_of.values()), before, rated, season.tables, replaces)


def _unplayed_draw(season: Season) -> datetime | None:
    """The time of the last draw, if that was tonight and none of it has begun."""
    last: datetime | None = season.fixtures.filter(drawn=True).aggregate(at=Max("starts_at"))["at"]
    if not last or season.league.night_of(last) != season.league.tonight():
        return None
    fixtures = season.fixtures.filter(drawn=True, starts_at=last)
    return last if fixtures.count() == not_begun(season).filter(pk__in=fixtures).count() else None
