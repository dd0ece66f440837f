"""A season's schedule, grouped by night."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet

from seasons.engine.rotation import balance
from seasons.engine.round_robin import Round
from seasons.models import Entrant, Season, SeasonGame
from seasons.queries.fixtures import Progress, involving, name_sides, progress_of, waiting_claims

FIXTURES_A_PAGE = 500  # a round robin of 32 teams


@dataclass
class Sitting:
    """The matches that start at the same time."""

    starts_at: datetime
    fixtures: list[Progress] = field(default_factory=list)
    byes: list[Entrant] = field(default_factory=list)


@dataclass
class Night:
    date: date
    week: int
    sittings: list[Sitting] = field(default_factory=list)

    @property
    def fixtures(self) -> list[Progress]:
        return [one for sitting in self.sittings for one in sitting.fixtures]

    @property
    def movable(self) -> bool:
        return any(not one.games for one in self.fixtures)

    @property
    def left(self) -> int:
        return sum(not one.over for one in self.fixtures)


class Stretch(NamedTuple):
    """Whole nights that make one page of a schedule."""

    first: date
    last: date


def stretches(season: Season) -> list[Stretch]:
    """Splits the schedule into pages of whole nights. Most seasons need only one."""
    counts: Counter[date] = Counter()
    rounds = season.fixtures.order_by("starts_at").values_list("starts_at").annotate(Count("pk"))
    for starts_at, fixtures in rounds:
        counts[season.league.night_of(starts_at)] += fixtures
    found: list[Stretch] = []
    room = 0
    for night, fixtures in counts.items():
        if fixtures > room:
            found.append(Stretch(night, night))
            room = FIXTURES_A_PAGE
        found[-1] = found[-1]._replace(last=night)
        room -= fixtures
    return found


def nights(
    season: Season, entrant: Entrant | None = None, during: Stretch | None = None
) -> list[Night]:
    """The season's nights, optionally only one entrant's or those of one page."""
    fixtures, byes = season.fixtures.all(), season.byes.filter(entrant__withdrawn_at=None)
    if entrant:
        fixtures, byes = fixtures.filter(involving([entrant])), byes.filter(entrant=entrant)
    if during:
        start_of = season.league.start_of
        then = Q(starts_at__gte=start_of(during.first))
        then &= Q(starts_at__lt=start_of(during.last + timedelta(days=1)))
        fixtures, byes = fixtures.filter(then), byes.filter(then)
    listed = progress_of(fixtures)
    load_sides_and_claims(season, listed)
    sittings: dict[datetime, Sitting] = {}
    for one in listed:
        at = one.fixture.starts_at
        sittings.setdefault(at, Sitting(at)).fixtures.append(one)
    for bye in byes.select_related("entrant__first", "entrant__second"):
        sittings.setdefault(bye.starts_at, Sitting(bye.starts_at)).byes.append(bye.entrant)
    found: dict[date, Night] = {}
    for at in sorted(sittings):
        night = season.league.night_of(at)
        found.setdefault(night, Night(night, season.week_of(night))).sittings.append(sittings[at])
    return list(found.values())


def unscheduled_games(season: Season) -> QuerySet[SeasonGame]:
    """The season's games that belong to no match, latest first."""
    games = season.games.filter(fixture=None).not_abandoned()
    games = games.select_related("game").defer("game__snapshot")
    return games.order_by("-game__played_at", "-game_id")


def load_sides_and_claims(season: Season, listed: list[Progress]) -> None:
    """Loads each match's entrants and any undecided forfeit claim, in two queries."""
    name_sides([one.fixture for one in listed])
    claims = {claim.fixture_id: claim for claim in waiting_claims(season)}
    for one in listed:
        if claim := claims.get(one.fixture.pk):
            one.claim, claim.fixture = claim, one.fixture


def balance_line(season: Season) -> str:
    """Says how evenly the current schedule of a rotating season mixes its players."""
    if not season.rotates or season.drop_in:
        return ""
    players = list(season.entrants.active().values_list("pk", flat=True))
    tables = season.fixtures.values_list("home", "home_partner", "away", "away_partner")
    if len(players) < 4 or not tables:
        return ""
    return str(balance(players, tables, season.byes.values_list("entrant", flat=True)))


def last_drawn(season: Season) -> list[int]:
    """The players in tonight's latest draw, byes included."""
    last = season.fixtures.filter(drawn=True).last()
    if not last or season.league.night_of(last.starts_at) != season.league.tonight():
        return []
    ids = [pk for one in season.fixtures.filter(starts_at=last.starts_at) for pk in one.entrant_ids]
    ids += season.byes.filter(starts_at=last.starts_at).values_list("entrant", flat=True)
    return list(season.entrants.filter(pk__in=ids).values_list("first", flat=True))


def rounds_so_far(season: Season, leaving_out: Iterable[datetime] = ()) -> list[Round]:
    """Every round on the schedule, played or not."""
    tables, byes = defaultdict(list), defaultdict(list)
    for fixture in season.fixtures.all():
        tables[fixture.starts_at].append(fixture.entrant_ids)
    for starts_at, entrant in season.byes.values_list("starts_at", "entrant"):
        byes[starts_at].append(entrant)
    return [
        Round(tuple(tables[at]), tuple(byes[at]))
        for at in sorted({*tables, *byes} - {*leaving_out})
    ]
