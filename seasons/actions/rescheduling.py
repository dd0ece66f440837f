"""Adjusting a schedule when someone joins late, withdraws or comes back."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import chain, count

from django.utils import timezone

from seasons.actions.settling import make_room
from seasons.actions.timetable import Timetable, remove, round_times, store_rounds
from seasons.engine.rotation import draw
from seasons.engine.round_robin import Round
from seasons.models import Bye, Entrant, Fixture, Season
from seasons.queries.fixtures import not_begun
from seasons.queries.schedule import rounds_so_far

NEWCOMER = 0  # stands for a player who joins late, and has no id until the season is locked
LATE_START = timedelta(minutes=15)  # after this, a round with no game may be on paper


@dataclass(frozen=True)
class Redraw:
    """All that a redraw depends on. An equal one gives the same rounds."""

    players: frozenset[int]
    tables: int | None
    before: tuple[Round, ...]
    replaced: frozenset[datetime]
    times: tuple[datetime, ...]
    absent: tuple[frozenset[int], ...]  # at each of the times

    @cached_property
    def rounds(self) -> list[Round]:
        rounds = list(self.before)
        for absent in self.absent:
            rounds.append(draw(self.players - absent, rounds, tables=self.tables))
        return rounds[len(self.before) :]


def plan_redraw(
    season: Season, *, joining: int | None = None, leaving: int | None = None
) -> Redraw | None:
    """Works a rotation's new rounds out before the lock is taken. `draw_again` checks them."""
    players = {*_active(season), joining} - {leaving}
    redraw = _redraw(season, frozenset(pk for pk in players if pk is not None))
    return redraw if redraw and redraw.rounds else None


def fit_in(entrant: Entrant, planned: Redraw | None = None) -> None:
    if entrant.season.rotates:
        draw_again(entrant.season, planned, entrant.pk)
    elif not entrant.season.is_open:
        _add_missing_matches(entrant)
        _add_missing_byes(entrant)


def draw_again(season: Season, planned: Redraw | None = None, joined: int = NEWCOMER) -> None:
    """Redraws each round that has yet to start, for the players now in the season."""
    newcomer = joined if planned and NEWCOMER in planned.players else NEWCOMER
    players = frozenset(NEWCOMER if pk == newcomer else pk for pk in _active(season))
    if redraw := _redraw(season, players):
        rounds = planned.rounds if planned and planned == redraw else redraw.rounds
        remove(not_begun(season).filter(starts_at__in=redraw.replaced))
        season.byes.filter(starts_at__in=redraw.replaced).delete()
        numbered = (one.renumbered({NEWCOMER: newcomer}) for one in rounds)
        make_room(season, store_rounds(season, zip(redraw.times, numbered, strict=True)))


def _active(season: Season) -> list[int]:
    return list(season.entrants.active().values_list("pk", flat=True))


def _redraw(season: Season, players: frozenset[int]) -> Redraw | None:
    if not season.rotates or season.drop_in or len(players) < 4:
        return None
    since, absences = timezone.now() - LATE_START, list(season.absences.all())
    tables = Counter(season.fixtures.values_list("starts_at", flat=True))
    waiting = Counter(not_begun(season).filter(drawn=False).values_list("starts_at", flat=True))
    # A round that withdrawals left with only byes can be played again.
    byes = Counter(season.byes.values_list("starts_at", flat=True))
    to_come = [at for at in sorted({*tables, *byes}) if waiting[at] == tables[at] and at > since]
    absent = {
        at: frozenset(one.entrant_id for one in absences if one.night == season.league.night_of(at))
        for at in to_come
    }
    # A table that was moved by itself makes no round of its own, so count the players in each.
    sizes = {at: 4 * tables[at] + byes[at] + len(absent[at]) for at in to_come}
    full = max(sizes.values(), default=1)
    sizes |= {at: full for at in to_come if not tables[at]}
    how_many = round(sum(sizes.values()) / full)
    times = tuple(sorted(sorted(to_come, key=lambda at: -sizes[at])[:how_many]))
    before = tuple(rounds_so_far(season, leaving_out=to_come))
    return Redraw(
        players, season.tables, before, frozenset(to_come), times, tuple(absent[at] for at in times)
    )


def _add_missing_matches(entrant: Entrant) -> None:
    """Schedules the entrant's missing matches: in other teams' byes, then as extra rounds.

    In a season of so many nights it gets at most one match for each round that is left.
    """
    season, league = entrant.season, entrant.season.league
    tonight, fixtures = league.tonight(), list(season.fixtures.regular_season())
    games = Counter(pk for one in fixtures for pk in one.entrant_ids)
    met = Counter(pk for one in fixtures if entrant.pk in one.entrant_ids for pk in one.entrant_ids)
    rivals = season.entrants.active().filter(division=entrant.division).exclude(pk=entrant.pk)
    ids = list(rivals.order_by("pk").values_list("pk", flat=True))
    legs = season.meetings
    if season.nights:
        ids.sort(key=games.__getitem__)
        legs = season.nights * season.rounds_a_night
    owed = [pk for leg in range(legs) for pk in ids if met[pk] <= leg]
    rounds = {one.starts_at for one in fixtures} | {
        *season.byes.values_list("starts_at", flat=True)
    }
    times = sorted(at for at in rounds if league.night_of(at) >= tonight)
    # Extra games follow each night's last round. With no night left, there is one more.
    last_rounds = list({league.night_of(at): at for at in times}.values())
    if not last_rounds:
        times = last_rounds = [next(round_times(season, season.night_from(tonight)))]
    length = season.match_length(season.fixture_games)
    extras = (at + turn * length for turn in count(1) for at in last_rounds)
    wanted = (
        min(len(times), max(games.values(), default=1) - games[entrant.pk])
        if season.nights
        else len(owed)
    )
    timetable = Timetable(season)
    for at in chain(times, extras):
        if wanted <= 0 or not owed:
            break
        for rival in dict.fromkeys(owed):
            home, away = (entrant.pk, rival) if len(owed) % 2 else (rival, entrant.pk)
            fixture = Fixture(season=season, home_id=home, away_id=away, games=season.fixture_games)
            if timetable.fit(fixture, [at]):
                owed.remove(rival)
                wanted -= 1
                break


def _add_missing_byes(entrant: Entrant) -> None:
    """Gives the entrant a bye in each round to come that it does not play in."""
    season, league = entrant.season, entrant.season.league
    since = league.start_of(league.tonight())
    fixtures = season.fixtures.regular_season().filter(starts_at__gte=since)
    byes = season.byes.filter(starts_at__gte=since)
    # A match that was moved by itself makes no round.
    rounds = {at for at, n in Counter(one.starts_at for one in fixtures).items() if n > 1}
    rounds |= {bye.starts_at for bye in byes}
    rounds -= {one.starts_at for one in fixtures if entrant.pk in one.entrant_ids}
    rounds -= {bye.starts_at for bye in byes if bye.entrant_id == entrant.pk}
    Bye.objects.bulk_create(Bye(season=season, entrant=entrant, starts_at=at) for at in rounds)
